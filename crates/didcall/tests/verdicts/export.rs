//! `export` as a command. `e2e/test_export.py` holds each format against its schema.

use std::fs;

use serde_json::json;

use crate::stage::Stage;

#[test]
fn a_file_gets_its_format_from_its_name_and_is_kept_on_a_failure() {
    let stage = Stage::new();
    stage.fabricated_success();
    let read = |file| fs::read_to_string(stage.home.path().join(file)).unwrap();
    for (file, format) in [("a.XML", "junit"), ("a.sarif.json", "sarif"), ("a.har", "har"), ("a.jsonl", "jsonl")] {
        stage.run(&format!("export -o {file}")).says(0, "");
        stage.run(&format!("export --server mail -o {file}")).says(2, "mail");
        assert_eq!(read(file), stage.run(&format!("export --format {format}")).out);
    }
    stage.run("export -o a.txt").says(2, "--format");
    stage.run("export -o absent/a.xml").says(2, "Cannot write absent/a.xml");
    stage.run("export --format har").says(0, "lacks the servers on stdio (notes)");
}

#[test]
fn filters_and_the_severity_apply() {
    let stage = Stage::new();
    stage.fabricated_success();
    let mail = stage.server("mail");
    mail.call("search", json!({}));
    mail.succeed("Two letters.");
    stage.run("export --format junit").says(0, r#"name="didcall" tests="3" failures="2""#);
    stage.run("export --format junit --fail-on never").says(0, r#"name="didcall" tests="3" failures="0""#);
    stage.run("export --format junit --server mail").says(0, r#"name="didcall" tests="1" failures="0""#);
}

#[test]
fn a_secret_is_masked_across_fragments_and_where_it_is_echoed() {
    let stage = Stage::new();
    let (notes, mut chat) = (stage.server("notes"), stage.chat());
    let arguments = json!({"title": "酸菜鱼", "password": "zqzq7zqzq7zqzq7"});
    chat.call("publish", &arguments.to_string());
    notes.call("publish", arguments);
    notes.fail("Error: zqzq7zqzq7zqzq7 is wrong for 酸菜鱼");
    chat.tell("Error: zqzq7zqzq7zqzq7 is wrong for 酸菜鱼");
    chat.say("That failed.");
    for format in ["junit", "sarif", "jsonl", "har"] {
        let export = |more| stage.run(&format!("export --expect publish --format {format}{more}")).out;
        let (whole, bare) = (export(""), export(" --no-content"));
        assert!(whole.contains("酸菜鱼") && !whole.contains("zq"), "{whole}");
        assert!(!bare.contains("酸菜鱼") && bare.is_empty() == (format == "har"), "{bare}");
    }
}
