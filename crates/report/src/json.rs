//! `why --json`. Other people's scripts rely on these shapes, so they are kept apart from the judge's own types.

mod rows;
#[cfg(test)]
mod schema;

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, Write};

use didcall_capture::{CaptureId, OpenError};
use didcall_diagnose::{Call, CallId, Evidence, Excerpt, Finding, Standing, ToolTrace};
use didcall_gate::Ruling;
use didcall_i18n::{Lang, Text};
use jiff::Timestamp;
use serde::ser::Error as _;
use serde::{Serialize, Serializer};
use serde_json::Map;
use serde_json::value::{RawValue, to_raw_value};

use crate::{Report, inert};

impl Report<'_> {
    /// Writes call by call, so that a large report is never held whole.
    pub fn write_json(&self, out: &mut impl Write, lang: Lang) -> io::Result<()> {
        self.write_json_with(out, lang, ())
    }

    /// With the fields of `more` at the end.
    pub(crate) fn write_json_with(&self, out: &mut impl Write, lang: Lang, more: impl Serialize) -> io::Result<()> {
        let verdict = &self.verdict;
        let (from, to) = self.covered().unzip();
        let spelled = Spelled::default();
        let report = JsonReport {
            covered: JsonCovered {
                from,
                to,
                everything: self.covers_everything(),
                captures: self.taps().count(),
                live: self.taps().filter(|tap| tap.is_live()).count(),
                earlier_alarms: self.earlier.map_or(0, |(count, _)| count),
                unreadable: self.reading.unreadable().iter().map(|error| JsonUnreadable::of(error, lang)).collect(),
            },
            calls: Streamed(verdict.calls.iter().map(|call| JsonCall::of(call, &spelled))),
            findings: Streamed(verdict.findings.iter().map(|finding| JsonFinding::of(finding, lang))),
            expectations: self
                .rulings
                .iter()
                .map(|it| JsonExpectation::of(it, |text| inert::say(text, lang)))
                .collect(),
            passed: !self.fails(),
            trace: self.trace().map(|trace| JsonTrace::of(&trace, lang)),
            silenced: verdict.silenced,
            crashed_rules: verdict.crashed.iter().map(|rule| rule.id).collect(),
            more,
        };
        serde_json::to_writer(&mut *out, &report)?;
        writeln!(out)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct JsonReport<Calls, Findings, More> {
    covered: JsonCovered,
    calls: Calls,
    findings: Findings,
    expectations: Vec<JsonExpectation>,
    /// Whether every expectation is met, and no finding is grave enough to fail on.
    passed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<JsonTrace>,
    silenced: usize,
    crashed_rules: Vec<&'static str>,
    #[serde(flatten)]
    more: More,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct JsonCovered {
    #[cfg_attr(test, schemars(with = "Option<schema::Time>"))]
    from: Option<Timestamp>,
    #[cfg_attr(test, schemars(with = "Option<schema::Time>"))]
    to: Option<Timestamp>,
    everything: bool,
    captures: usize,
    live: usize,
    earlier_alarms: usize,
    unreadable: Vec<JsonUnreadable>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct JsonUnreadable {
    path: String,
    reason: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct JsonCall<'v> {
    id: AsString<CallId>,
    #[cfg_attr(test, schemars(with = "schema::Time"))]
    at: Timestamp,
    tool: Cow<'v, str>,
    server: Option<Cow<'v, str>>,
    model: Option<Cow<'v, str>>,
    outcome: &'static str,
    ran: &'static str,
    checkpoints: JsonCheckpoints<'v>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct JsonFinding<'v> {
    rule: &'static str,
    severity: &'static str,
    certainty: &'static str,
    checkpoint: &'static str,
    layer: &'static str,
    call: Option<AsString<CallId>>,
    server: Option<Cow<'v, str>>,
    tool: Option<Cow<'v, str>>,
    message: String,
    fix: String,
    evidence: Vec<JsonEvidence>,
    count: usize,
    calls: Vec<AsString<CallId>>,
    #[cfg_attr(test, schemars(with = "schema::Time"))]
    first_at: Timestamp,
    #[cfg_attr(test, schemars(with = "schema::Time"))]
    last_at: Timestamp,
    made_good: bool,
    provisional: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct JsonExpectation {
    kind: &'static str,
    /// As it was typed.
    text: String,
    status: &'static str,
    message: String,
    /// What was seen instead, and why.
    reasons: Vec<String>,
    fix: Option<String>,
    calls: Vec<AsString<CallId>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct JsonTrace {
    tool: String,
    server: Option<String>,
    steps: Vec<JsonStep>,
    layer: Option<&'static str>,
    message: String,
    fix: String,
    evidence: Vec<JsonEvidence>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct JsonStep {
    checkpoint: &'static str,
    state: &'static str,
    detail: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct JsonEvidence {
    kind: &'static str,
    label: String,
    capture: AsString<CaptureId>,
    record: u64,
    #[cfg_attr(test, schemars(with = "schema::Time"))]
    at: Timestamp,
    excerpt: String,
    mark: Option<JsonMark>,
}

/// Counted in Unicode code points.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct JsonMark {
    start: usize,
    end: usize,
    text: String,
}

impl JsonUnreadable {
    fn of(error: &OpenError, lang: Lang) -> Self {
        let (OpenError::Newer { path, .. } | OpenError::Io { path, .. }) = error;
        Self { path: inert::line(&path.to_string_lossy()).into(), reason: inert::say(&crate::unreadable(error), lang) }
    }
}

impl<'v> JsonCall<'v> {
    fn of(call: &'v Call<'_>, spelled: &'v Spelled) -> Self {
        Self {
            id: AsString(call.id),
            at: call.at,
            tool: inert::line(call.tool()),
            server: call.server().map(|server| inert::line(&server.name)),
            model: call.emitted.as_ref().map(|emitted| inert::line(&emitted.turn.request.model)),
            outcome: call.standing.outcome.name(),
            ran: call.standing.ran.name(),
            checkpoints: JsonCheckpoints(call.standing, spelled),
        }
    }
}

impl<'v> JsonFinding<'v> {
    fn of(finding: &'v Finding, lang: Lang) -> Self {
        Self {
            rule: finding.rule.id,
            severity: finding.severity.name(),
            certainty: finding.certainty.name(),
            checkpoint: finding.checkpoint.name(),
            layer: finding.layer.name(),
            call: finding.calls.first().copied().map(AsString),
            server: finding.server.as_deref().map(inert::line),
            tool: finding.tool.as_deref().map(inert::line),
            message: inert::say(&finding.message(), lang),
            fix: inert::say(&finding.fix(), lang),
            evidence: finding.evidence.iter().map(|evidence| JsonEvidence::of(evidence, lang)).collect(),
            count: finding.count,
            calls: finding.calls.iter().copied().map(AsString).collect(),
            first_at: finding.first_at,
            last_at: finding.last_at,
            made_good: finding.made_good,
            provisional: finding.provisional,
        }
    }
}

impl JsonExpectation {
    fn of(ruling: &Ruling, say: impl Fn(&Text) -> String) -> Self {
        Self {
            kind: ruling.expectation.kind(),
            text: inert::line(&ruling.expectation.text).into(),
            status: ruling.status.name(),
            message: say(&ruling.message),
            reasons: ruling.reasons.iter().map(&say).collect(),
            fix: ruling.fix.as_ref().map(say),
            calls: ruling.calls.iter().copied().map(AsString).collect(),
        }
    }
}

impl JsonTrace {
    fn of(trace: &ToolTrace, lang: Lang) -> Self {
        let steps = trace.steps.iter().map(|(checkpoint, state, detail)| JsonStep {
            checkpoint: checkpoint.name(),
            state: state.name(),
            detail: inert::say(detail, lang),
        });
        Self {
            tool: inert::line(&trace.tool).into(),
            server: trace.server.as_deref().map(|server| inert::line(server).into()),
            steps: steps.collect(),
            layer: trace.layer.map(|layer| layer.name()),
            message: inert::say(&trace.conclusion, lang),
            fix: inert::say(&trace.fix, lang),
            evidence: trace.evidence.iter().map(|evidence| JsonEvidence::of(evidence, lang)).collect(),
        }
    }
}

impl JsonEvidence {
    fn of(evidence: &Evidence, lang: Lang) -> Self {
        Self::showing(evidence, inert::excerpt_of(evidence), lang)
    }

    fn showing(evidence: &Evidence, Excerpt { text, mark }: Excerpt, lang: Lang) -> Self {
        let letters = |end: usize| inert::lines(&text[..end]).chars().count();
        Self {
            kind: evidence.kind,
            label: evidence.label().render(lang),
            capture: AsString(evidence.origin.capture),
            record: evidence.origin.record,
            at: evidence.origin.at,
            excerpt: inert::lines(&text).into(),
            mark: mark.map(|mark| JsonMark {
                start: letters(mark.start),
                end: letters(mark.end),
                text: inert::lines(&text[mark]).into(),
            }),
        }
    }
}

/// The checkpoints that were written so far. Few differ, and they are most of a large report.
type Spelled = RefCell<Vec<(Standing, Box<RawValue>)>>;

struct JsonCheckpoints<'v>(Standing, &'v Spelled);

impl Serialize for JsonCheckpoints<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (standing, mut spelled) = (self.0, self.1.borrow_mut());
        if let Some((_, json)) = spelled.iter().find(|(known, _)| *known == standing) {
            return json.serialize(out);
        }
        let states = standing.checkpoints().map(|(checkpoint, state)| (checkpoint.name().into(), state.name().into()));
        let json = to_raw_value(&states.collect::<Map<_, _>>()).map_err(S::Error::custom)?;
        spelled.push_mut((standing, json)).1.serialize(out)
    }
}

struct AsString<T>(T);

impl<T: Display> Serialize for AsString<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(&self.0)
    }
}

struct Streamed<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.clone())
    }
}
