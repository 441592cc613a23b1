//! A run's exit status, once something is expected of it.

use std::io::{BufRead, BufReader, read_to_string};

use serde_json::json;

use crate::stage::{DIDCALL, write};
use crate::support::{Home, Running};

/// Calls one of a tapped server's two tools, says so, and waits for its stdin to close.
fn host(home: &Home, tool: &str) -> String {
    let tool_named = |name| json!({"name": name, "inputSchema": {"type": "object", "properties": {"account": {}}}});
    let tools = json!({"jsonrpc": "2.0", "id": 1, "result": {"tools": (["publish", "delete"].map(tool_named))}});
    let done = json!({"jsonrpc": "2.0", "id": 2, "result": {"content": [{"type": "text", "text": "Done."}]}});
    write(home, "server", format!("read -r _; echo '{tools}'; read -r _; echo '{done}'; cat"));
    let list = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list"});
    let call = json!({"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": {"name": tool}});
    format!("{{ echo '{list}'; echo '{call}'; cat; }} | '{DIDCALL}' tap --name notes -- sh server")
}

#[test]
fn parallel_runs_do_not_see_each_others_calls() {
    let home = Home::new();
    let hosts = ["publish", "delete"].map(|tool| host(&home, tool));
    let runs = hosts.map(|host| {
        let gate = ["run", "--fail-on", "never", "--expect", "publish x1", "--forbid", "delete", "--", "sh", "-c"];
        let mut run = Running::start(home.didcall(&gate).arg(host));
        BufReader::new(run.stdout.as_mut().unwrap()).lines().nth(1).unwrap().unwrap();
        run
    });
    // Both calls are on record before either run ends.
    let [good, bad] = runs.map(|mut run| {
        run.stdin.take();
        (read_to_string(run.stderr.take().unwrap()).unwrap(), run.wait().unwrap().code())
    });
    assert!(good.1 == Some(0) && good.0.contains("All 2 expectations are met"), "{good:?}");
    assert!(bad.1 == Some(1) && bad.0.contains("not met: 2 of 2"), "{bad:?}");
}

#[test]
fn a_misspelt_argument_cannot_pass() {
    let home = Home::new();
    let gate = ["run", "--forbid", "publish acount=test", "--", "sh", "-c", &host(&home, "publish")];
    let output = home.didcall(&gate).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("Did you mean account?"), "{output:?}");
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn the_programs_failure_comes_first_and_silence_is_no_pass() {
    let home = Home::new();
    let status = |option, value, script| {
        home.didcall(&["run", option, value, "--", "sh", "-c", script]).output().unwrap().status.code().unwrap()
    };
    assert_eq!(status("--expect", "publish", "exit 7"), 7);
    assert_eq!(status("--forbid", "delete", "true"), 1);
    assert_eq!(status("--fail-on", "error", "true"), 2);
    assert_eq!(status("--fail-on", "never", "true"), 0);
    assert_eq!((status("--expect", "a b", "touch ran"), home.path("ran").exists()), (2, false));
}

#[test]
fn a_run_counts_the_calls_of_a_run_inside_it() {
    let home = Home::new();
    let inner = [env!("CARGO_BIN_EXE_didcall"), "run", "--", "sh", "-c", &host(&home, "delete")];
    let output = home.didcall(&["run", "--expect", "delete x1", "--"]).args(inner).output().unwrap();
    assert_eq!(output.status.code(), Some(0), "{output:?}");
}

#[test]
fn a_span_with_nothing_in_it_is_no_pass() {
    let home = Home::new();
    home.didcall(&["run", "--", "sh", "-c", &host(&home, "publish")]).output().unwrap();
    let later = home.didcall(&["why", "--since", "0s", "--fail-on", "error"]).output().unwrap();
    assert_eq!(later.status.code(), Some(2), "{later:?}");
}
