//! One finding as a card: what happened, whose fault it is, the fix, and the evidence.

use askama::Template;
use didcall_diagnose::{Call, CallId, Finding};

use super::sign::{Sign, strip};
use crate::WORDS;
use crate::board::Board;
use crate::code::Code;
use crate::html::Html;
use crate::pen::Pen;
use crate::place::{Place, evidence_id};

const MOST_CALL_LINKS: usize = 6;

#[derive(Template)]
#[template(path = "finding.html")]
struct Card<'c> {
    pen: &'c Pen<'c>,
    finding: &'c Finding,
    sign: Sign,
    /// Left out where the page's heading has said it.
    message: Option<String>,
    /// The call that the message tells of.
    href: Option<String>,
    strip: Option<Html>,
    remarks: Vec<String>,
    evidence: Vec<Exhibit>,
    /// The newest calls that it struck, if there are several.
    calls: Vec<(CallId, String)>,
}

struct Exhibit {
    label: String,
    href: Option<String>,
    excerpt: Option<Html>,
}

/// In a list of problems, where it leads on to its call.
pub fn in_brief(pen: &Pen<'_>, board: &Board<'_>, finding: &Finding) -> Html {
    let call = board.call_of(finding);
    let href = call
        .and_then(|call| pen.call_href(call.id))
        .or_else(|| Some(pen.href(Place::Turn(board.turn_of(finding)?.origin))));
    Html::of(&Card { href, strip: call.map(|call| strip(pen, call.standing)), ..card(pen, finding, false) })
}

/// On the page of a call that it struck.
pub fn in_full(pen: &Pen<'_>, finding: &Finding, call: &Call<'_>, is_heading: bool) -> Html {
    let mut card = card(pen, finding, true);
    card.message.take_if(|_| is_heading);
    if let Some(first) = finding.calls.first().filter(|&&first| first != call.id && finding.count > 1) {
        card.remarks.push(pen.own(&WORDS.text("from-first-time").with("call", first.short())));
    }
    Html::of(&card)
}

/// From another verdict than the board's, such as a check's. Evidence that the board lacks has no page to link to.
pub fn on_its_own(pen: &Pen<'_>, board: &Board<'_>, finding: &Finding) -> Html {
    let mut card = card(pen, finding, true);
    for (exhibit, evidence) in card.evidence.iter_mut().zip(&finding.evidence) {
        exhibit.href.take_if(|_| board.evidence_named(&evidence_id(evidence)).is_none());
    }
    Html::of(&card)
}

fn card<'c>(pen: &'c Pen<'c>, finding: &'c Finding, with_excerpts: bool) -> Card<'c> {
    let repeats = WORDS.text("repeats").with("count", finding.count).with("last", pen.time(finding.last_at));
    let remarks = [
        Some(if finding.count > 1 { pen.own(&repeats) } else { pen.time(finding.first_at) }),
        finding.made_good.then(|| pen.word("made-good")),
        finding.provisional.then(|| pen.word("provisional")),
    ];
    let exhibits = finding.evidence.iter().map(|evidence| Exhibit {
        label: pen.say(&evidence.label()),
        href: Some(pen.href(Place::Evidence(evidence))),
        excerpt: with_excerpts.then(|| Code::excerpt(pen.veil.excerpt(evidence)).html(pen)),
    });
    let struck = finding.calls.iter().rev().take(if finding.calls.len() > 1 { MOST_CALL_LINKS } else { 0 });
    Card {
        pen,
        finding,
        sign: Sign::of_severity(finding.severity),
        message: Some(pen.say(&finding.message())),
        href: None,
        strip: None,
        remarks: remarks.into_iter().flatten().collect(),
        evidence: exhibits.collect(),
        calls: struck.filter_map(|&call| Some((call, pen.call_href(call)?))).collect(),
    }
}
