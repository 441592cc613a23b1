//! `/servers/{name}/tools/{tool}`: a form made from the tool's schema, and what the tool answered.

use std::sync::Arc;

use askama::Template;
use axum::extract::Path;
use axum::response::Response;
use didcall_capture::CaptureFile;
use didcall_diagnose::Outcome;
use didcall_direct::{Arguments, Known, call};
use didcall_i18n::Text;
use didcall_report::Report;
use didcall_wire::json;
use didcall_wire::mcp::Tool;
use serde_json::Value;

use super::asking::{self, Stop, reworded};
use super::attempt::{self, Attempt, Input};
use super::fields::{self, Control, Field, REST};
use super::{WORDS, check, reach};
use crate::board::Board;
use crate::code::Code;
use crate::html::Html;
use crate::live::{App, Visit};
use crate::pen::Pen;
use crate::place::{Place, segment};
use crate::views::{self, Section, Sign, View};

pub struct Called {
    captures: Vec<CaptureFile>,
    /// Why there is no result.
    failure: Option<Text>,
}

pub fn path(server: &str, tool: &str) -> String {
    format!("{}/tools/{}", Place::Server(server).path(), segment(tool))
}

/// As the server last listed it. An import, which anyone may have written, counts only if nothing else has the tool.
fn listed<'b>(board: &Board<'b>, server: &str, tool: &str) -> Option<&'b Tool> {
    let ledger = board.ledger();
    let namesakes = ledger.servers.iter().filter(|it| it.name == server);
    let listings =
        namesakes.filter_map(|it| ledger.listings.pick(&it.listings).rfind(|list| list.tool(tool).is_some()));
    listings
        .max_by_key(|listing| (ledger.tap_at(listing.origin).header.import.is_none(), listing.origin.at))?
        .tool(tool)
}

fn schema(tool: Option<&Tool>) -> Value {
    tool.and_then(|tool| json::parse(tool.input_schema.as_ref()?).ok()).unwrap_or_default()
}

pub async fn run(visit: Visit, Path((server, tool)): Path<(String, String)>, input: Input) -> Response {
    let (path, store, name) = (path(&server, &tool), visit.app.settings.store.clone(), tool.clone());
    let find = move |board: &Board<'_>, _| {
        reach::known(&server, board, &store).map(|known| (known, schema(listed(board, &server, &name))))
    };
    let found = visit.app.desk.look(find).await.flatten();
    let work = move |app: &App, input: &Input| {
        let (known, schema) = found?;
        let exact = fields::read(&fields::of(&schema), input).map_err(Stop::Invalid)?;
        send(known, &tool, &Arguments { exact, ..Arguments::default() }, app, input)
    };
    attempt::make(visit, |actions| &actions.calls, path, input, work).await
}

fn send(known: Known, tool: &str, arguments: &Arguments, app: &App, input: &Input) -> Result<Called, Stop> {
    asking::obtain(Vec::from_iter(known.consent), input, &app.settings.store)?;
    let (talk, options) = (reach::talk(app)?, didcall_direct::options(&known.target, &app.settings.store, None));
    let sent =
        talk.in_session(&known.target, options, async |session| call::tool(session, tool, arguments, false).await);
    let failure = match sent {
        Some(Ok(Err(unsent))) => return Err(unsent.into()),
        Some(Err(error)) => Some(reworded(error.text())),
        _ => None,
    };
    Ok(Called { captures: talk.recording.captures(), failure })
}

#[derive(Template)]
#[template(path = "actions/tool.html")]
struct Page<'p> {
    pen: &'p Pen<'p>,
    title: &'p str,
    trail: Html,
    path: &'p str,
    check_path: String,
    origin: Html,
    can_run: bool,
    tool: Option<&'p Tool>,
    fields: Vec<Field<'p>>,
    attempt: Option<&'p Attempt<Called>>,
    outcome: Option<Html>,
}

impl Page<'_> {
    fn typed(&self, field: &str) -> &str {
        self.attempt.and_then(|attempt| attempt.input.get(field)).unwrap_or_default()
    }

    fn fault(&self, field: &str) -> Option<String> {
        self.attempt?.fault_of(field).map(|fault| self.pen.say(fault))
    }

    fn prose(&self, text: &str) -> String {
        self.pen.veil.content(text.trim()).unwrap_or_default()
    }

    /// A string without its quotes.
    fn choice(&self, json: &str) -> String {
        self.pen.name(serde_json::from_str::<String>(json).ok().filter(|it| !it.is_empty()).as_deref().unwrap_or(json))
    }

    /// Its types and its default.
    fn about(&self, field: &Field<'_>) -> String {
        let default = field.shape.own.get("default").map(|default| format!(" = {default}"));
        self.pen.name(&(field.shape.types().join(" | ") + &default.unwrap_or_default()))
    }
}

pub async fn show(visit: Visit, Path((server, name)): Path<(String, String)>) -> Response {
    let (app, path) = (Arc::clone(&visit.app), path(&server, &name));
    let attempt = app.actions.calls.shown(&visit, &path);
    let draw = move |pen: &Pen<'_>, board: &Board<'_>| {
        let (known, tool) = (reach::known(&server, board, &app.settings.store), listed(board, &server, &name));
        let attempt = attempt.as_deref().filter(|attempt| known.is_ok() || attempt.outcome.is_ok());
        let (schema, title) = (schema(tool), pen.say(&WORDS.text("tool-title").with("tool", &name)));
        let page = Page {
            pen,
            title: &title,
            trail: reach::trail(pen, board, &server),
            path: &path,
            check_path: check::path(&server),
            origin: reach::origin(pen, &known),
            can_run: known.is_ok(),
            tool,
            fields: fields::of(&schema),
            attempt,
            outcome: attempt.map(|attempt| attempt.html(pen, &path, |called| called.html(pen, board, &app))),
        };
        Some(View::new(Section::Servers, title.clone(), &page))
    };
    visit.page(draw).await
}

#[derive(Template)]
#[template(path = "actions/called.html")]
struct Answer<'a> {
    pen: &'a Pen<'a>,
    sign: Sign,
    headline: Text,
    result: Option<Html>,
    findings: Vec<Html>,
    call: Option<String>,
}

impl Called {
    fn html(&self, pen: &Pen<'_>, board: &Board<'_>, app: &App) -> Html {
        reach::judged(pen, app, &self.captures, |reading, question| {
            let verdict = Report::new(reading, question).verdict;
            let call = verdict.calls.last();
            let worked = self.failure.is_none() && call.is_some_and(|call| call.standing.outcome == Outcome::Ok);
            let key = if call.is_none() {
                "unrecorded"
            } else if worked {
                "tool-worked"
            } else {
                "tool-failed"
            };
            let alarms = verdict.findings.iter().filter(|finding| finding.is_alarm());
            Html::of(&Answer {
                pen,
                sign: Sign::of_success(worked),
                headline: self.failure.clone().unwrap_or_else(|| WORDS.text(key)),
                result: call.and_then(|call| call.answer()).map(|answer| Code::of(pen, &answer.text()).html(pen)),
                findings: alarms.map(|finding| views::on_its_own(pen, board, finding)).collect(),
                call: call.and_then(|call| pen.call_href(call.id)),
            })
        })
    }
}
