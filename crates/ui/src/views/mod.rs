//! The views. Each is a function that gathers what its template shows.

mod call;
mod calls;
mod conversation;
mod finding;
mod problems;
mod raw;
mod server;
mod servers;
mod sign;

use askama::Template;
use didcall_i18n::Text;

pub use self::call::{call, images};
pub use self::calls::{Filter, calls};
pub use self::conversation::{around, conversation};
pub use self::finding::on_its_own;
pub use self::problems::problems;
pub use self::raw::{evidence, message};
pub use self::server::server;
pub use self::servers::{server_names, servers};
pub use self::sign::{Sign, strip};
use crate::WORDS;
use crate::html::Html;
use crate::pen::Pen;
use crate::place::Place;

/// What stands inside a page's frame.
pub struct View {
    pub section: Option<Section>,
    pub title: String,
    pub body: Html,
}

/// An entry of the navigation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Problems,
    Calls,
    Servers,
    Chat,
}

impl View {
    pub fn new(section: Section, title: String, body: &impl Template) -> Self {
        Self { section: Some(section), title, body: Html::of(body) }
    }
}

impl Section {
    pub const IN_FILE: [Self; 3] = [Self::Problems, Self::Calls, Self::Servers];
    pub const ALL: [Self; 4] = [Self::Problems, Self::Calls, Self::Servers, Self::Chat];

    pub fn key(self) -> &'static str {
        match self {
            Self::Problems => "problems",
            Self::Calls => "calls",
            Self::Servers => "servers",
            Self::Chat => "chat",
        }
    }

    pub fn place(self) -> Place<'static> {
        match self {
            Self::Problems => Place::Problems,
            Self::Calls => Place::Calls,
            Self::Servers => Place::Servers,
            Self::Chat => Place::Chat,
        }
    }
}

#[derive(Template)]
#[template(path = "failure.html")]
struct Failure<'f> {
    pen: &'f Pen<'f>,
    problem: &'f str,
}

pub fn failure(pen: &Pen<'_>, problem: &Text) -> View {
    let problem = pen.say(problem);
    View { section: None, body: Html::of(&Failure { pen, problem: &problem }), title: problem }
}

pub fn missing(pen: &Pen<'_>) -> View {
    failure(pen, &WORDS.text("not-found"))
}
