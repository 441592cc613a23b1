//! `/chat` begins a conversation, and `/calls/{id}/chat` picks a recorded one up just before that call.

use std::sync::Arc;

use askama::Template;
use axum::extract::Path;
use axum::response::Response;
use didcall_chat::{Order, Resumption, Setup, from_call};
use didcall_diagnose::CallId;
use didcall_i18n::Text;
use didcall_report::inert;

use super::WORDS;
use super::conversations::last_message;
use super::model::{self, Pick};
use super::servers::{self, Offer};
use crate::actions::{Input, Stop, attempt, refusal};
use crate::board::Board;
use crate::html::Html;
use crate::live::{App, Visit};
use crate::pen::Pen;
use crate::place::{Place, segment};
use crate::views::{Section, View};

const SYSTEM: &str = "system";
const DESCRIPTION: &str = "description";

type Resumed = (CallId, Resumption);

fn path(call: Option<&Path<String>>) -> String {
    call.map_or_else(|| Place::Chat.path(), |Path(id)| format!("/calls/{}/chat", segment(id)))
}

fn resumed(board: &Board<'_>, id: &str) -> Result<Resumed, Text> {
    let call = board.call_named(id).ok_or_else(|| crate::WORDS.text("not-found"))?;
    Ok((call.id, from_call(board.report, call)?))
}

pub async fn run(visit: Visit, call: Option<Path<String>>, input: Input) -> Response {
    let (path, servers) = (path(call.as_ref()), servers::find(&visit, servers::chosen(&input)).await);
    let resumed = visit.app.desk.look(|board, _| call.map(|id| resumed(board, &id)).transpose()).await.flatten();
    let work = |app: &App, input: &Input| {
        let (resumed, store) = (resumed?, &app.settings.store);
        let mut setup = Setup::new(store.clone(), model::chosen(input, &app.settings.model)?);
        setup.servers = servers::agreed(servers?, input, store)?;
        setup.silenced.clone_from(&app.settings.silenced);
        begin(app, setup, resumed, input)
    };
    attempt::make(visit, |actions| &actions.chats, path, input, work).await
}

/// Returns the conversation's path.
fn begin(app: &App, mut setup: Setup, resumed: Option<Resumed>, input: &Input) -> Result<String, Stop> {
    let typed = |name| input.get(name).filter(|text| !text.trim().is_empty()).map(str::to_owned);
    setup.system = typed(SYSTEM);
    let Some((call, Resumption { system, history, aliases, tool, .. })) = resumed else {
        return Ok(app.conversations.open(setup, None)?.path());
    };
    // A prompt that was left as it was shown means what was recorded, secrets and all.
    if input.get(SYSTEM) == Some(&inert::text(&system)) {
        setup.system = Some(system);
    }
    let descriptions = Vec::from_iter(typed(DESCRIPTION).map(|text| (tool, text)));
    let conversation = app.conversations.open(Setup { history, aliases, descriptions, ..setup }, Some(call))?;
    conversation.order(Order::GoOn);
    Ok(conversation.path())
}

#[derive(Template)]
#[template(path = "chat/begin.html")]
struct Page<'p> {
    pen: &'p Pen<'p>,
    title: &'p str,
    path: &'p str,
    list: Html,
    outcome: Option<Html>,
    /// `None` if the call's conversation cannot be picked up.
    form: Option<Form<'p>>,
}

struct Form<'f> {
    resumed: Option<&'f Resumed>,
    picker: Html,
    offers: Vec<Offer>,
    chosen: Vec<String>,
    system: String,
    description: &'f str,
}

pub async fn show(visit: Visit, call: Option<Path<String>>) -> Response {
    let (app, path) = (Arc::clone(&visit.app), path(call.as_ref()));
    let attempt = app.actions.chats.shown(&visit, &path);
    if let Some(Ok(begun)) = attempt.as_ref().map(|attempt| &attempt.outcome) {
        return visit.redirect(begun);
    }
    let draw = move |pen: &Pen<'_>, board: &Board<'_>| {
        let title = if call.is_some() { pen.word("try-in-chat") } else { pen.chat("new") };
        let resumed = call.map(|id| resumed(board, &id)).transpose();
        let (outcome, form) = match &resumed {
            Ok(resumed) => (
                attempt.as_ref().map(|attempt| attempt.html(pen, &path, |_| Html::default())),
                Some(Form::new(pen, board, &app, resumed.as_ref(), attempt.as_ref().map(|attempt| &attempt.input))),
            ),
            Err(problem) => (Some(refusal(pen, problem)), None),
        };
        let page = Page { pen, title: &title, path: &path, list: app.conversations.list(pen, &path), outcome, form };
        Some(View::new(Section::Chat, title.clone(), &page))
    };
    visit.page(draw).await
}

impl<'f> Form<'f> {
    /// As it was typed, or else as the recorded conversation or the newest one has it.
    fn new(
        pen: &Pen<'_>,
        board: &Board<'_>,
        app: &App,
        resumed: Option<&'f Resumed>,
        typed: Option<&'f Input>,
    ) -> Self {
        let (newest, recorded) = (app.conversations.newest(), resumed.map(|(_, recorded)| recorded));
        let usual = newest.as_ref().map_or_else(|| app.settings.model.clone(), |newest| newest.model());
        let pick = typed.and_then(Pick::typed).unwrap_or_else(|| Pick::of(&usual, recorded));
        let chosen = typed.map(servers::chosen).or_else(|| Some(recorded?.servers.clone()));
        let system = typed.and_then(|typed| typed.get(SYSTEM)).map(str::to_owned);
        Self {
            resumed,
            picker: pick.html(pen, &app.settings.model),
            offers: servers::offers(board, &app.settings.store),
            chosen: chosen.or_else(|| Some(newest?.server_names())).unwrap_or_default(),
            system: system.or_else(|| Some(inert::text(&recorded?.system))).unwrap_or_default(),
            description: typed.and_then(|typed| typed.get(DESCRIPTION)).unwrap_or_default(),
        }
    }

    /// A warning for each server that the recorded conversation had, and that this one cannot have.
    fn lacking(&self) -> Vec<Text> {
        let recorded = self.resumed.iter().flat_map(|(_, recorded)| &recorded.servers);
        let lacking = recorded.filter(|name| self.offers.iter().all(|offer| offer.name != **name));
        lacking.map(|name| WORDS.text("server-lacking").with("server", name)).collect()
    }
}
