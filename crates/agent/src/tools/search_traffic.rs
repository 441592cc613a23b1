//! `search_traffic`: the calls that hold a phrase, newest first.

use didcall_diagnose::{Call, Outcome};
use didcall_i18n::Text;
use didcall_report::{Report, Search, Span};
use didcall_serve::stdio::Stop;
use serde_json::{Value, json};

use super::{CURSOR, RUN, Reach, SERVER, Tool, optional};
use crate::arguments::{Arguments, bad_cursor};
use crate::pen::Pen;
use crate::schema::{list, object, of_type};
use crate::{Agent, WORDS, shapes};

pub const TOOL: Tool = Tool {
    name: "search_traffic",
    parameters: &[
        optional("query", "about-query"),
        optional("outcome", "about-outcome"),
        optional("since", "about-since-all"),
        SERVER,
        optional("tool", "about-tool"),
        RUN,
        CURSOR,
    ],
    reach: Reach::Store,
    output,
    run,
};

const CALLS_PER_PAGE: usize = 10;
const ARGUMENT_CHARS: usize = 100;
const EXCERPT_CHARS: usize = 300;

fn output() -> Value {
    let call = shapes::call_schema(&["rule", "arguments", "what", "text"]);
    object(&["cursor"], [("total", of_type("integer")), ("calls", list(call))])
}

fn run(agent: &Agent<'_>, arguments: &Arguments, pen: &mut Pen, _: &Stop) -> Result<Value, Text> {
    let search = arguments.get("query").and_then(|query| Search::new(&query));
    let outcome = arguments.get("outcome").map(|name| outcome_named(&name)).transpose()?;
    agent.with_report(&agent.question(arguments, Span::All)?, |mut report| {
        let (ledger, calls) = (report.verdict.ledger, &mut report.verdict.calls);
        // The cursor is the last call shown, so that calls which come meanwhile shift nothing.
        let cursor = arguments.get("cursor");
        let shown = cursor.map(|id| calls.iter().position(|call| call.id.to_string() == id).ok_or_else(bad_cursor));
        let shown = shown.transpose()?;
        calls.truncate(shown.unwrap_or(usize::MAX));
        calls.retain(|call| {
            outcome.is_none_or(|outcome| call.standing.outcome == outcome)
                && search.as_ref().is_none_or(|search| search.matches(ledger, call))
        });
        let total = calls.len();
        calls.drain(..total.saturating_sub(CALLS_PER_PAGE));
        pen.study(&report);
        let calls = &report.verdict.calls;
        Ok(json!({
            "total": shown.is_none().then_some(total),
            "calls": Value::from_iter(calls.iter().rev().map(|call| row(call, &report, search.as_ref(), pen))),
            "cursor": (total > CALLS_PER_PAGE).then(|| calls[0].id.to_string()),
        }))
    })
}

fn outcome_named(name: &str) -> Result<Outcome, Text> {
    let named = Outcome::ALL.iter().find(|outcome| outcome.name().eq_ignore_ascii_case(name));
    named.copied().ok_or_else(|| WORDS.text("bad-outcome"))
}

fn row(call: &Call<'_>, report: &Report<'_>, search: Option<&Search>, pen: &Pen) -> Value {
    let mut row = shapes::call(call, pen);
    row["rule"] = report.verdict.findings_on(call.id).next().map(|finding| finding.rule.id).into();
    if let Some(hit) = search.and_then(|search| search.hit(report.verdict.ledger, call)) {
        (row["what"], row["text"]) = (pen.say(&hit.label).into(), pen.data(&hit.excerpt.text, EXCERPT_CHARS).into());
    } else {
        let emitted = call.emitted.as_ref().map(|emitted| emitted.arguments.as_str());
        let arguments = call.attempt().map(|attempt| attempt.arguments()).or(emitted);
        row["arguments"] = arguments.map(|arguments| pen.data(arguments, ARGUMENT_CHARS)).into();
    }
    row
}
