//! From a server's name to a talk with it, and from that talk's captures back to a verdict.

use std::path::Path;

use askama::Template;
use didcall_capture::{CaptureFile, Store};
use didcall_client::Target;
use didcall_direct::{Known, Talk, machine};
use didcall_i18n::Text;
use didcall_report::{Question, Reading};

use super::asking::{refusal, reworded};
use crate::board::Board;
use crate::html::Html;
use crate::live::App;
use crate::pen::Pen;
use crate::place::Place;
use crate::views::server_names;

pub fn known(name: &str, board: &Board<'_>, store: &Store) -> Result<Known, Text> {
    Known::named(name, board.ledger(), store, machine()?).map_err(reworded)
}

/// A store that cannot be written shows afterwards, as traffic that is missing.
pub fn talk(app: &App) -> Result<Talk, Text> {
    Talk::begin(app.settings.store.clone(), |_| {})
}

/// Draws what these captures alone hold.
pub fn judged(
    pen: &Pen<'_>,
    app: &App,
    captures: &[CaptureFile],
    draw: impl FnOnce(&Reading, &Question) -> Html,
) -> Html {
    let question = Question { silenced: app.settings.silenced.clone(), ..Question::default() };
    match didcall_direct::reading(&app.settings.store, captures.to_vec()) {
        Ok(reading) => draw(&reading, &question),
        Err(problem) => refusal(pen, &problem),
    }
}

#[derive(Template)]
#[template(path = "actions/origin.html")]
struct Origin<'o> {
    pen: &'o Pen<'o>,
    address: String,
    /// The config that has it.
    file: Option<&'o Path>,
}

/// Says what would be started or contacted, and on whose word.
pub fn origin(pen: &Pen<'_>, known: &Result<Known, Text>) -> Html {
    known
        .as_ref()
        .map_or_else(|problem| refusal(pen, problem), |known| origin_of(pen, &known.target, known.file.as_deref()))
}

pub fn origin_of(pen: &Pen<'_>, target: &Target, file: Option<&Path>) -> Html {
    Html::of(&Origin { pen, address: pen.name(&target.scrubbed().join(" ")), file })
}

#[derive(Template)]
#[template(path = "actions/trail.html")]
struct Trail<'t> {
    pen: &'t Pen<'t>,
    server: &'t str,
    has_page: bool,
}

/// The links back to the server.
pub fn trail(pen: &Pen<'_>, board: &Board<'_>, name: &str) -> Html {
    Html::of(&Trail { pen, server: name, has_page: server_names(board).contains(&name) })
}
