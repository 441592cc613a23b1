//! SARIF 2.1.0: a result for each finding, and for each expectation that is not met.

use std::collections::BTreeMap;
use std::io::{self, Write};

use didcall_diagnose::{Finding, Rule};
use didcall_gate::Ruling;
use serde_json::{Value, json};

use crate::{Export, Items, VERSION, WORDS};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
/// Traffic has no source file, and GitHub refuses a result without one. This is where a user would silence it.
const FILE: &str = "didcall.toml";
const EXPECTATION: &str = "expectation";

pub fn sarif(export: &Export<'_>, out: &mut dyn Write) -> io::Result<()> {
    let (findings, rulings) = (&export.report.verdict.findings, &export.report.rulings);
    let used: BTreeMap<_, _> = findings.iter().map(|finding| (finding.rule.id, finding.rule)).collect();
    let mut rules: Vec<_> = used.into_values().map(|rule| describe(rule, export)).collect();
    if !rulings.is_empty() {
        rules.push(json!({"id": EXPECTATION, "shortDescription": plain(&export.say(&WORDS.text("rule-about")))}));
    }
    let tool = json!({"driver": {"name": "didcall", "semanticVersion": VERSION, "rules": rules}});
    write!(out, r#"{{"$schema":"{SCHEMA}","version":"2.1.0","runs":[{{"tool":{tool},"results":["#)?;
    let mut results = Items { out, count: 0 };
    findings.iter().try_for_each(|finding| results.push(&of_finding(finding, export)))?;
    rulings.iter().filter(|it| !it.is_met()).try_for_each(|ruling| results.push(&of_ruling(ruling, export)))?;
    writeln!(out, "\n]}}]}}")
}

fn describe(rule: &'static Rule, export: &Export<'_>) -> Value {
    let [title, about, remedy] = [rule.title(), rule.about(), rule.remedy()].map(|it| plain(&it.render(export.lang)));
    json!({"id": rule.id, "shortDescription": title, "fullDescription": about, "help": remedy})
}

fn of_finding(finding: &Finding, export: &Export<'_>) -> Value {
    let names: Vec<_> = [&finding.server, &finding.tool].into_iter().flatten().map(|it| export.veil.name(it)).collect();
    let evidence = finding.evidence.iter().map(|evidence| {
        json!({"label": export.say(&evidence.label()), "excerpt": export.veil.excerpt(evidence).map(|it| it.text)})
    });
    let mut result = result(finding.rule.id, finding.severity.name(), &export.advice(finding), &names.join("/"));
    result["occurrenceCount"] = finding.count.into();
    result["properties"] = json!({
        "checkpoint": finding.checkpoint.name(),
        "layer": finding.layer.name(),
        "certainty": finding.certainty.name(),
        "calls": Vec::from_iter(finding.calls.iter().map(ToString::to_string)),
        "evidence": Vec::from_iter(evidence),
    });
    result
}

fn of_ruling(ruling: &Ruling, export: &Export<'_>) -> Value {
    let title = export.title(ruling);
    result(EXPECTATION, "error", &format!("{title}\n{}", export.explanation(ruling)), &title)
}

fn result(rule: &str, level: &str, message: &str, subject: &str) -> Value {
    json!({
        "ruleId": rule,
        "level": level,
        "message": plain(message),
        "locations": [{
            "physicalLocation": {"artifactLocation": {"uri": FILE}, "region": {"startLine": 1}},
            "logicalLocations": Vec::from_iter((!subject.is_empty()).then(|| json!({"fullyQualifiedName": subject}))),
        }],
        // All results share one line, so GitHub would take those of one rule for one alert.
        "partialFingerprints": {"primaryLocationLineHash": format!("{rule} {subject}")},
    })
}

/// Even in plain text, braces are placeholders (§3.11.5) and `[a](b)` is a link (§3.11.6).
fn plain(text: &str) -> Value {
    let text = text.replace('{', "{{").replace('}', "}}");
    let unlinked = || text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]");
    json!({"text": if text.contains("](") { unlinked() } else { text.clone() }})
}
