use didcall_i18n::Lang;
use didcall_oauth::Options;
use serde_json::{Value, json};

use crate::stage::*;

#[test]
fn only_the_answer_with_the_right_state_is_redeemed() {
    let stage = Stage::logged_in();
    let [redeemed] = &stage.posts("/token")[..] else { panic!("one token request") };
    assert_eq!((&*redeemed["code"], &*redeemed["resource"]), ("right-code", SERVER));
    assert_eq!(stage.account().token().unwrap(), "access-1");
}

#[test]
fn a_token_goes_to_its_own_server_alone() {
    let stage = Stage::logged_in();
    for same in ["HTTPS://MCP.example:443/mcp/", "https://mcp.example/mcp?toolsets=all#x"] {
        assert!(stage.account_at(same).token().is_some(), "{same}");
    }
    for other in ["http://mcp.example/mcp", "https://mcp.example:8443/mcp", "https://mcp.example/mcp2"] {
        assert_eq!(stage.account_at(other).token(), None, "{other}");
    }
}

#[test]
fn a_server_cannot_ask_for_the_token_of_another() {
    for other in ["https://bank.example/mcp", "https://mcp.example/mc", "https://mcp.example/mcp/admin", "mcp"] {
        let stage = Stage::new();
        stage.set(RESOURCE_METADATA, "resource", other);
        assert_eq!(stage.log_in().unwrap_err().key(), "resource-mismatch", "{other}");
    }
}

#[test]
fn an_issuer_that_falls_short_gets_no_token_request() {
    for (field, value, key) in [
        ("issuer", json!("https://other.example"), "issuer-mismatch"),
        ("code_challenge_methods_supported", json!(["plain"]), "no-pkce"),
        ("registration_endpoint", Value::Null, "no-registration"),
        ("authorization_response_iss_parameter_supported", json!(true), "wrong-iss"),
    ] {
        let stage = Stage::new();
        stage.set(ISSUER_METADATA, field, value);
        assert_eq!(stage.log_in().unwrap_err().key(), key);
        assert!(stage.posts("/token").is_empty());
    }
}

#[test]
fn a_given_client_is_remembered_for_its_issuer_and_no_other() {
    let stage = Stage::new();
    let options = Options { client_id: Some("mine".into()), ..Options::default() };
    stage.account().log_in(Some(options), &[], &stage).unwrap();
    stage.log_in().unwrap();
    stage.trust("https://new.example");
    stage.log_in().unwrap();
    let clients: Vec<_> = stage.web().visits.iter().map(|visit| visit["client_id"].clone()).collect();
    assert_eq!(clients, ["mine", "mine", "registered"]);
}

#[test]
fn a_step_up_keeps_the_old_scopes_and_comes_to_an_end() {
    let stage = Stage::logged_in();
    let account = stage.account();
    let step_up = |scope| account.answer(&lacking(scope), account.token().as_deref(), false, Some(&stage));
    step_up("a").unwrap();
    assert_eq!(stage.web().visits[1]["scope"], "read a");
    assert_eq!(step_up("a").unwrap_err().key(), "scope-not-granted");
    step_up("b").and_then(|_| step_up("c")).unwrap();
    assert_eq!(step_up("d").unwrap_err().key(), "too-many-logins");
}

#[test]
fn the_suggested_command_keeps_a_servers_words_as_text_and_omits_keys() {
    let account = Stage::new().account_at("https://me:pass@mcp.example/mcp?key=hunter2");
    let told = account.answer(&lacking("a;b $(c)"), None, false, None).unwrap_err().render(Lang::English);
    assert!(told.contains("`didcall login https://mcp.example/mcp '--scope=a;b,$(c)'`"), "{told}");
    assert!(!told.contains("hunter2") && !told.contains("pass@"), "{told}");
}

#[test]
fn an_issuers_error_does_not_repeat_a_secret() {
    let stage = Stage::new();
    stage.web().token_failure = Some((400, json!({"error": "invalid_grant", "error_description": "no right-code"})));
    let told = stage.log_in().unwrap_err().render(Lang::English);
    assert!(told.contains("HTTP 400: invalid_grant: no …"), "{told}");
}

#[cfg(unix)]
#[test]
fn logins_are_their_owners_alone() {
    use std::os::unix::fs::PermissionsExt;
    let stage = Stage::logged_in();
    let folder = stage.home.path().join("logins");
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let modes = files.chain([folder]).map(|path| path.metadata().unwrap().permissions().mode() & 0o777);
    assert_eq!(modes.collect::<Vec<_>>(), [0o600, 0o600, 0o700]);
}

#[test]
fn logging_out_forgets_and_revokes() {
    let stage = Stage::logged_in();
    assert!(stage.account().log_out().unwrap());
    let revoked: Vec<_> = stage.posts("/revoke").iter().map(|form| form["token"].clone()).collect();
    assert_eq!(revoked, ["refresh-1", "access-1"]);
    assert_eq!(stage.account().token(), None);
    assert!(!stage.account().log_out().unwrap());
}
