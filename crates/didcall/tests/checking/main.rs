//! `didcall check`, through the real binary.
#![cfg(unix)]

mod http;
mod stdio;
#[allow(dead_code, reason = "shared with the tests of other commands")]
#[path = "../stand_ins/support.rs"]
mod support;

use serde_json::Value;

/// Each finding as `severity rule`.
fn findings(report: &Value) -> Vec<String> {
    let line = |it: &Value| format!("{} {}", it["severity"].as_str().unwrap(), it["rule"].as_str().unwrap());
    report["findings"].as_array().unwrap().iter().map(line).collect()
}

/// The exit status and the report.
fn check(home: &support::Home, arguments: &[&str]) -> (i32, Value) {
    let output = home.run(&[&["check", "--json"], arguments].concat());
    (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}")))
}
