//! The model APIs that didcall reads. To add one, write a module with an [`Api`] and name it in the registry.

use super::Request;
use super::conversation::Conversation;
use super::draft::Draft;
use crate::Str;
use crate::json::{Json, Object};

macro_rules! registry {
    ($($api:ident,)*) => {
        $(mod $api;)*
        static APIS: &[&Api] = &[$(&$api::API),*];
    };
}

registry! {
    chat,
    responses,
    anthropic,
    gemini,
    ollama,
}

pub(super) struct Api {
    /// For people.
    pub name: &'static str,
    /// Whether a POST to this path, which has no trailing slash, asks for a reply.
    pub serves: fn(path: &str) -> bool,
    /// Whether a request's body has this API's shape.
    pub fits: fn(&Object) -> bool,
    pub read_request: fn(&mut Conversation, body: &Object, path: &str),
    pub assembler: fn(&Request) -> Box<dyn Assembler>,
}

/// Puts one reply together. A whole reply is a single event, and events come without their framing.
pub(super) trait Assembler: Send {
    fn take(&mut self, event: Json, draft: &mut Draft) -> Flow;

    /// Adds what it still holds to the draft, whether or not the reply was complete.
    fn finish(self: Box<Self>, _draft: &mut Draft) {}
}

#[derive(PartialEq, Eq)]
pub(super) enum Flow {
    /// The event is none of this API's, and was ignored.
    Foreign,
    More,
    Done,
}

/// The API of a request's body and that of its path. Some hosts post one API's body to another's path.
#[derive(Clone, Copy)]
pub(crate) struct Route {
    pub(super) asked: &'static Api,
    addressed: &'static Api,
}

impl Route {
    pub fn find(path: &str, body: &Object) -> Option<Self> {
        let addressed = at_path(path)?;
        if (addressed.fits)(body) {
            return Some(Self { asked: addressed, addressed });
        }
        let asked = APIS.iter().copied().find(|api| (api.fits)(body)).unwrap_or(addressed);
        body.get("model").is_string().then_some(Self { asked, addressed })
    }

    pub fn of_path(path: &str) -> Option<Self> {
        at_path(path).map(|api| Self { asked: api, addressed: api })
    }

    pub(super) fn answerers(self) -> impl Iterator<Item = &'static Api> {
        std::iter::once(self.asked).chain((self.addressed.name != self.asked.name).then_some(self.addressed))
    }
}

fn at_path(path: &str) -> Option<&'static Api> {
    APIS.iter().copied().find(|api| (api.serves)(path.trim_end_matches('/')))
}

/// The model in a path such as `/v1/models/NAME:verb`.
fn model_in_path(path: &str) -> Str {
    let last = path.rsplit_once("/models/").and_then(|(_, last)| last.rsplit_once(':'));
    last.map_or("", |(model, _)| model).into()
}
