//! What several tools answer with, each beside its schema. The words are those of `why --json`.

use didcall_diagnose::{Call, Evidence, Finding, Outcome, Ran};
use jiff::Timestamp;
use serde_json::{Value, json};

use crate::pen::Pen;
use crate::schema::{list, object, of_type};

const MOST_EVIDENCE: usize = 4;

pub fn call(call: &Call<'_>, pen: &Pen) -> Value {
    let standing = call.standing;
    json!({
        "id": call.id.short(),
        "at": time(call.at),
        "server": call.server().map(|server| pen.name(&server.name)),
        "tool": pen.name(call.tool()),
        "outcome": standing.outcome.name(),
        "ran": (standing.outcome != Outcome::Ok || standing.ran != Ran::Yes).then(|| standing.ran.name()),
        "sent_by_didcall": call.server().is_some_and(|server| server.asked_directly),
    })
}

pub fn call_schema(more: &[&str]) -> Value {
    object(
        &[&["id", "at", "server", "tool", "outcome", "ran"], more].concat(),
        [("sent_by_didcall", of_type("boolean"))],
    )
}

/// Without its call and its evidence, which each tool gives as it needs them.
pub fn finding(finding: &Finding, pen: &Pen) -> Value {
    json!({
        "rule": finding.rule.id,
        "severity": finding.severity.name(),
        "certainty": finding.certainty.name(),
        "checkpoint": finding.checkpoint.name(),
        "layer": finding.layer.name(),
        "count": (finding.count > 1).then_some(finding.count),
        "made_good": finding.made_good,
        "message": pen.say(&finding.message()),
        "fix": (!finding.made_good).then(|| pen.say(&finding.fix())),
    })
}

pub fn finding_schema() -> Value {
    let others = [
        ("count", of_type("integer")),
        ("made_good", of_type("boolean")),
        ("evidence", evidence_schema()),
        ("see_messages", list(of_type("integer"))),
    ];
    object(&["rule", "severity", "certainty", "checkpoint", "layer", "server", "call", "ran", "message", "fix"], others)
}

pub fn evidence<'e>(pieces: impl IntoIterator<Item = &'e Evidence>, pen: &Pen) -> Value {
    let shown = |piece: &Evidence| json!({"what": pen.say(&piece.label()), "text": pen.excerpt(piece)});
    pieces.into_iter().take(MOST_EVIDENCE).map(shown).collect()
}

pub fn evidence_schema() -> Value {
    list(object(&["what", "text"], []))
}

/// To the second, in a form that `since` takes.
pub fn time(at: Timestamp) -> String {
    format!("{at:.0}")
}
