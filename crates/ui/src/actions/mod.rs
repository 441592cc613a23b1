//! What the live page can do besides showing: check a server, call a tool, replay a call and import a file.
//!
//! Each is a form that is posted and then redirected to its own address, with the number of its [`attempt`]. So a
//! reload never runs anything twice. A request names a server or a call, and never says how to reach it.

mod asking;
pub mod attempt;
mod check;
mod configured;
mod fields;
mod import;
mod reach;
mod replay;
mod tool;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::get;
use didcall_i18n::{Catalog, catalog};

pub use self::asking::{Stop, obtain, refusal};
use self::attempt::Attempts;
pub use self::attempt::Input;
pub use self::configured::configured;
pub use self::import::drop_zone;
pub use self::reach::known;
use crate::live::App;
use crate::pen::Pen;

static WORDS: Catalog = catalog!("actions");

/// The latest attempts of each kind.
#[derive(Default)]
pub struct Actions {
    checks: Attempts<check::Checked>,
    calls: Attempts<tool::Called>,
    replays: Attempts<didcall_replay::Account>,
    imports: Attempts<Vec<import::Taken>>,
    /// Each with the path of the conversation that it began or changed.
    pub chats: Attempts<String>,
}

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/servers/{name}/check", get(check::show).post(check::run))
        .route("/servers/{name}/tools/{tool}", get(tool::show).post(tool::run))
        .route("/calls/{id}/replay", get(replay::show).post(replay::run))
        .route("/import", get(import::show).post(import::run).layer(DefaultBodyLimit::max(import::LARGEST_BYTES)))
}

impl Pen<'_> {
    /// A word of this module's catalogue.
    pub(crate) fn action(&self, key: &'static str) -> String {
        self.own(&WORDS.text(key))
    }
}

#[test]
fn both_languages_say_the_same() {
    assert_eq!(WORDS.flaws(), [""; 0]);
}
