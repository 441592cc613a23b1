//! The first screen: what is wrong, or that nothing is, or how to start.

use std::cmp::Reverse;

use askama::Template;
use didcall_diagnose::Outcome;
use didcall_report::Screen;

use super::sign::Sign;
use super::{Section, View, finding};
use crate::board::Board;
use crate::html::Html;
use crate::pen::Pen;
use crate::place::Place;

const PAGE_SIZE: usize = 30;

#[derive(Template)]
#[template(path = "problems.html")]
struct Problems<'p> {
    pen: &'p Pen<'p>,
    sign: Sign,
    heading: String,
    tally: Vec<(Outcome, usize)>,
    /// Each as it was typed, with what came of it.
    expectations: Vec<(Sign, String, Vec<String>)>,
    alarms: Vec<Html>,
    notes: Vec<Html>,
    more: Option<String>,
    /// What no tap saw and what went wrong in didcall, each with the commands that would help.
    limits: Vec<(String, Vec<String>)>,
}

#[derive(Template)]
#[template(path = "start.html")]
struct Start<'s> {
    pen: &'s Pen<'s>,
    /// The key of each one's words, and its command.
    ways: [(&'static str, String); 4],
    troubles: Vec<String>,
}

pub fn problems(pen: &Pen<'_>, board: &Board<'_>, skip: usize) -> View {
    let troubles = board.report.troubles().map(|trouble| pen.say(&trouble));
    if board.ledger().taps.is_empty() {
        return start(pen, board, troubles.collect());
    }
    // The sort is stable, so a cause stays before the effects that came with it.
    let mut findings: Vec<_> = board.findings().iter().collect();
    findings.sort_by_key(|finding| (finding.severity, Reverse(finding.last_at)));
    let size = if pen.is_live() { PAGE_SIZE } else { usize::MAX };
    let cards = |alarms: bool| {
        let shown = findings.iter().skip(skip).take(size).filter(|finding| finding.is_alarm() == alarms);
        shown.map(|finding| finding::in_brief(pen, board, finding)).collect()
    };
    let tally = board.report.tally();
    let rulings = &board.report.rulings;
    let expectations = rulings.iter().map(|it| {
        let typed = format!("{} {}", it.expectation.kind(), pen.name(&it.expectation.text));
        (Sign::of_success(it.is_met()), typed, it.texts().map(|text| pen.say(text)).collect())
    });
    let unmet = board.report.expectations_headline().filter(|_| rulings.iter().any(|it| !it.is_met()));
    let (sign, heading) = match findings.iter().filter(|finding| finding.is_alarm()).count() {
        0 if let Some(unmet) = unmet => (Sign::BAD, pen.say(&unmet)),
        0 if board.calls().is_empty() => (Sign::UNSEEN, pen.word("no-calls-yet")),
        0 if tally.iter().all(|(outcome, _)| *outcome != Outcome::Ok) => (Sign::UNSEEN, pen.word("none-succeeded")),
        0 => (Sign::GOOD, pen.word("no-problems")),
        alarms => (Sign::of_severity(findings[0].severity), pen.count("problem-count", alarms)),
    };
    let blind_spots = board.report.blind_spots(&pen.screen).into_iter().map(|it| (pen.say(&it.words), it.commands));
    let next = skip.saturating_add(size);
    let problems = Problems {
        pen,
        sign,
        heading,
        tally,
        expectations: expectations.collect(),
        alarms: cards(true),
        notes: cards(false),
        more: (next < findings.len()).then(|| pen.url(&format!("/?skip={next}"))),
        limits: troubles.map(|trouble| (trouble, Vec::new())).chain(blind_spots).collect(),
    };
    View::new(Section::Problems, problems.heading.clone(), &problems)
}

fn start(pen: &Pen<'_>, board: &Board<'_>, troubles: Vec<String>) -> View {
    // Unless it is given a store, the demo plays into one of its own.
    let this_store = Screen { store: Some(board.report.reading.store().root().into()), ..pen.screen.clone() };
    let ways = [
        ("start-run", pen.screen.command("run", &["--", "python", "agent.py"])),
        ("start-attach", pen.screen.command("attach", &[])),
        ("start-proxy", pen.screen.command("proxy", &["http://localhost:8000/mcp"])),
        ("start-demo", this_store.command("demo", &[])),
    ];
    View::new(Section::Problems, pen.word("start"), &Start { pen, ways, troubles })
}
