//! `/chat/{id}`: one conversation, and its news.

use std::sync::Arc;
use std::time::Duration;

use askama::Template;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::{self, IntoResponse, Response};
use didcall_chat::{Entry, ServerState, ServerStatus};

use super::conversations::Conversation;
use super::entry;
use super::model::Pick;
use super::servers::{Offer, offers};
use crate::board::Board;
use crate::html::Html;
use crate::live::{App, LONGEST_WAIT, Visit};
use crate::pen::Pen;
use crate::place::Place;
use crate::views::{Section, Sign, View};

/// Changes are gathered for this long, so that a fast stream is not drawn once for each of its pieces.
const GATHERING: Duration = Duration::from_millis(40);

#[derive(Template)]
#[template(path = "chat/thread.html")]
struct Thread<'t> {
    pen: &'t Pen<'t>,
    conversation: &'t Conversation,
    path: String,
    title: String,
    model: String,
    edition: u64,
    length: usize,
    /// Each with its index.
    entries: Vec<(usize, Html)>,
    /// The key of the word for what is under way.
    doing: Option<&'static str>,
    servers: Vec<ServerStatus>,
    list: Html,
    /// The rest is not live, and so is left out of news.
    outcome: Html,
    picker: Html,
    offers: Vec<Offer>,
}

impl<'t> Thread<'t> {
    /// With the entries that changed since an edition, or with all. `None` if the conversation is closed.
    fn new(pen: &'t Pen<'t>, app: &App, conversation: &'t Conversation, since: Option<u64>) -> Option<Self> {
        // Taken first, so that what changes meanwhile is sent again rather than never.
        let changes = conversation.changes.borrow().clone();
        let is_wanted = |(index, _): &(usize, Entry)| since.is_none_or(|since| changes.touched(*index, since));
        let transcript = conversation.read(Clone::clone)?;
        let is_asking = transcript.entries.iter().any(|it| matches!(it, Entry::Call(call) if call.awaiting_approval));
        let (path, length) = (conversation.path(), transcript.entries.len());
        let entries = transcript.entries.into_iter().enumerate().filter(is_wanted);
        Some(Self {
            pen,
            conversation,
            title: conversation.title(pen),
            model: pen.name(&transcript.model),
            edition: changes.edition,
            length,
            entries: entries.map(|(index, it)| (index, entry::html(pen, &it))).collect(),
            doing: transcript.busy.then_some(if is_asking { "asking" } else { "working" }),
            servers: transcript.servers,
            list: app.conversations.list(pen, &path),
            path,
            outcome: Html::default(),
            picker: Html::default(),
            offers: Vec::new(),
        })
    }

    fn view(&self) -> View {
        View::new(Section::Chat, self.title.clone(), self)
    }

    fn url(&self, rest: &str) -> String {
        self.pen.url(&format!("{}/{rest}", self.path))
    }
}

fn sign(server: &ServerStatus) -> Sign {
    match server.state {
        ServerState::Ready => Sign::GOOD,
        ServerState::Connecting | ServerState::Retrying { .. } => Sign::WAITING,
        ServerState::Down(_) => Sign::BAD,
        ServerState::Off => Sign::NEUTRAL,
    }
}

fn is_on(server: &ServerStatus) -> bool {
    !matches!(server.state, ServerState::Off)
}

pub async fn show(visit: Visit, Path(id): Path<String>) -> Response {
    let app = Arc::clone(&visit.app);
    let conversation = match app.conversations.find(&id) {
        Ok(conversation) => conversation,
        Err(problem) => return visit.failure(StatusCode::NOT_FOUND, &problem),
    };
    let attempt = app.actions.chats.shown(&visit, &conversation.path());
    if let Some(Ok(path)) = attempt.as_ref().map(|attempt| &attempt.outcome) {
        return visit.redirect(path);
    }
    let draw = move |pen: &Pen<'_>, board: &Board<'_>| {
        let mut thread = Thread::new(pen, &app, &conversation, None)?;
        let pick = attempt.as_ref().and_then(|attempt| Pick::typed(&attempt.input));
        thread.picker = pick.unwrap_or_else(|| Pick::of(&conversation.model(), None)).html(pen, &app.settings.model);
        thread.outcome = attempt.map(|it| it.html(pen, &thread.path, |_| Html::default())).unwrap_or_default();
        thread.offers = offers(board, &app.settings.store);
        thread.offers.retain(|offer| thread.servers.iter().all(|server| server.name != offer.name));
        Some(thread.view())
    };
    visit.page(draw).await
}

/// Answers 200 with what has changed, 204 if the page should ask again, and 205 if the conversation is closed.
pub async fn news(visit: Visit, Path((id, seen)): Path<(String, u64)>) -> Response {
    let app = Arc::clone(&visit.app);
    if let Ok(conversation) = app.conversations.find(&id) {
        let mut changes = conversation.changes.subscribe();
        if tokio::time::timeout(LONGEST_WAIT, changes.wait_for(|changes| changes.edition != seen)).await.is_err() {
            return StatusCode::NO_CONTENT.into_response();
        }
        tokio::time::sleep(GATHERING).await;
    }
    let Ok(conversation) = app.conversations.find(&id) else { return StatusCode::RESET_CONTENT.into_response() };
    let is_busy = conversation.read(|transcript| transcript.busy).unwrap_or_default();
    let draw = move |pen: &Pen<'_>| Thread::new(pen, &app, &conversation, Some(seen)).map(|thread| thread.view());
    // The frame counts the store's problems. That is worth a wait once a turn is over, but not while it streams.
    if !is_busy {
        visit.app.desk.catch_up();
        return visit.page(move |pen, _| draw(pen)).await;
    }
    let drawn = tokio::task::spawn_blocking(move || visit.with_pen(draw)).await.ok().flatten();
    drawn.map(|view| response::Html(view.body.into_string())).ok_or(StatusCode::NOT_FOUND).into_response()
}
