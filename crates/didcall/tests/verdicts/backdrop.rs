//! A reading that leaves out the past of a long-lived tap.

use didcall_report::{Question, Reading, Report};
use serde_json::json;

use crate::stage::Stage;

#[test]
fn old_calls_are_left_out_and_the_old_tool_list_still_convicts_a_host() {
    let stage = Stage::new();
    let (server, mut chat) = (stage.server("notes"), stage.chat());
    for _ in 0..50 {
        server.call("search", json!({}));
        server.succeed("Nothing.");
        server.log("searched");
    }
    stage.wait(7200);
    chat.call("publish", "{}");
    chat.tell(r#"{"success":true}"#);
    chat.say("Published!");

    let reading = Reading::from_floor(&stage.store(), "2025-03-01T15:00:00Z".parse().unwrap()).unwrap();
    let methods: Vec<_> = reading.ledger.requests.iter().map(|request| request.method.as_str()).collect();
    assert_eq!(methods, ["initialize", "tools/list"]);
    assert!(reading.ledger.taps.iter().all(|tap| tap.log.is_empty()));
    let findings = Report::new(&reading, &Question::default()).verdict.findings;
    assert_eq!(findings.iter().map(|finding| finding.rule.id).collect::<Vec<_>>(), ["fabricated-success"]);
}
