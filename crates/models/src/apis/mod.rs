//! How each API is asked. Its replies are read in `didcall_wire`.

mod anthropic;
mod chat;
mod gemini;
mod ollama;
mod responses;

use didcall_capture::Scrubber;
use didcall_client::http::header::CONTENT_TYPE;
use didcall_client::http::{HeaderMap, Url};
use didcall_wire::model::Answer;
use serde_json::Value;

use crate::Tool;
use crate::history::Turn;

pub(crate) static APIS: [&Api; 5] = [&chat::API, &responses::API, &anthropic::API, &gemini::API, &ollama::API];

pub(crate) struct Api {
    pub id: &'static str,
    /// Whose limits hold for it, as an id of [`didcall_diagnose::fit::CONSUMERS`].
    pub maker: &'static str,
    /// Where a model is asked, and where the models are listed.
    pub path: fn(model: &str) -> String,
    pub models: &'static str,
    /// What people leave at the end of a base URL although the paths begin with it.
    pub surplus: &'static [&'static str],
    /// The header for the key, and what stands before the key in it.
    pub key_header: (&'static str, &'static str),
    pub headers: &'static [(&'static str, &'static str)],
    /// Whether it refuses any call id with more than letters, digits, `_` and `-`.
    pub plain_ids: bool,
    pub images: &'static [&'static str],
    pub body: fn(&Asking) -> Value,
}

/// A prompt that is fit to send.
pub(crate) struct Asking<'a> {
    pub model: &'a str,
    pub system: Option<&'a str>,
    pub tools: &'a [Tool],
    pub turns: &'a [Turn<'a>],
    pub demands_reasoning: bool,
}

impl Api {
    pub fn base_of(&self, mut url: Url) -> Url {
        let path = url.path().trim_end_matches('/');
        let path = self.surplus.iter().find_map(|end| path.strip_suffix(end)).unwrap_or(path).to_owned();
        url.set_path(&path);
        url
    }

    /// A reader for the body of a response.
    pub fn answer(&self, status: u16, headers: &HeaderMap) -> Answer {
        let media_type = headers.get(CONTENT_TYPE).map(|value| ("content-type", value.as_bytes()));
        let (target, head) = ((self.path)("any"), Scrubber::default().response(status, media_type));
        Answer::new(target.split('?').next().unwrap_or_default(), &head).expect("every API here has a decoder")
    }
}

impl Asking<'_> {
    /// `None` without tools, since providers refuse an empty list.
    fn tools(&self, write: fn(&Tool) -> Value) -> Option<Vec<Value>> {
        (!self.tools.is_empty()).then(|| self.tools.iter().map(write).collect())
    }
}

/// The object without its null members.
fn present(mut object: Value) -> Value {
    if let Value::Object(members) = &mut object {
        members.retain(|_, value| !value.is_null());
    }
    object
}

/// `own` with the other members of the piece that the provider gave.
fn over(piece: Option<&Value>, own: Value) -> Value {
    let Value::Object(own) = own else { return own };
    let mut members = piece.and_then(Value::as_object).cloned().unwrap_or_default();
    members.extend(own);
    members.into()
}
