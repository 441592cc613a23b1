//! Which address gives what.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{Path, Query};
use axum::http::{StatusCode, header};
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};
use didcall_report::inert;
use serde::Deserialize;

use super::visit::Visit;
use super::{App, guard};
use crate::board::Board;
use crate::pen::Pen;
use crate::place::Place;
use crate::views::{self, Filter};
use crate::{actions, chat};

const SCRIPT: &str = concat!(
    include_str!("../../assets/live.js"),
    include_str!("../../assets/keys.js"),
    include_str!("../../assets/actions.js"),
    include_str!("../../assets/chat.js")
);
/// A wait for news ends after this, since what lies between may drop a silent request.
pub const LONGEST_WAIT: Duration = Duration::from_secs(50);

pub fn all(app: Arc<App>) -> Router {
    Router::new()
        .route("/", get(problems))
        .route("/calls", get(calls))
        .route("/calls/{id}", get(call))
        .route("/calls/{id}/conversation", get(conversation))
        .route("/calls/{id}/messages/{number}", get(message))
        .route("/calls/{id}/messages/{number}/whole.txt", get(whole_message))
        .route("/calls/{id}/images/{number}", get(image))
        .route("/turns/{id}", get(turn))
        .route("/evidence/{id}", get(evidence))
        .route("/servers", get(|visit: Visit| visit.page(|pen, board| Some(views::servers(pen, board)))))
        .route("/servers/{name}", get(server))
        .merge(actions::routes())
        .merge(chat::routes())
        .route("/news/{edition}", get(news))
        .route("/app.css", asset("text/css; charset=utf-8", crate::STYLE))
        .route("/app.js", asset("text/javascript; charset=utf-8", SCRIPT))
        .route("/icon.svg", asset("image/svg+xml", include_str!("../../assets/icon.svg")))
        .fallback(|visit: Visit| visit.page(|_, _| None))
        .layer(from_fn_with_state(Arc::clone(&app), guard::check))
        .with_state(app)
}

fn asset(media_type: &'static str, text: &'static str) -> MethodRouter<Arc<App>> {
    get(move || async move { ([(header::CONTENT_TYPE, media_type)], text) })
}

#[derive(Deserialize)]
struct Paging {
    #[serde(default)]
    skip: usize,
}

async fn problems(visit: Visit, Query(Paging { skip }): Query<Paging>) -> Response {
    visit.page(move |pen, board| Some(views::problems(pen, board, skip))).await
}

async fn calls(visit: Visit, Query(filter): Query<Filter>) -> Response {
    visit.page(move |pen, board| Some(views::calls(pen, board, &filter))).await
}

async fn call(visit: Visit, Path(id): Path<String>) -> Response {
    visit.page(move |pen, board| Some(views::call(pen, board, board.call_named(&id)?))).await
}

async fn conversation(visit: Visit, Path(id): Path<String>) -> Response {
    visit.page(move |pen, board| views::conversation(pen, board, board.call_named(&id)?)).await
}

async fn turn(visit: Visit, Path(id): Path<String>) -> Response {
    let draw = move |pen: &Pen<'_>, board: &Board<'_>| {
        let mut turns = board.findings().iter().filter_map(|finding| board.turn_of(finding));
        Some(views::around(
            pen,
            board,
            turns.find(|turn| Place::Turn(turn.origin).path() == format!("/turns/{id}"))?,
            None,
        ))
    };
    visit.page(draw).await
}

async fn message(visit: Visit, Path((id, number)): Path<(String, usize)>) -> Response {
    visit.page(move |pen, board| views::message(pen, board, board.call_named(&id)?, number)).await
}

async fn evidence(visit: Visit, Path(id): Path<String>) -> Response {
    let draw = move |pen: &Pen<'_>, board: &Board<'_>| {
        board.evidence_named(&id).map(|(finding, evidence)| views::evidence(pen, board, finding, evidence))
    };
    visit.page(draw).await
}

async fn server(visit: Visit, Path(name): Path<String>) -> Response {
    visit.page(move |pen, board| views::server(pen, board, &name)).await
}

async fn whole_message(visit: Visit, Path((id, number)): Path<(String, usize)>) -> Result<String, StatusCode> {
    let text = found(&visit, move |board| {
        board.report.moments(board.call_named(&id)?, true).into_iter().nth(number).map(|moment| moment.text)
    });
    let text = text.await?;
    // Masking megabytes on the server's one thread would hold up every other page.
    tokio::task::spawn_blocking(move || inert::text(&text)).await.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
}

async fn image(visit: Visit, Path((id, number)): Path<(String, usize)>) -> Result<impl IntoResponse, StatusCode> {
    let image = found(&visit, move |board| {
        let image = views::images(board.call_named(&id)?).into_iter().nth(number)?;
        Some(([(header::CONTENT_TYPE, image.media_type)], image.bytes()?))
    });
    image.await
}

async fn found<T: Send + 'static>(
    visit: &Visit,
    find: impl FnOnce(&Board<'_>) -> Option<T> + Send + 'static,
) -> Result<T, StatusCode> {
    visit.app.desk.look(|board, _| find(board)).await.ok().flatten().ok_or(StatusCode::NOT_FOUND)
}

/// Answers 200 once there is a newer verdict than the page has, and 204 if it should ask again.
async fn news(visit: Visit, Path(edition): Path<u64>) -> StatusCode {
    let waited = tokio::time::timeout(LONGEST_WAIT, visit.app.desk.news_after(edition)).await;
    if waited.is_ok() { StatusCode::OK } else { StatusCode::NO_CONTENT }
}
