//! What went into the host beside what came out of it.

use askama::Template;
use didcall_diagnose::ledger::Reply;
use didcall_diagnose::{Call, Checkpoint, State};
use didcall_wire::json;

use crate::code::Code;
use crate::html::Html;
use crate::pen::Pen;

#[derive(Template)]
#[template(path = "sides.html")]
struct Sides<'s> {
    pen: &'s Pen<'s>,
    /// The keys of the heading, of the outcome if there is one, and of each side's label.
    heading: &'static str,
    outcome: Option<&'static str>,
    panes: Vec<(&'static str, Result<Html, String>)>,
}

struct Side<'t> {
    label: &'static str,
    text: Option<&'t str>,
    /// Says why there is no text.
    checkpoint: Checkpoint,
    /// Where all of a long text can be had.
    whole: Option<String>,
}

pub fn arguments(pen: &Pen<'_>, call: &Call<'_>) -> Option<Html> {
    let written = call.emitted.as_ref().map(|emitted| &*emitted.arguments);
    let sent = call.attempt().map(|attempt| attempt.arguments());
    let sides = [
        Side { label: "model-emitted", text: written, checkpoint: Checkpoint::Emitted, whole: None },
        Side { label: "server-got", text: sent, checkpoint: Checkpoint::Sent, whole: None },
    ];
    compared(pen, call, "arguments", sides)
}

pub fn results(pen: &Pen<'_>, call: &Call<'_>, whole_answer: Option<String>) -> Option<Html> {
    let answered = call.answer().map(|answer| answer.error().unwrap_or_else(|| answer.text()));
    let answered = answered.map(|text| if text.is_empty() { media(call).into() } else { text });
    let told = call.emitted.as_ref().and_then(|emitted| emitted.told()).map(|told| told.text());
    let sides = [
        Side {
            label: "server-answered",
            text: answered.as_deref(),
            checkpoint: Checkpoint::Answered,
            whole: whole_answer,
        },
        Side { label: "model-was-told", text: told, checkpoint: Checkpoint::Reported, whole: None },
    ];
    compared(pen, call, "result", sides)
}

/// Names the blocks that are not text, so that an answer of pictures alone is not called empty.
fn media(call: &Call<'_>) -> String {
    let Some(Reply::Output(output)) = call.answer().map(|answer| &answer.reply) else { return String::new() };
    let kinds = output.blocks.iter().filter(|block| block.text.is_none()).map(|block| format!("[{}]", &*block.kind));
    kinds.collect::<Vec<_>>().join("\n")
}

fn compared(pen: &Pen<'_>, call: &Call<'_>, heading: &'static str, sides: [Side<'_>; 2]) -> Option<Html> {
    let mut codes = sides.each_ref().map(|side| side.text.map(|text| Code::of(pen, text).whole_at(side.whole.clone())));
    let outcome = match (&mut codes, sides[0].text.zip(sides[1].text)) {
        ([None, None], _) => return None,
        (_, Some((old, new))) if say_the_same(old, new) => Some("unchanged"),
        ([Some(old), Some(new)], _) => {
            Code::compare(old, new);
            Some("changed")
        }
        _ => None,
    };
    let panes = sides.iter().zip(codes).map(|(side, code)| {
        let unseen = call.standing.state(side.checkpoint) == State::Unobserved;
        (side.label, code.map(|code| code.html(pen)).ok_or_else(|| pen.word(if unseen { "unseen" } else { "nothing" })))
    });
    Some(Html::of(&Sides { pen, heading, outcome, panes: panes.collect() }))
}

/// JSON is the same however it is spaced, ordered and escaped.
fn say_the_same(old: &str, new: &str) -> bool {
    old.trim() == new.trim() || json::parse(old).is_ok_and(|old| json::parse(new).is_ok_and(|new| new == old))
}
