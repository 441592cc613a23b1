//! The rules' pages.

use std::fs;
use std::path::Path;

use didcall_diagnose::RULES;
use didcall_i18n::Lang;

use crate::stage::Stage;

#[test]
fn every_rule_is_listed_and_a_typo_gets_the_nearest() {
    let stage = Stage::new();
    let list = stage.run("explain");
    RULES.iter().for_each(|rule| list.says(0, rule.id));
    insta::assert_snapshot!("page", stage.on_terminal(80, "explain Fabricated_Success"));
    stage.run("explain fabricated-sucess").says(2, "Did you mean fabricated-success?");
    stage.run("explain qqqqqq").says(2, "`didcall explain` lists them");
}

#[test]
fn the_manual_has_the_rules_as_they_are() {
    for (lang, page) in [(Lang::English, "docs/rules.md"), (Lang::Chinese, "docs/zh-CN/rules.md")] {
        let (path, current) =
            (Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(page), didcall_report::explain::manual(lang));
        if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
            fs::write(&path, &current).unwrap();
        }
        let written = fs::read_to_string(path).unwrap();
        assert!(written.lines().eq(current.lines()), "{page} is stale: run this test with INSTA_UPDATE=always");
    }
}
