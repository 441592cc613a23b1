use didcall_hosts::attach::{Job, Step, Tap};
use didcall_hosts::{Launch, Remote};

use crate::support::{PROGRAM, Scratch, attach};

fn attach_all() -> Job {
    Job::AttachAll(Tap { program: PROGRAM.into(), store: None })
}

/// `URL` stands for the server's.
const ENTRIES: &[(&str, &str)] = &[
    ("a.json", r#"{"mcpServers":{"s":{"url":"URL"}}}"#),
    ("a.json", r#"{"mcpServers": {"s": {"headers": {"X-Key": "hush", "a_b": "\u0068ush"}, "httpUrl": "URL"}}}"#),
    (
        "a.json",
        "\u{feff}{\"servers\": {\n  \"s\": {\n    \"type\": \"sse\", // old\n    \"url\": \"URL\",\n    \"headers\": {\n      \"Authorization\": \"Bearer ${env:hush}\",\n    },\n  },\n  \"t\": {\"command\": \"t\"}\n}}",
    ),
    ("a.json", r#"{"mcp": {"s": {"type": "remote", "url": "URL", "headers": {"X-Key": "hush"}, "enabled": true}}}"#),
    ("a.json", r#"{"mcpServers": {"s": {"transport": {"type": "streamableHttp", "url": "URL"}}}}"#),
    ("a.toml", "[mcp_servers.s]\nurl = 'URL' # ours\nenabled = true\n"),
    ("a.toml", "[mcp_servers.s]\nurl = \"URL\"\nhttp_headers = { \"X-Key\" = \"hush\" }\n"),
    ("a.toml", "[mcp_servers.s]\nurl = \"URL\"\n\n[mcp_servers.s.http_headers]\nX-Key = \"hush\"\n"),
    ("a.yaml", "extensions:\n  s:\n    type: streamable_http\n    uri: URL\n    headers:\n      X-Key: hush\n"),
    ("a.yaml", "mcpServers:\n  - url: URL # ours\n    name: s\n    type: sse\n"),
];

#[test]
fn any_remote_entry_is_bridged_with_no_key_in_its_command_and_comes_back_byte_for_byte() {
    for (name, entry) in ENTRIES {
        for url in ["https://mcp.example/mcp", "https://mcp.example/mcp?key=hush"] {
            for line_end in ["\n", "\r\n"] {
                let text = entry.replace("URL", url).replace('\n', line_end);
                let scratch = Scratch::new(name, &text);
                let Launch::Remote(Remote { headers, .. }) = scratch.read().servers.remove(0).launch else { panic!() };
                let attached = scratch.after(&attach_all());
                let server = scratch.read().servers.remove(0);
                let bridged = server.bridge().unwrap_or_else(|| panic!("not bridged: {attached}")).remote;
                assert_eq!((&*bridged.url, bridged.headers), (url, headers));
                assert!(!server.stdio().unwrap().words().concat().contains("hush"), "{attached}");
                assert_eq!(scratch.after(&attach_all()), attached);
                assert_eq!(scratch.after(&Job::Detach), text);
            }
        }
    }
}

#[test]
fn each_host_gets_its_own_words_for_a_command() {
    let attached = |(name, entry): (&str, &str)| {
        Scratch::new(name, &entry.replace("URL", "https://mcp.example")).after(&attach_all())
    };
    let (opencode, goose) = (attached(ENTRIES[3]), attached(ENTRIES[8]));
    assert!(opencode.contains(r#""type": "local", "command": ["/bin/didcall", "tap", "#), "{opencode}");
    assert!(opencode.contains(r#""environment": {"DIDCALL_HEADER_1": "hush"}"#), "{opencode}");
    assert!(goose.contains("type: stdio\n    cmd: ") && goose.contains("envs:\n"), "{goose}");
}

#[test]
fn a_key_that_was_changed_meanwhile_survives_detaching_and_a_moved_didcall() {
    let text = ENTRIES[3].1.replace("URL", "https://mcp.example");
    let scratch = Scratch::new("a.json", &text);
    scratch.write(&scratch.after(&attach_all()).replace("hush", "new").replace(PROGRAM, "/old/didcall"));
    assert!(scratch.after(&attach()).contains(PROGRAM));
    assert_eq!(scratch.after(&Job::Detach), text.replace("hush", "new"));
}

#[test]
fn what_the_bridge_could_not_stand_in_for_is_left_alone() {
    for (entry, reason) in [
        (r#""url": "https://a.example", "bearer_token_env_var": "T""#, "remote-setting"),
        (r#""url": "https://a.example", "oauth": {"clientId": "x"}"#, "remote-setting"),
        (r#""url": "https://a.example", "headers": {"K": "$V"}, "env": {"V": "1"}"#, "remote-setting"),
        (r#""url": "wss://a.example", "type": "ws""#, "websocket"),
        (r#""command": "didcall", "args": ["tap", "--name", "a", "https://a.example"]"#, "wrapped-by-hand"),
    ] {
        let scratch = Scratch::new("a.json", &format!(r#"{{"mcpServers": {{"s": {{{entry}}}}}}}"#));
        let step = scratch.plan(&attach_all()).steps.remove(0);
        assert!(matches!(&step, Step::Leave(why) if why.key() == reason), "{entry}: {step:?}");
    }
}
