//! `/servers/{name}/check`: what `didcall check NAME` finds.

use std::sync::Arc;

use askama::Template;
use axum::extract::Path;
use axum::response::Response;
use didcall_capture::CaptureFile;
use didcall_diagnose::Checkup;
use didcall_direct::Known;
use didcall_direct::check::{self, Entrant};
use didcall_report::{Asked, CheckReport, Fit};

use super::asking::{self, Stop, reworded};
use super::attempt::{self, Input};
use super::{WORDS, reach, tool};
use crate::board::Board;
use crate::html::Html;
use crate::live::{App, Visit};
use crate::pen::Pen;
use crate::place::Place;
use crate::views::{self, Section, Sign, View};

pub struct Checked {
    captures: Vec<CaptureFile>,
    checkup: Checkup,
    asked: Vec<Asked>,
}

pub fn path(server: &str) -> String {
    Place::Server(server).path() + "/check"
}

pub async fn run(visit: Visit, Path(name): Path<String>, input: Input) -> Response {
    let (path, store) = (path(&name), visit.app.settings.store.clone());
    let known = visit.app.desk.look(move |board, _| reach::known(&name, board, &store)).await.flatten();
    attempt::make(visit, |actions| &actions.checks, path, input, |app, input| survey(known?, app, input)).await
}

fn survey(Known { target, hosts, consent, .. }: Known, app: &App, input: &Input) -> Result<Checked, Stop> {
    let store = &app.settings.store;
    asking::obtain(Vec::from_iter(consent), input, store)?;
    let (talk, entrants) = (reach::talk(app)?, [Entrant { name: target.name.clone(), hosts, target: Ok(target) }]);
    let options = |target: &_| Ok(didcall_direct::options(target, store, None));
    let lists = talk.run(check::survey_all(&entrants, &talk.recording, options, None)).unwrap_or_default();
    let lists: Vec<_> = lists.into_iter().map(|list| list.map_err(reworded)).collect();
    let (checkup, asked) = (check::checkup(&entrants), check::asked(&entrants, &lists));
    Ok(Checked { captures: talk.recording.captures(), checkup, asked })
}

#[derive(Template)]
#[template(path = "actions/check.html")]
struct Page<'p> {
    pen: &'p Pen<'p>,
    title: &'p str,
    trail: Html,
    path: &'p str,
    origin: Html,
    can_run: bool,
    outcome: Option<Html>,
}

pub async fn show(visit: Visit, Path(name): Path<String>) -> Response {
    let (app, path) = (Arc::clone(&visit.app), path(&name));
    let attempt = app.actions.checks.shown(&visit, &path);
    let draw = move |pen: &Pen<'_>, board: &Board<'_>| {
        let known = reach::known(&name, board, &app.settings.store);
        let attempt = attempt.filter(|attempt| known.is_ok() || attempt.outcome.is_ok());
        let outcome = attempt.map(|attempt| attempt.html(pen, &path, |checked| checked.html(pen, board, &app, &name)));
        let title = pen.say(&WORDS.text("check-title").with("server", &name));
        let (trail, origin) = (reach::trail(pen, board, &name), reach::origin(pen, &known));
        let page = Page { pen, title: &title, trail, path: &path, origin, can_run: known.is_ok(), outcome };
        Some(View::new(Section::Servers, title.clone(), &page))
    };
    visit.page(draw).await
}

#[derive(Template)]
#[template(path = "actions/checked.html")]
struct Outcome<'o> {
    pen: &'o Pen<'o>,
    report: &'o CheckReport<'o>,
    sign: Sign,
    findings: Vec<Html>,
    fits: Vec<Fit>,
    /// Each tool's name, and the address of its form.
    tools: Vec<(String, String)>,
}

impl Checked {
    fn html(&self, pen: &Pen<'_>, board: &Board<'_>, app: &App, server: &str) -> Html {
        reach::judged(pen, app, &self.captures, |reading, question| {
            let report = &CheckReport::new(reading, question, &self.checkup, self.asked.clone(), false);
            let found = &report.report.verdict.findings;
            let findings = found.iter().map(|finding| views::on_its_own(pen, board, finding)).collect();
            let listed = reading.ledger.listings.last().into_iter().flat_map(|listing| listing.tools.iter());
            let tools = listed.map(|it| (pen.name(&it.name), pen.url(&tool::path(server, &it.name)))).collect();
            let worst = found.iter().filter(|it| it.is_alarm()).map(|it| Sign::of_severity(it.severity)).next();
            let sign = if report.is_complete() { worst.unwrap_or(Sign::GOOD) } else { Sign::BAD };
            Html::of(&Outcome { pen, report, sign, findings, fits: report.fits(), tools })
        })
    }
}
