//! One call: the verdict, then all that it rests on.

mod images;
mod sequence;
mod sides;

use askama::Template;
use didcall_diagnose::{Call, Checkpoint, State};
use didcall_report::{Moment, Parties, headline};
use didcall_wire::Side;

pub use self::images::images;
use super::sign::Sign;
use super::{Section, View, finding};
use crate::board::Board;
use crate::code::Code;
use crate::html::Html;
use crate::pen::Pen;
use crate::place::Place;

/// A call with more, such as one that reports its progress for an hour, has its middle ones left out.
const MOST_MESSAGES: usize = 60;

#[derive(Template)]
#[template(path = "call.html")]
struct Page<'p> {
    pen: &'p Pen<'p>,
    call: &'p Call<'p>,
    sign: Sign,
    heading: String,
    /// The key of each label, and its value.
    facts: Vec<(&'static str, String)>,
    conversation: Option<String>,
    replay: Option<String>,
    chat: Option<String>,
    findings: Vec<Html>,
    checkpoints: Vec<(Checkpoint, State, String)>,
    sequence: Html,
    comparisons: Vec<Html>,
    images: Vec<String>,
    fragments: Option<(String, Html)>,
    logs: Vec<Html>,
    messages: Vec<Message>,
    messages_left_out: usize,
}

struct Message {
    time: String,
    arrow: char,
    tap: String,
    label: String,
    text: Html,
    raw: Option<String>,
}

pub fn call(pen: &Pen<'_>, board: &Board<'_>, call: &Call<'_>) -> View {
    let findings: Vec<_> = board.report.verdict.findings_on(call.id).collect();
    let cause = findings.first().filter(|finding| finding.is_alarm());
    let cards = findings.iter().enumerate();
    let moments = board.report.moments(call, true);
    let whole = |number| pen.live_url(&format!("{}/whole.txt", Place::Message(call.id, number).path()));
    let answer = call.answer().and_then(|answer| moments.iter().position(|moment| moment.origin == answer.origin));
    let results = sides::results(pen, call, answer.and_then(whole));
    let message = |(number, moment): (usize, &Moment)| {
        let place = Place::Message(call.id, number);
        Message {
            time: pen.screen.exact_time(moment.origin.at),
            arrow: moment.from.map_or('·', |side| if side == Side::Host { '→' } else { '←' }),
            tap: pen.name(board.ledger().tap_at(moment.origin).name()),
            label: pen.say(&moment.label),
            text: Code::of(pen, &moment.text).whole_at(whole(number)).html(pen),
            raw: pen.live_url(&place.path()),
        }
    };
    let is_near_an_end = |number: usize| number.min(moments.len() - 1 - number) < MOST_MESSAGES / 2;
    let emission = moments.iter().find(|moment| moment.is_emission() && moment.text.contains(didcall_report::SEAM));
    let detail = |(checkpoint, state)| (checkpoint, state, pen.say(&board.report.detail(call, checkpoint)));
    let page = Page {
        pen,
        call,
        sign: cause.map_or(Sign::of_outcome(call.standing.outcome), |cause| Sign::of_severity(cause.severity)),
        heading: pen.say(&cause.map_or_else(|| headline(call), |cause| cause.message())),
        facts: facts(pen, board, call),
        conversation: call.emitted.is_some().then(|| pen.href(Place::Conversation(call.id))),
        replay: call.server().and_then(|_| pen.live_url(&format!("/calls/{}/replay", call.id))),
        chat: call.emitted.as_ref().and_then(|_| pen.live_url(&format!("/calls/{}/chat", call.id))),
        findings: cards.map(|(at, it)| finding::in_full(pen, it, call, at == 0 && cause.is_some())).collect(),
        checkpoints: call.standing.checkpoints().map(detail).collect(),
        sequence: sequence::of(pen, board, call),
        comparisons: [sides::arguments(pen, call), results].into_iter().flatten().collect(),
        images: images::sources(pen, call),
        fragments: emission.map(|it| (pen.say(&it.label), Code::seamed(pen, &it.text).html(pen))),
        logs: moments.iter().filter(|it| it.is_log).map(|it| Code::ending(pen, &it.text).html(pen)).collect(),
        messages: moments.iter().enumerate().filter(|(number, _)| is_near_an_end(*number)).map(message).collect(),
        messages_left_out: moments.len().saturating_sub(MOST_MESSAGES),
    };
    View::new(Section::Calls, format!("{} · {}", pen.name(call.tool()), call.id.short()), &page)
}

fn facts(pen: &Pen<'_>, board: &Board<'_>, call: &Call<'_>) -> Vec<(&'static str, String)> {
    let Parties { model, api, host, server, revision, transport } = Parties::of(board.report, call);
    let joined = |main: Option<String>, aside: Option<String>| {
        let parts: Vec<_> = [main, aside].into_iter().flatten().map(|part| pen.name(&part)).collect();
        parts.join(" · ")
    };
    let facts = [
        ("when", pen.time(call.at)),
        ("model", joined(model, api)),
        ("host", joined(host, None)),
        ("server", joined(server, None)),
        ("transport", joined(transport.map(|transport| pen.say(&transport)), revision)),
        ("ran", pen.term(call.standing.ran.name())),
    ];
    facts.into_iter().filter(|(_, value)| !value.is_empty()).collect()
}
