//! Servers that attaching would break are left alone, and their near misses are not.

use didcall_hosts::attach::{Job, Step, Tap, Targets};
use serde_json::{Value, json};

use crate::support::{Scratch, attach};

fn verdict(step: &Step) -> &'static str {
    match step {
        Step::Change(_) => "wrapped",
        Step::Leave(reason) => reason.key(),
        Step::Remote(_) => "remote",
        Step::AlreadyAttached | Step::Pass => "",
    }
}

fn config(entry: &Value) -> Scratch {
    Scratch::new("a.json", &json!({"mcpServers": {"n": entry}}).to_string())
}

#[test]
fn each_obstacle_is_named() {
    for (entry, expected) in [
        (json!({"command": "x", "disabled": true}), "disabled"),
        (json!({"command": "x", "sandboxEnabled": true}), "confined"),
        (json!({"command": "x", "sandboxEnabled": false}), "wrapped"),
        (json!({"command": "npx -y server"}), "one-string"),
        (json!({"command": "cmd /c npx", "args": ["server"]}), "one-string"),
        (json!({"command": r"C:\my tools\python.exe server.py"}), "one-string"),
        (json!({"command": r#""C:\my tools\server.exe""#}), "one-string"),
        (json!({"command": r"C:\Program Files\nodejs\npx.cmd"}), "wrapped"),
        (json!({"command": "cmd", "args": ["/c", "npx -y server"]}), "wrapped"),
        (json!({"command": "~/bin/server"}), "for-a-shell"),
        (json!({"command": "${userHome}/bin/server"}), "wrapped"),
        (json!({"command": "didcall", "args": ["tap", "--name", "n", "--", "x"]}), "wrapped-by-hand"),
        (json!({"command": "didcall", "args": ["mock"]}), "is-didcall"),
        (json!({"command": "npx", "args": ["didcall@1", "tap", "--", "x"]}), "is-didcall"),
        (json!({"command": "files", "args": ["/src/didcall"]}), "wrapped"),
        (json!({"command": "x", "args": "-y server"}), "malformed"),
        (json!({"url": "http://127.0.0.1:1/mcp"}), "remote"),
        (json!({"type": "builtin"}), ""),
    ] {
        let scratch = config(&entry).of("cursor");
        let text = scratch.read().text;
        assert_eq!(verdict(&scratch.plan(&attach()).steps[0]), expected, "{entry}");
        assert_eq!(scratch.after(&attach()) != text, expected == "wrapped", "{entry}");
        assert_eq!(scratch.after(&Job::Detach), text);
    }
}

#[test]
fn a_path_of_didcall_that_the_host_would_misread_is_not_written() {
    for (host, program, expected) in [
        ("cursor", "/my tools/didcall", "misread-path"),
        ("gemini", "/my tools/didcall", "wrapped"),
        ("gemini", "/$tools/didcall", "misread-path"),
    ] {
        let job = Job::Attach(Tap { program: program.into(), store: None });
        assert_eq!(verdict(&config(&json!({"command": "x"})).of(host).plan(&job).steps[0]), expected, "{host}");
    }
}

#[test]
fn servers_that_share_a_yaml_anchor_are_left_and_their_neighbour_is_attached() {
    let text = "extensions:\n  a: {cmd: x, args: &same [y]}\n  b: {cmd: x, args: *same}\n  c: {cmd: x}\n";
    let steps = Scratch::new("a.yaml", text).plan(&attach()).steps;
    assert_eq!(steps.iter().map(verdict).collect::<Vec<_>>(), ["unusual-layout", "unusual-layout", "wrapped"]);
}

#[test]
fn a_command_whose_arguments_another_file_overrides_is_left() {
    let user = Scratch::new("a.toml", "[mcp_servers.n]\ncommand = 'x'\nargs = ['a']").of("codex");
    for (project, expected) in [("args = ['b']", "split-over-files"), ("cwd = 'b'", "wrapped")] {
        let project = Scratch::new("a.toml", &format!("[mcp_servers.n]\n{project}")).of("codex");
        let plans = attach().plan(&Targets { files: vec![user.file.clone(), project.file.clone()], named: true });
        assert_eq!(verdict(&plans[0].as_ref().unwrap().steps[0]), expected);
    }
}
