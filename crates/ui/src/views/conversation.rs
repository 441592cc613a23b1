//! The conversation around a call, as the model saw it.

use askama::Template;
use didcall_diagnose::Call;
use didcall_diagnose::ledger::Turn;
use didcall_wire::model::{Content, Item};

use super::{Section, View};
use crate::board::Board;
use crate::code::Code;
use crate::html::Html;
use crate::pen::Pen;
use crate::place::Place;

/// Of the steps before the call. A browser takes long over more.
const MOST_EARLIER: usize = 200;
const MOST_LATER: usize = 40;
const MOST_TOOLS: usize = 500;
const STEP_BYTES: usize = 4 << 10;

#[derive(Template)]
#[template(path = "conversation.html")]
struct Conversation<'c> {
    pen: &'c Pen<'c>,
    /// The call's short id, if the conversation is shown for one.
    call: Option<String>,
    back: String,
    model: String,
    is_partial: bool,
    system: Html,
    tool_count: usize,
    tools: Vec<Offer>,
    left_out: usize,
    steps: Vec<Step>,
}

struct Offer {
    name: String,
    is_called: bool,
    definition: Html,
}

struct Step {
    /// Its class, and the key of its label.
    speaker: &'static str,
    name: String,
    text: Html,
    media: usize,
    is_this_call: bool,
}

pub fn conversation(pen: &Pen<'_>, board: &Board<'_>, call: &Call<'_>) -> Option<View> {
    Some(around(pen, board, call.emitted.as_ref()?.turn, Some(call)))
}

/// Also serves a turn that called nothing.
pub fn around(pen: &Pen<'_>, board: &Board<'_>, turn: &Turn, call: Option<&Call<'_>>) -> View {
    let (emitted, request) = (call.and_then(|call| call.emitted.as_deref()), &turn.request);
    let step = |speaker, name: &str, text: &str, media: u32| Step {
        speaker,
        name: pen.name(name),
        text: Code::opening(pen, text, STEP_BYTES).html(pen),
        media: media as usize,
        is_this_call: false,
    };
    let of_item = |item: &Item| match &item.content {
        Content::User { text, media } => Some(step("said-user", "", text, *media)),
        Content::Assistant { text } => Some(step("said-model", "", text, 0)),
        Content::Call { name, arguments, .. } => Some(step("said-call", name, arguments, 0)),
        Content::Result(it) => {
            Some(step(if it.is_error { "said-error" } else { "said-result" }, &it.name, &it.text, it.media))
        }
        Content::Other => None,
    };

    let mut steps: Vec<_> = turn.history.newest_first().take(MOST_EARLIER).filter_map(of_item).collect();
    steps.reverse();
    for later in std::iter::once(turn).chain(board.ledger().following(turn)).take(MOST_LATER) {
        let Some(reply) = later.answer() else { continue };
        let words = [("said-reasoning", &reply.reasoning), ("said-model", &reply.text)];
        steps.extend(
            words.iter().filter(|(_, text)| !text.is_empty()).map(|(speaker, text)| step(speaker, "", text, 0)),
        );
        steps.extend(reply.calls.iter().map(|made| Step {
            is_this_call: emitted.and_then(|it| it.call).is_some_and(|(_, call)| std::ptr::eq(call, made)),
            ..step("said-call", &made.name, &made.arguments, 0)
        }));
        for (made, told) in
            reply.calls.iter().zip(&later.sequels).filter_map(|(it, sequel)| Some((it, sequel.told.as_ref()?)))
        {
            let speaker = if told.result.is_error { "said-error" } else { "said-result" };
            steps.push(step(speaker, &made.name, told.text(), told.result.media));
        }
    }

    let offers = request.tools.iter().take(MOST_TOOLS).map(|tool| Offer {
        name: pen.name(&tool.name),
        is_called: emitted.and_then(|it| it.offered).is_some_and(|offered| offered.name == tool.name),
        definition: Code::opening(pen, &tool.raw, STEP_BYTES).html(pen),
    });
    let conversation = Conversation {
        pen,
        call: call.map(|call| call.id.short()),
        back: pen.href(call.map_or(Place::Problems, |call| Place::Call(call.id))),
        model: pen.name(&request.model),
        is_partial: request.partial,
        system: Code::opening(pen, &request.system, 4 * pen.room()).html(pen),
        tool_count: request.tools.len(),
        tools: offers.collect(),
        left_out: turn.history.newest_first().skip(MOST_EARLIER).count(),
        steps,
    };
    let title = format!("{} · {}", pen.word("conversation"), conversation.call.as_ref().unwrap_or(&conversation.model));
    View::new(if call.is_some() { Section::Calls } else { Section::Problems }, title, &conversation)
}
