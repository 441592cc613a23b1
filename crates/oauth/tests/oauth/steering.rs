//! These addresses are only ever handed to the staged web, which opens no socket.

use serde_json::json;

use crate::stage::*;

const FORBIDDEN: &[(&str, &str)] = &[
    ("http://plain.example/x", "steers-to-plain-http"),
    ("http://localhost:9/x", "steers-to-plain-http"),
    ("https://localhost./x", "steers-inward"),
    ("https://app.localhost/x", "steers-inward"),
    ("https://127.0.0.2/x", "steers-inward"),
    ("https://0x7f.1/x", "steers-inward"),
    ("https://0.0.0.0/x", "steers-inward"),
    ("https://[::1]/x", "steers-inward"),
    ("https://[::ffff:192.168.0.1]/x", "steers-inward"),
    ("https://[64:ff9b::10.0.0.1]/x", "steers-inward"),
    ("https://[fd00::1]/x", "steers-inward"),
    ("https://172.31.0.1/x", "steers-inward"),
    ("https://100.64.0.1/x", "steers-inward"),
    ("https://169.254.7.7/x", "steers-inward"),
    ("https://intranet.example/x", "steers-inward"),
    ("https://both.example/x", "steers-inward"),
    ("https://id.example@other.example/x", "not-a-web-url"),
    ("file:///x", "not-a-web-url"),
    ("javascript:void(0)", "not-a-web-url"),
];

fn stayed_on_course(stage: &Stage) -> bool {
    let web = stage.web();
    let known = |url: &String| url.starts_with("https://mcp.example/") || url.starts_with("https://id.example/");
    web.visits.is_empty() && web.requests.iter().all(|(url, _)| known(url))
}

#[test]
fn no_field_of_a_remote_server_leads_inward_or_to_plain_http() {
    let endpoints = ["authorization_endpoint", "token_endpoint", "registration_endpoint", "revocation_endpoint"];
    for &(url, key) in FORBIDDEN {
        for field in endpoints.into_iter().chain(["resource_metadata", "authorization_servers"]) {
            let stage = Stage::new();
            match field {
                "resource_metadata" => stage.web().challenge = format!(r#"Bearer {field}="{url}""#),
                "authorization_servers" => stage.set(RESOURCE_METADATA, field, json!([url])),
                _ => stage.set(ISSUER_METADATA, field, url),
            }
            assert_eq!(stage.log_in().unwrap_err().key(), key, "{field} {url}");
            assert!(stayed_on_course(&stage), "{field} {url}");
        }
    }
}

#[test]
fn nor_does_a_redirect() {
    for url in FORBIDDEN.iter().map(|(url, _)| *url).chain([ISSUER_METADATA]) {
        let stage = Stage::new();
        stage.web().redirects.insert(ISSUER_METADATA.into(), url.into());
        assert_eq!(stage.log_in().unwrap_err().key(), "no-issuer-metadata", "{url}");
        assert!(stayed_on_course(&stage), "{url}");
    }
}

fn log_in_at(stage: &Stage, server: &str, issuer: &str) -> Result<(), &'static str> {
    let metadata = json!({"resource": server, "authorization_servers": [issuer]});
    stage.web().documents.insert(format!("{server}/.well-known/oauth-protected-resource"), metadata);
    stage.account_at(server).log_in(None, &[], stage).map_err(|problem| problem.key())
}

#[test]
fn a_server_may_use_an_issuer_as_far_in_as_itself() {
    for (server, issuer, outcome) in [
        ("http://127.0.0.1:1", "http://localhost:2", Ok(())),
        ("http://127.0.0.1:1", ISSUER, Ok(())),
        ("https://intranet.example", "https://sso.intranet.example", Ok(())),
        ("https://intranet.example", "https://localhost:2", Err("steers-inward")),
        ("https://both.example", "https://intranet.example", Err("steers-inward")),
        ("http://intranet.example", "http://intranet.example", Err("unencrypted")),
    ] {
        let stage = Stage::new();
        stage.trust(issuer);
        assert_eq!(log_in_at(&stage, server, issuer), outcome, "{server} {issuer}");
    }
}

#[test]
fn a_local_servers_remote_issuer_cannot_lead_back_in() {
    let stage = Stage::new();
    stage.set(ISSUER_METADATA, "token_endpoint", "https://127.0.0.1:2/token");
    assert_eq!(log_in_at(&stage, "http://127.0.0.1:1", ISSUER), Err("steers-inward"));
}
