//! What a page may ask of its conversation.

use std::sync::Arc;

use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use didcall_chat::{Decision, Order};

use super::conversations::Conversation;
use super::{model, servers};
use crate::actions::{Input, attempt};
use crate::live::{App, Visit};
use crate::place::Place;

/// The page stays as it is, and hears what came of the order as news. A refusal is plain text.
pub async fn give(visit: Visit, Path(id): Path<String>, input: Input) -> Response {
    let given = visit.app.conversations.find(&id).and_then(|conversation| {
        input.unreadable.map_or(Ok(()), Err)?;
        let orders = input.fields.into_iter().filter_map(|(verb, object)| orders(&conversation, &verb, object));
        orders.flatten().for_each(|order| conversation.order(order));
        Ok(())
    });
    match given {
        Ok(()) => StatusCode::NO_CONTENT.into_response(),
        Err(problem) => (StatusCode::BAD_REQUEST, visit.with_pen(|pen| pen.say(&problem))).into_response(),
    }
}

fn orders(conversation: &Conversation, verb: &str, object: String) -> Option<Vec<Order>> {
    Some(vec![match verb {
        "say" if !object.trim().is_empty() => Order::Say(object),
        "once" => Order::Decide(object.parse().ok()?, Decision::Once),
        "always" => Order::Decide(object.parse().ok()?, Decision::Always),
        "deny" => Order::Decide(object.parse().ok()?, Decision::No),
        "stop" => Order::Cancel,
        "on" | "off" => Order::Switch(object, verb == "on"),
        "reconnect" => Order::Reconnect(Some(object)),
        "again" if conversation.resumed.is_some() => return Some(vec![Order::Cancel, Order::Restart, Order::GoOn]),
        _ => return None,
    }])
}

/// Another model or another server. Either may be refused, and a server may need consent.
pub async fn set_up(visit: Visit, Path(id): Path<String>, input: Input) -> Response {
    let conversation = match visit.app.conversations.find(&id) {
        Ok(conversation) => conversation,
        Err(problem) => return visit.failure(StatusCode::NOT_FOUND, &problem),
    };
    let (path, present, mut names) = (conversation.path(), conversation.server_names(), servers::chosen(&input));
    names.retain(|name| !present.contains(name));
    let servers = servers::find(&visit, names).await;
    let work = move |app: &App, input: &Input| {
        let model = model::Pick::typed(input).map(|_| model::chosen(input, &app.settings.model)).transpose()?;
        let added = servers::agreed(servers?, input, &app.settings.store)?.into_iter().map(Order::Add);
        added.chain(model.map(Order::UseModel)).for_each(|order| conversation.order(order));
        Ok(conversation.path())
    };
    attempt::make(visit, |actions| &actions.chats, path, input, work).await
}

pub async fn close(visit: Visit, Path(id): Path<String>) -> Response {
    let app = Arc::clone(&visit.app);
    let _ = tokio::task::spawn_blocking(move || app.conversations.close(&id)).await;
    visit.redirect(&Place::Chat.path())
}
