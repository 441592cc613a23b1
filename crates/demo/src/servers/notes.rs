//! A note-publishing server on legacy SSE, behind a gateway with an idle limit.

use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use didcall_i18n::Lang;
use didcall_serve::http;
use hyper::{Method, StatusCode};
use serde_json::{Value, json};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::time::{sleep, timeout};

use super::{Returned, Sdk, Tool};
use crate::WORDS;
use crate::scene::{Bug, Scene};

pub const NAME: &str = "notes-server";

const TOOLS: [Tool; 3] = [("publish_note", &["title", "body"]), ("list_notes", &[]), ("delete_note", &["note_id"])];

// A tenth or less of the real figures, so that nobody has to wait.
const KEEP_ALIVE_EVERY: Duration = Duration::from_millis(300);
const IDLE_LIMIT: Duration = Duration::from_millis(1500);
const SLOW_UPLOAD: Duration = Duration::from_secs(30);

/// Serves one session: a GET opens its stream, and each POST is a message in it.
pub async fn start(scene: &'static Scene, lang: Lang) -> io::Result<SocketAddr> {
    let session = Arc::new(OnceLock::new());
    http::serve(move |request| {
        let (method, message) = (request.method().clone(), request.into_body());
        let (inbox, messages) = mpsc::unbounded_channel();
        if method == Method::GET && session.set(inbox).is_ok() {
            let (outbox, events) = mpsc::unbounded_channel();
            tokio::spawn(converse(scene, lang, messages, outbox));
            return through_gateway(events);
        }
        let accepted = method == Method::POST && session.get().is_some_and(|inbox| inbox.send(message).is_ok());
        http::empty(if accepted { StatusCode::ACCEPTED } else { StatusCode::NOT_FOUND })
    })
    .await
}

async fn converse(scene: &Scene, lang: Lang, mut messages: UnboundedReceiver<Value>, outbox: UnboundedSender<String>) {
    let instructions = WORDS.text("notes-instructions").render(lang);
    let sdk = Sdk::new(NAME, instructions, &TOOLS, lang);
    let mut event = http::event("endpoint", "/messages?session_id=1");
    while outbox.send(event).is_ok() {
        event = loop {
            let Ok(Some(message)) = timeout(KEEP_ALIVE_EVERY, messages.recv()).await else {
                break ": keep-alive\n\n".to_owned();
            };
            // The bug: while a tool works, nothing sends keep-alives.
            if let Some(reply) = sdk.answer(&message, async |tool, _| run(tool, scene).await).await {
                break http::event("message", reply);
            }
        };
    }
}

async fn run(tool: &str, scene: &Scene) -> Returned {
    if scene.has(Bug::SilentSlowTool) {
        sleep(SLOW_UPLOAD).await;
    }
    Ok(match tool {
        "publish_note" => json!({"status": "published", "note_id": "n-318"}),
        "list_notes" => json!({"notes": []}),
        _ => json!({"status": "deleted"}),
    })
}

/// Passes events on, and drops the connection once none has come for too long.
fn through_gateway(mut events: UnboundedReceiver<String>) -> http::Response {
    let (mut stream, response) = http::event_stream();
    tokio::spawn(async move {
        while let Ok(Some(event)) = timeout(IDLE_LIMIT, events.recv()).await {
            if stream.send_data(event.into()).await.is_err() {
                break;
            }
        }
        stream.abort(io::ErrorKind::TimedOut.into());
    });
    response
}
