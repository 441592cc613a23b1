//! Every view of a report in one file, which needs no script and no network.

use std::collections::HashSet;

use askama::Template;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use didcall_diagnose::{Call, CallId};
use didcall_i18n::Lang;
use didcall_report::{Report, Screen, Veil};
use jiff::ZonedDateTime;
use ring::digest::{SHA256, digest};

use crate::STYLE;
use crate::board::Board;
use crate::html::Html;
use crate::pen::{Medium, Pen};
use crate::place::Place;
use crate::views::{self, Section, View};

/// The others have a row in the list and no more.
const MOST_DETAILED_CALLS: usize = 50;

#[derive(Template)]
#[template(path = "file.html")]
struct File<'f> {
    pen: &'f Pen<'f>,
    title: String,
    style_digest: String,
    made: String,
    /// Each with its anchor. The first one shows when the address names none.
    views: Vec<(String, View)>,
}

pub fn one_file(report: &Report<'_>, veil: &Veil, lang: Lang) -> String {
    let board = &Board::new(report);
    let detailed = most_telling(board);
    let screen = Screen { lang, width: None, now: ZonedDateTime::now(), store: None };
    let pen = &Pen { screen, veil, medium: Medium::File { detailed: &detailed } };

    let mut views = vec![
        (Place::Problems, views::problems(pen, board, 0)),
        (Place::Calls, views::calls(pen, board, &views::Filter::default())),
        (Place::Servers, views::servers(pen, board)),
    ];
    for call in detailed.iter().filter_map(|&id| board.call(id)) {
        let position = if board.calls().len() == 1 { 0 } else { views.len() };
        views.insert(position, (Place::Call(call.id), views::call(pen, board, call)));
        views.extend(views::conversation(pen, board, call).map(|view| (Place::Conversation(call.id), view)));
    }
    for name in views::server_names(board) {
        views.extend(views::server(pen, board, name).map(|view| (Place::Server(name), view)));
    }
    let mut drawn = HashSet::new();
    let turns = board.findings().iter().filter_map(|finding| board.turn_of(finding));
    for turn in turns.filter(|turn| drawn.insert(Place::Turn(turn.origin).path())) {
        views.push((Place::Turn(turn.origin), views::around(pen, board, turn, None)));
    }
    for (finding, evidence) in board.evidence().filter(|(_, evidence)| drawn.insert(Place::Evidence(evidence).path())) {
        views.push((Place::Evidence(evidence), views::evidence(pen, board, finding, evidence)));
    }

    let file = File {
        pen,
        title: views[0].1.title.clone(),
        style_digest: BASE64_STANDARD.encode(digest(&SHA256, STYLE.as_bytes())),
        made: pen.time(report.reading.now),
        views: views.into_iter().map(|(place, view)| (place.anchor(), view)).collect(),
    };
    Html::of(&file).into_string()
}

/// The first call of each finding, then the newest.
fn most_telling(board: &Board<'_>) -> Vec<CallId> {
    let struck = board.findings().iter().filter_map(|finding| board.call_of(finding));
    let mut chosen = HashSet::new();
    let ids = struck.chain(board.calls().iter().rev()).map(|call: &Call<'_>| call.id);
    ids.filter(|&id| chosen.insert(id)).take(MOST_DETAILED_CALLS).collect()
}
