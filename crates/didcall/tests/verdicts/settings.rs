//! `didcall.toml`.

use std::fs;

use crate::stage::{Output, Stage};

const SILENCE: &str = "[[silence]]\nrule = \"fabricated-success\"\n";

fn with_settings(stage: &Stage, text: &str) -> Output {
    fs::write(stage.home.path().join("didcall.toml"), text).unwrap();
    stage.run("why")
}

#[test]
fn a_rule_is_silenced_for_the_server_and_tool_that_are_named() {
    let stage = Stage::new();
    stage.fabricated_success();
    with_settings(&stage, SILENCE).says(0, "1 finding was silenced");
    assert_eq!(stage.json("why")["silenced"], 1);
    with_settings(&stage, &format!("{SILENCE}server = 'Notes'\ntool = 'publish'")).says(0, "1 failed");
    with_settings(&stage, &format!("{SILENCE}server = 'mail'")).says(1, "never reached");
    with_settings(&stage, &format!("{SILENCE}tool = 'search'")).says(1, "never reached");
    with_settings(&stage, &format!("\u{feff}# 说明\n\n{SILENCE}").replace('\n', "\r\n")).says(0, "silenced");
}

#[test]
fn the_option_comes_first_then_the_nearest_file_then_the_stores() {
    let stage = Stage::new();
    stage.fabricated_success();
    let (project, below) = (stage.home.path().join("project"), stage.home.path().join("project/src"));
    fs::create_dir_all(&below).unwrap();
    let status = |line| Output::of(stage.command(line).current_dir(&below)).status;
    fs::write(stage.store().root().join("didcall.toml"), SILENCE).unwrap();
    assert_eq!(status("why"), 0);
    fs::write(project.join("didcall.toml"), "").unwrap();
    assert_eq!(status("why"), 1);
    fs::write(below.join("other.toml"), SILENCE).unwrap();
    assert_eq!(status("why --config other.toml"), 0);
    stage.run("why --config missing.toml").says(2, "Cannot read missing.toml");
}

#[test]
fn a_mistake_gets_its_file_its_line_and_its_cause() {
    let stage = Stage::new();
    stage.good_call();
    for (text, words) in [
        (format!("{SILENCE}sever = 'notes'"), "didcall.toml, line 3: unknown field `sever`"),
        (
            "\n[[silence]]\nrule = 'fabricated-sucess'".into(),
            "line 3: There is no rule fabricated-sucess. Did you mean",
        ),
        ("[[silence]]\nserver = 'notes'".into(), "line 1: missing field `rule`"),
        ("[[silence]]\nrule = fabricated-success".into(), "line 2: Put the value in plain double quotes"),
        ("[silence]\nrule = 'tool-error'".into(), "line 1: Write [[silence]]"),
    ] {
        with_settings(&stage, &text).says(2, words);
    }
}
