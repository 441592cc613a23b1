//! What is kept of headers, URLs and command lines.

use didcall_capture::Scrubber;
use proptest::prelude::*;

use crate::seeded;

/// With `*` for each fingerprint.
fn starred(text: &str) -> String {
    let mut parts = text.split("<hidden:");
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |starred, part| starred + "*" + &part["9f2c41d07b3e>".len()..])
}

#[test]
fn a_url_loses_its_secrets_and_keeps_its_shape() {
    for (url, kept) in [
        ("https://ada:hunter2@example.test/mcp", "https://*@example.test/mcp"),
        ("postgres://ada:hun/ter#2@db:5432/shop", "postgres://*@db:5432/shop"),
        ("postgres://ada:hun@ter2@db/shop", "postgres://*@db/shop"),
        ("https://example.test/s/Zk3vQ9xTb2LmW8pRc5Yd/mcp", "https://example.test/s/*/mcp"),
        ("/mcp/123e4567-e89b-12d3-a456-426614174000", "/mcp/*"),
        ("/messages/?session_id=5e55", "/messages/?session_id=*"),
        ("/v1/models?key=abc&alt=sse&bare", "/v1/models?key=*&alt=sse&*"),
        ("/callback#access_token=abc", "/callback"),
        ("/mcp;token=hunter2", "/mcp;token=*"),
        ("?next=https://ada:pw@example.test", "?next=*"),
    ] {
        assert_eq!(starred(&Scrubber::default().url(url)), kept);
    }
}

#[test]
fn ordinary_urls_stay_as_they_are() {
    for url in [
        "http://[::1]:8000/@scope/server/mcp",
        "https://example.test/v1/chat/completions",
        "/v1beta/models/gemini-2.5-flash-preview-05-20:streamGenerateContent?alt=sse",
        "/model/us.anthropic.claude-3-5-sonnet-20241022-v2%3A0/converse-stream",
        "/openai/deployments/gpt-4o/chat/completions?api-version=2024-10-21",
    ] {
        assert_eq!(Scrubber::default().url(url), url);
    }
}

#[test]
fn only_known_harmless_headers_keep_their_values() {
    for (name, value, kept) in [
        ("Content-Type", "application/json", "content-type: application/json"),
        ("Access-Control-Allow-Origin", "*", "access-control-allow-origin: *"),
        ("Authorization", "Bearer abc", "authorization: Bearer *"),
        ("Authorization", "abc def", "authorization: *"),
        ("Authorization", "", "authorization: "),
        ("Mcp-Session-Id", "abc", "mcp-session-id: *"),
        ("X-Never-Heard-Of", "abc", "x-never-heard-of: *"),
        ("Server", "folded\r\n cookie: abc", "server: *"),
        ("Location", "/done?code=abc", "location: /done?code=*"),
        (
            "WWW-Authenticate",
            r#"Bearer error="invalid_token", resource_metadata="https://a.test/m/Zk3vQ9xTb2LmW8pRc5Yd""#,
            r#"www-authenticate: Bearer error="invalid_token", resource_metadata="https://a.test/m/*""#,
        ),
    ] {
        let head = Scrubber::default().response(200, [(name, value.as_bytes())]);
        assert_eq!(starred(head.as_str()), format!("200\n{kept}"));
    }
}

#[test]
fn a_command_line_loses_its_secrets() {
    for (command, kept) in [
        ("srv|--api-key|hunter2|--port|80", "srv|--api-key|*|--port|80"),
        ("srv|--token=hunter2", "srv|--token=*"),
        ("docker|run|-e|GITHUB_PAT=hunter2|-e|DEBUG=1|img", "docker|run|-e|GITHUB_PAT=*|-e|DEBUG=1|img"),
        ("srv|--header|X-Team: hunter2", "srv|--header|X-Team:*"),
        ("srv|--url=https://a.test/mcp?k=hunter2", "srv|--url=https://a.test/mcp?k=*"),
        ("srv|postgres://ada:hunter2@db/shop", "srv|postgres://*@db/shop"),
        ("srv|Server=db;Password=hunter2;Port=1", "srv|Server=db;Password=*;Port=1"),
        (r#"srv|--config|{"apiKey":"hunter2"}"#, r#"srv|--config|{"apiKey":"*"}"#),
        ("sh|-c|env API_KEY=hunter2 srv --password hunter2", "sh|-c|env API_KEY=* srv --password *"),
        ("env|PASSWORD=two words|srv", "env|PASSWORD=*|srv"),
        ("srv|Zk3vQ9xTb2LmW8pRc5Yd", "srv|*"),
        (r"python|-u|C:\notes\server.py", r"python|-u|C:\notes\server.py"),
        ("npx|-y|@scope/server-files@1.2.3|/home/ada", "npx|-y|@scope/server-files@1.2.3|/home/ada"),
        (&"a=".repeat(60_000), "*"),
    ] {
        let words: Vec<_> = command.split('|').map(str::to_owned).collect();
        assert_eq!(starred(&Scrubber::default().command(&words).join("|")), kept);
    }
}

#[test]
fn oauth_bodies_are_withheld_and_no_others() {
    let (json, form) = ("application/json", "application/x-www-form-urlencoded");
    for (path, content_type, accept, withheld) in [
        ("/token", json, json, true),
        ("/auth/Register/", json, json, true),
        ("/register/client-1", json, json, true),
        ("/oauth2/v2/exchange", json, json, true),
        ("/login", form, json, true),
        ("/.well-known/oauth-protected-resource/mcp", json, json, false),
        ("/oauth/mcp", json, "application/json, text/event-stream", false),
        ("/mcp", form, "application/json, text/event-stream", false),
        ("/v1/messages/count_tokens", json, json, false),
    ] {
        let scrubber = Scrubber::default();
        let head =
            scrubber.request("POST", path, [("content-type", content_type.as_bytes()), ("accept", accept.as_bytes())]);
        assert_eq!(scrubber.withholds_bodies(&head), withheld, "{path}");
    }
}

#[test]
fn fingerprints_match_within_a_capture_and_not_across_captures() {
    let (one, other) = (Scrubber::default(), Scrubber::default());
    assert_eq!(one.url("/?id=a"), one.url("/?id=a"));
    assert_eq!(one.url(&one.url("/?id=a")), one.url("/?id=a"));
    assert_ne!(one.url("/?id=a"), one.url("/?id=b"));
    assert_ne!(one.url("/?id=a"), other.url("/?id=a"));
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn no_text_can_add_a_header_or_cause_a_panic(text in "(://|token|--|é|[a1@:/?#&=\"\\\\ \n\\]]){0,16}") {
        let scrubber = Scrubber::default();
        scrubber.command(&[text.clone(), text.clone()]);
        let names = ["location", "www-authenticate", "server", "authorization"];
        let head = scrubber.response(200, names.map(|name| (name, text.as_bytes())));
        prop_assert!(head.headers().map(|(name, _)| name).eq(names));
    }
}
