//! `--expect`, `--forbid` and `--fail-on`.

use std::fs;

use didcall_capture::{Loss, Mark};
use serde_json::json;

use crate::stage::{Output, Stage};

fn why(stage: &Stage, option: &str, expectation: &str) -> Output {
    Output::of(stage.command("why --all --fail-on never").args([option, expectation]))
}

fn published_from(accounts: &[&str]) -> Stage {
    let stage = Stage::new();
    let notes = stage.server("notes");
    for account in accounts {
        notes.call("publish", json!({"account": account, "password": "hunter2"}));
        notes.succeed("Saved.");
    }
    stage
}

#[test]
fn the_wrong_account_and_a_second_send_are_red() {
    let stage = published_from(&["main", "test", "test"]);
    for met in ["publish", "Notes/publish x3", "publish x1 account=main", "publish x2+", "search x0-1"] {
        why(&stage, "--expect", met).says(0, "The expectation is met");
    }
    why(&stage, "--expect", "publish account=shop").says(1, r#"had account="main"."#);
    why(&stage, "--expect", "publish password=other").says(1, r#"had password="<hidden>"."#);
    why(&stage, "--expect", "publish x1 account=test").says(1, "was sent 2 times, and the limit is 1");
    why(&stage, "--expect", "publish x4+").says(1, "Only 3 of the 4");
    why(&stage, "--forbid", "publish account!=main").says(1, "is forbidden, and was sent 2 times");
    why(&stage, "--forbid", "publish account=shop").says(0, "is met");
    why(&stage, "--forbid", "search").says(0, "is met");
    stage.run("why --tool search --forbid publish").says(1, "is forbidden");
}

#[test]
fn an_unmet_one_gives_the_calls_finding_or_how_far_the_tool_got() {
    let stage = Stage::new();
    stage.fabricated_success();
    why(&stage, "--expect", "publish").says(1, &format!("Call {}: publish never reached", stage.first_call()));
    why(&stage, "--expect", "search").says(1, "small-1 was offered search and chose otherwise");
    why(&stage, "--forbid", "publish").says(0, "is met");
    stage.run("why --lang zh --expect publish").says(1, "1 条预期中有 1 条未满足");
    for file in ["a.md", "a.html"] {
        stage.run(&format!("report --expect search -o {file}")).says(0, "Wrote");
        assert!(fs::read_to_string(stage.home.path().join(file)).unwrap().contains("was offered search and chose"));
    }
}

#[test]
fn an_error_result_is_no_success_and_was_still_sent() {
    let stage = Stage::new();
    let (notes, _mail) = (stage.server("notes"), stage.server("mail"));
    notes.call("publish", json!({}));
    notes.fail("Error: the disk is full");
    why(&stage, "--expect", "publish").says(1, "No such call to publish succeeded");
    why(&stage, "--expect", "mail/publish").says(1, "was for the server notes");
    why(&stage, "--forbid", "publish").says(1, "was sent once");
    why(&stage, "--forbid", "mail/publish").says(0, "is met");
}

#[test]
fn what_no_tap_could_have_seen_fails_and_says_so() {
    let unobserved = |stage: &Stage, tool, cause| {
        for option in ["--expect", "--forbid"] {
            why(stage, option, tool).says(1, cause);
            assert_eq!(stage.json(&format!("why --all {option} {tool}"))["expectations"][0]["status"], "unobserved");
        }
    };
    let stage = published_from(&["main"]);
    unobserved(&stage, "pubish", "Did you mean publish?");
    unobserved(&stage, "note/publish", "Did you mean notes?");

    stage.server("notes").tap.mark(Mark::Lost(Loss::NoRoom));
    unobserved(&stage, "search", "has a gap");
    why(&stage, "--expect", "publish x1").says(1, "How often publish was sent is unobserved");
    why(&stage, "--expect", "publish").says(0, "is met");

    let stage = Stage::new();
    let mut chat = stage.chat();
    chat.call("publish", "{}");
    chat.tell("Saved.");
    chat.say("Published!");
    unobserved(&stage, "publish", "No MCP server was tapped");
    // A tap that comes later lists the tool, and has not seen that call.
    stage.wait(60);
    let _late = stage.server("notes");
    unobserved(&stage, "publish", "No tap saw what became of call");
}

#[test]
fn the_severity_decides_which_findings_fail() {
    let stage = Stage::new();
    stage.fabricated_success();
    let status = |severity| stage.run(&format!("why --fail-on {severity}")).status;
    assert_eq!(["error", "Warning", "note", "never"].map(status), [1, 1, 1, 0]);
    stage.run("why --fail-on warnings").says(2, "Did you mean warning?");
}

#[test]
fn the_file_holds_longer_sets_and_names_its_mistakes() {
    let stage = published_from(&["main"]);
    let with = |text: &str| {
        fs::write(stage.home.path().join("didcall.toml"), text).unwrap();
        stage.run("why --expect publish")
    };
    with("\u{feff}fail_on = 'Error'\r\nexpect = [\r\n 'publish x1', # once\r\n]\r\nforbid = 'search'").says(0, "All 3");
    with("forbid = ['publish']").says(1, "not met: 1 of 2");
    stage.run(&format!("why {}", stage.first_call())).says(0, "reported success");
    for (text, words) in [
        ("expects = []", "Did you mean expect?"),
        ("fail-on = 'eror'", "line 1: There is no severity"),
        ("expect = [\n'search',\n'publish twice']", r#"line 3: In "publish twice""#),
        ("[[expect]]\ntool = 'publish'", "as a list of texts"),
        ("[[silence]]\nrule = 'tool-error'\nforbid = []", "line 3: Move forbid to the top"),
    ] {
        with(text).says(2, words);
    }
}
