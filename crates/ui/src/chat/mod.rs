//! Conversations with a model in the live page. `didcall-chat` holds each, and this draws it and passes orders on.
//!
//! As with the actions, a request names a provider or a server, and never says how to reach it.

mod begin;
mod conversations;
mod entry;
mod markdown;
mod model;
mod orders;
mod servers;
mod thread;

use std::sync::Arc;

use axum::Router;
use axum::routing::{get, post};
use didcall_i18n::{Catalog, catalog};

pub use self::conversations::Conversations;
use crate::live::App;
use crate::pen::Pen;

static WORDS: Catalog = catalog!("chat");

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/chat", get(begin::show).post(begin::run))
        .route("/calls/{id}/chat", get(begin::show).post(begin::run))
        .route("/chat/{id}", get(thread::show).post(orders::set_up))
        .route("/chat/{id}/news/{edition}", get(thread::news))
        .route("/chat/{id}/orders", post(orders::give))
        .route("/chat/{id}/close", post(orders::close))
}

impl Pen<'_> {
    /// A word of this module's catalogue.
    fn chat(&self, key: &'static str) -> String {
        self.own(&WORDS.text(key))
    }
}

#[test]
fn both_languages_say_the_same() {
    assert_eq!(WORDS.flaws(), [""; 0]);
}
