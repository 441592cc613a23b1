//! `show` and `log`.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::stage::Stage;

fn failing_call(stage: &Stage) {
    let (server, mut chat) = (stage.server("notes"), stage.chat());
    server.log("ready");
    chat.call("publish", r#"{"title":"酸菜鱼"}"#);
    server.call("publish", json!({"title": "酸菜鱼"}));
    server
        .log("Traceback (most recent call last):\n  File \"server.py\", line 9, in publish\nOSError: the disk is full");
    server.fail("Error executing tool publish");
    chat.tell("Error executing tool publish");
    chat.say("That failed.");
}

#[test]
fn show_tells_one_call_on_both_wires_in_time_order() {
    let stage = Stage::new();
    failing_call(&stage);
    assert_snapshot!("show", stage.on_terminal(80, &format!("show {}", stage.first_call())));
}

#[test]
fn long_texts_are_shortened_unless_asked_for_and_a_log_keeps_its_end() {
    let stage = Stage::new();
    let server = stage.server("notes");
    server.call("search", json!({}));
    server.log(&format!("{}the cause", "a frame\n".repeat(200)));
    server.succeed(&format!("{}the end", "word ".repeat(2000)));
    let show = format!("show {}", stage.first_call());
    let short = stage.run(&show).out;
    assert!(short.len() < 2000 && short.contains("the cause") && short.contains("--full"), "{short}");
    stage.run(&format!("{show} --full")).says(0, "the end");
    assert!(!stage.run("log").out.contains("the end"));
    stage.run("log --full").says(0, "the end");
}

#[test]
fn log_has_every_message() {
    let stage = Stage::new();
    failing_call(&stage);
    assert_snapshot!("log", stage.on_terminal(120, "log"));
}

#[test]
fn log_filters_combine() {
    let stage = Stage::new();
    failing_call(&stage);
    stage.wait(600);
    stage.server("mail").call("search", json!({}));
    let whats = |options: &str| -> Vec<String> {
        let entries = stage.run(&format!("log --json {options}")).out;
        entries
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap()["what"].as_str().unwrap().into())
            .collect()
    };
    assert_eq!(whats("--grep 酸菜鱼"), ["call call_1", "tools/call #3 publish"]);
    assert_eq!(whats("--grep TOOLS/CALL --server mail"), ["tools/call #3 search"]);
    assert_eq!(whats("--grep tools/call --since 2025-03-01T14:05"), ["tools/call #3 search"]);
    assert_eq!(whats("--errors"), ["result #3 isError"]);
    assert_eq!(whats("--kind model -n 2"), ["assistant", "stop"]);
}
