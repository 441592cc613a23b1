//! What scripts rely on.

use std::process::Stdio;

use serde_json::json;

use crate::stage::Stage;

#[test]
fn the_shape_of_the_report_is_kept() {
    let stage = Stage::new();
    stage.fabricated_success();
    let report = stage.json("why --all");
    insta::assert_snapshot!("report", format!("{report:#}"));
    for evidence in report["findings"][0]["evidence"].as_array().unwrap().iter().filter(|it| !it["mark"].is_null()) {
        let [start, end] = ["start", "end"].map(|side| evidence["mark"][side].as_u64().unwrap() as usize);
        let marked: String = evidence["excerpt"].as_str().unwrap().chars().take(end).skip(start).collect();
        assert_eq!(evidence["mark"]["text"], marked);
    }
}

#[test]
fn real_output_passes_the_published_schema_and_a_wrong_word_does_not() {
    let schema = serde_json::from_str(include_str!("../../../../docs/why.schema.json")).unwrap();
    let (validator, stage) = (jsonschema::validator_for(&schema).unwrap(), Stage::new());
    stage.good_call();
    stage.fabricated_success();
    for options in ["--all --expect search --forbid search", "--tool search", "--tool absent", "--since 2025-03-02"] {
        validator.validate(&stage.json(&format!("why {options}"))).unwrap();
    }
    let mut report = stage.json("why --all");
    report["calls"][0]["outcome"] = "fine".into();
    assert!(!validator.is_valid(&report));
}

#[test]
fn filters_decide_the_exit_status_too() {
    let stage = Stage::new();
    let (notes, mail) = (stage.server("notes"), stage.server("mail"));
    notes.call("publish", json!({}));
    notes.fail("Error: the disk is full");
    mail.call("search", json!({}));
    mail.succeed("Two letters.");
    let status = |options: &str| stage.run(&format!("why --json {options}")).status;
    assert_eq!(["--all", "--server notes", "--tool publish", &stage.first_call()].map(status), [1; 4]);
    assert_eq!(["--server mail", "--tool search", "--since 2025-03-02"].map(status), [0; 3]);
    assert_eq!(stage.json("why --server mail")["calls"].as_array().unwrap().len(), 1);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let stage = Stage::new();
    stage.fabricated_success();
    for (line, status) in [("why --json", 1), ("why", 1), ("log", 0), ("explain", 0)] {
        let (_, writer) = std::io::pipe().unwrap();
        let output = stage.command(line).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(status), Vec::new()), "{line}");
    }
}
