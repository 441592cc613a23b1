//! `/import`: takes in the files that were dropped on the page, or chosen.

use std::io::{self, Seek, Write};
use std::path::Path;

use askama::Template;
use axum::extract::Multipart;
use axum::extract::multipart::{Field, MultipartError, MultipartRejection};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::Response;
use didcall_capture::Store;
use didcall_i18n::Text;
use didcall_import::Imported;
use jiff::Timestamp;
use tokio::runtime::Handle;

use super::WORDS;
use super::asking::refusal;
use super::attempt::{self, Input};
use crate::board::Board;
use crate::html::Html;
use crate::live::{App, Visit};
use crate::pen::Pen;
use crate::place::Place;
use crate::views::{Sign, View};

const PATH: &str = "/import";
/// For all the files of one upload.
pub const LARGEST_BYTES: usize = 1 << 30;
const MOST_FILES: usize = 100;

/// A file's name, and what came of it.
pub type Taken = (String, Result<Imported, Text>);

pub async fn run(visit: Visit, headers: HeaderMap, upload: Result<Multipart, MultipartRejection>) -> Response {
    let announced = headers.get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse::<usize>().ok());
    let upload = match upload {
        _ if announced > Some(LARGEST_BYTES) => Err(too_large()),
        upload => upload.map_err(|rejection| WORDS.text("upload-broken").with("error", rejection.body_text())),
    };
    let work = |app: &App, _: &Input| {
        let taken = Handle::current().block_on(take_all(upload?, &app.settings.store));
        app.desk.catch_up();
        if taken.is_empty() { Err(WORDS.text("no-file").into()) } else { Ok(taken) }
    };
    attempt::make(visit, |actions| &actions.imports, PATH.into(), Input::default(), work).await
}

async fn take_all(mut upload: Multipart, store: &Store) -> Vec<Taken> {
    let (mut taken, now) = (Vec::new(), Timestamp::now());
    let problem = loop {
        let field = match upload.next_field().await {
            Ok(Some(_)) if taken.len() == MOST_FILES => break WORDS.text("too-many-files").with("count", MOST_FILES),
            Ok(Some(field)) => field,
            Ok(None) => return taken,
            Err(error) => break broken(&error),
        };
        // The name is only a label, and a log's hint at its server. Nothing is opened by it.
        let Some(name) = field.file_name().filter(|name| !name.is_empty()).map(str::to_owned) else { continue };
        let bytes = match spooled(field, store).await {
            Ok(file) => file,
            Err(problem) => break problem,
        };
        let input = didcall_import::Input { path: Path::new(&name), bytes, modified: now };
        let imported = didcall_import::import(store, input, now);
        taken.push((name, imported));
    };
    taken.push((String::new(), Err(problem)));
    taken
}

/// On disk and whole, so that an upload that breaks off imports nothing. The file has no name, and so never stays.
async fn spooled(mut field: Field<'_>, store: &Store) -> Result<std::fs::File, Text> {
    let unwritable = |error: io::Error| WORDS.text("upload-unwritable").with("error", error.to_string());
    didcall_os::private::create_dir_all(store.root()).map_err(unwritable)?;
    let mut file = tempfile::tempfile_in(store.root()).map_err(unwritable)?;
    while let Some(chunk) = field.chunk().await.map_err(|error| broken(&error))? {
        file.write_all(&chunk).map_err(unwritable)?;
    }
    file.rewind().map(|()| file).map_err(unwritable)
}

fn broken(error: &MultipartError) -> Text {
    match error.status() {
        StatusCode::PAYLOAD_TOO_LARGE => too_large(),
        _ => WORDS.text("upload-broken").with("error", error.body_text()),
    }
}

fn too_large() -> Text {
    WORDS.text("upload-too-large").with("megabytes", LARGEST_BYTES >> 20)
}

#[derive(Template)]
#[template(path = "actions/import.html")]
struct Page<'p> {
    pen: &'p Pen<'p>,
    outcome: Option<Html>,
}

#[derive(Template)]
#[template(path = "actions/imported.html")]
struct Outcome<'o> {
    pen: &'o Pen<'o>,
    taken: &'o [Taken],
}

pub async fn show(visit: Visit) -> Response {
    let attempt = visit.app.actions.imports.shown(&visit, PATH);
    let refused = visit.parameter("too-large").map(|_| too_large());
    let draw = move |pen: &Pen<'_>, _: &Board<'_>| {
        let outcome = attempt.map(|attempt| attempt.html(pen, PATH, |taken| Html::of(&Outcome { pen, taken })));
        let outcome = outcome.or_else(|| refused.map(|problem| refusal(pen, &problem)));
        Some(View { section: None, title: pen.action("import-title"), body: Html::of(&Page { pen, outcome }) })
    };
    visit.page(draw).await
}

#[derive(Template)]
#[template(path = "actions/drop.html")]
struct DropZone<'d> {
    pen: &'d Pen<'d>,
}

/// What covers any page while a file is dragged over it.
pub fn drop_zone(pen: &Pen<'_>) -> Html {
    Html::of(&DropZone { pen })
}
