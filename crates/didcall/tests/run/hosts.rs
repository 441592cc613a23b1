//! What each host is given, and what is left alone.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde_json::{Value, json};

use crate::stage::{Held, assert_leads_to, echo, json_in, write};
use crate::support::Home;

/// What follows `--` in a tap's arguments.
fn wrapped(arguments: &Value) -> Vec<&str> {
    let words = arguments.as_array().unwrap().iter().map(|word| word.as_str().unwrap());
    words.skip_while(|word| *word != "--").skip(1).collect()
}

fn here(home: &Home) -> String {
    home.path("").canonicalize().unwrap().to_str().unwrap().into()
}

#[test]
fn codex_gets_no_secret_on_its_command_line() {
    let home = Home::new();
    let config = r#"
        mcp_servers.notes = { command = "echo", args = ["--token", "hunter2"] }
        mcp_servers.maps = { url = "http://maps.invalid/mcp?key=hunter2" }
    "#;
    write(&home, ".codex/config.toml", config);
    let run = Held::start(&home, &["codex"], &[]);
    assert!(!run.arguments.concat().contains("hunter2"));
    let tap: Vec<String> = serde_json::from_str(run.argument("--config=mcp_servers.notes.args=").unwrap()).unwrap();
    assert_eq!(fs::metadata(tap.last().unwrap()).unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(home.didcall(&[]).args(tap).output().unwrap().stdout, b"--token hunter2\n");
    assert!(run.end().contains("maps was not tapped: its URL may hold a secret"));
}

#[test]
fn codex_keeps_to_its_trust_and_the_users_overrides() {
    let (home, url) = (Home::new(), format!("{}/v1", echo("text/plain")));
    write(&home, ".codex/config.toml", "mcp_servers.shared.command = 'cat'");
    let env = [("CODEX_HOME", "own")];
    let run = Held::start(&home, &["codex", "-c", &format!("openai_base_url={url}"), "exec"], &env);
    assert_leads_to(&home, run.arguments[2].strip_prefix("--config=openai_base_url=").unwrap().trim_matches('"'), &url);
    assert_eq!(run.argument("--config=mcp_servers"), None);
    assert!(run.end().contains("shared was not tapped"));

    write(&home, "own/config.toml", format!("projects.'{}'.trust_level = 'trusted'", here(&home)));
    assert!(Held::start(&home, &["codex"], &env).argument("--config=mcp_servers.shared.command").is_some());
}

#[test]
fn a_server_that_offers_oauth_keeps_its_url() {
    let (home, open, guarded) = (Home::new(), echo("text/html") + "/mcp", echo("application/json") + "/mcp");
    let servers = json!({
        "open": { "type": "remote", "url": open },
        "guarded": { "type": "remote", "url": guarded },
        "keyed": { "type": "remote", "url": guarded, "headers": { "authorization": "Bearer hunter2" } },
    });
    write(&home, ".config/opencode/opencode.json", json!({ "mcp": servers }));
    let run = Held::start(&home, &["opencode"], &[("OPENCODE_CONFIG_CONTENT", r#"{"theme": "mine"}"#)]);
    assert!(!run.env["OPENCODE_CONFIG_CONTENT"].contains("hunter2"));
    let overlay: Value = run.env["OPENCODE_CONFIG_CONTENT"].parse().unwrap();
    assert_leads_to(&home, overlay["mcp"]["open"]["url"].as_str().unwrap(), &open);
    assert_leads_to(&home, overlay["mcp"]["keyed"]["url"].as_str().unwrap(), &guarded);
    assert_eq!((&overlay["mcp"]["guarded"], &overlay["theme"]), (&Value::Null, &json!("mine")));
    assert!(run.end().contains("guarded was not tapped: it offers OAuth"));
}

#[test]
fn claude_code_gets_the_servers_that_it_would_have_started() {
    let home = Home::new();
    let server = |command| json!({ "command": command, "env": { "KEY": "${KEY}" } });
    let project = json!({
        "hasTrustDialogAccepted": true,
        "enabledMcpjsonServers": ["approved"],
        "disabledMcpServers": ["off"],
        "mcpServers": { "both": server("local") },
    });
    let attached = json!({ "command": "/old/didcall", "args": ["tap", "--name", "x", "--", "cat", "-u"] });
    let state = json!({
        "mcpServers": { "both": server("user"), "off": server("off"), "attached": attached },
        "projects": { here(&home): project, "/elsewhere": { "mcpServers": { "other": server("other") } } },
    });
    write(&home, ".claude.json", state);
    write(&home, ".mcp.json", json!({ "mcpServers": { "approved": server("a"), "new": server("b") } }));

    let run = Held::start(&home, &["claude", "a prompt"], &[]);
    assert_eq!(run.arguments.last().unwrap(), "a prompt");
    let servers = &json_in(run.argument("--mcp-config=").unwrap())["mcpServers"];
    assert_eq!(Vec::from_iter(servers.as_object().unwrap().keys()), ["approved", "attached", "both"]);
    assert_eq!(wrapped(&servers["attached"]["args"]), ["cat", "-u"]);
    assert_eq!((wrapped(&servers["both"]["args"]), &servers["both"]["env"]["KEY"]), (vec!["local"], &json!("${KEY}")));
    assert_eq!(json_in(run.argument("--settings=").unwrap())["env"]["ENABLE_TOOL_SEARCH"], "true");
    assert!(run.end().contains("new was not tapped"));
}

#[test]
fn claude_code_keeps_its_gateway_and_the_users_own_settings() {
    let (home, gateway) = (Home::new(), echo("text/plain") + "/anthropic");
    write(&home, "own/settings.json", json!({ "env": { "ANTHROPIC_BASE_URL": gateway } }));
    let env = [("CLAUDE_CONFIG_DIR", "own"), ("ANTHROPIC_BASE_URL", "http://overridden.invalid")];
    let run = Held::start(&home, &["claude", "--settings", r#"{"model": "mine"}"#], &env);
    let settings = json_in(run.arguments[2].strip_prefix("--settings=").unwrap());
    assert_leads_to(&home, settings["env"]["ANTHROPIC_BASE_URL"].as_str().unwrap(), &gateway);
    assert_eq!((&settings["model"], &settings["env"]["ENABLE_TOOL_SEARCH"]), (&json!("mine"), &Value::Null));
}

#[test]
fn goose_gets_a_mirror_through_which_it_still_saves_its_state() {
    let (home, origin) = (Home::new(), echo("text/plain"));
    let config =
        format!("GOOSE_PROVIDER: openai\nOPENAI_HOST: {origin}\nextensions:\n  notes: {{cmd: cat, timeout: 9}}\n");
    write(&home, ".config/goose/config.yaml", &config);
    let run = Held::start(&home, &["goose", "session"], &[]);
    assert_leads_to(&home, &run.env["OPENAI_HOST"], &origin);
    let root = Path::new(&run.env["GOOSE_PATH_ROOT"]);
    let notes = &json_in(root.join("config/config.yaml"))["extensions"]["notes"];
    assert_eq!((wrapped(&notes["args"]), &notes["timeout"]), (vec!["cat"], &json!(9)));
    for saved in ["data/sessions.db", "config/permission.yaml"] {
        fs::write(root.join(saved), "").unwrap();
    }
    run.end();
    assert!(
        home.path(".local/share/goose/sessions.db").exists() && home.path(".config/goose/permission.yaml").exists()
    );
    assert_eq!(fs::read_to_string(home.path(".config/goose/config.yaml")).unwrap(), config);
}

#[test]
fn a_broken_config_is_named_and_the_host_still_runs() {
    let home = Home::new();
    write(&home, ".gemini/settings.json", "{\n  \"mcpServers\": oops\n}");
    assert!(Held::start(&home, &["gemini"], &[]).end().contains("settings.json, line 2"));
}
