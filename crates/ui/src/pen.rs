//! What every view writes with: the words, the links, and the only way for captured text to reach a page.

use std::time::Duration;

use didcall_diagnose::CallId;
use didcall_i18n::{Lang, Text};
use didcall_report::{Screen, Veil, term};
use jiff::Timestamp;

use crate::WORDS;
use crate::place::Place;

pub struct Pen<'p> {
    pub screen: Screen,
    pub veil: &'p Veil,
    pub medium: Medium<'p>,
}

#[derive(Clone, Copy)]
pub enum Medium<'p> {
    /// Every link carries these parameters: the token, and the language if one was chosen.
    Live { query: &'p str },
    /// Only these calls have views of their own.
    File { detailed: &'p [CallId] },
}

impl Pen<'_> {
    pub fn lang(&self) -> Lang {
        self.screen.lang
    }

    pub fn is_live(&self) -> bool {
        matches!(self.medium, Medium::Live { .. })
    }

    /// How many bytes of one text are shown. A file has no link to the rest, so it shows more.
    pub fn room(&self) -> usize {
        if self.is_live() { 24 << 10 } else { 256 << 10 }
    }

    pub fn say(&self, text: &Text) -> String {
        self.veil.say(text, self.lang())
    }

    pub fn word(&self, key: &'static str) -> String {
        self.own(&WORDS.text(key))
    }

    pub fn count(&self, key: &'static str, count: usize) -> String {
        self.own(&WORDS.text(key).with("count", count))
    }

    /// A message whose values are the page's own, or have been through this pen already.
    pub fn own(&self, text: &Text) -> String {
        text.render(self.lang())
    }

    /// The word for a checkpoint, an outcome or the like.
    pub fn term(&self, name: &'static str) -> String {
        self.own(&term(name))
    }

    /// The name of a tool, a server, a model or a host.
    pub fn name(&self, name: &str) -> String {
        self.veil.name(name)
    }

    /// A file is read on another day and in another zone, so it gives both.
    pub fn time(&self, at: Timestamp) -> String {
        if self.is_live() { self.screen.time(at) } else { at.strftime("%F %T UTC").to_string() }
    }

    pub fn duration(&self, duration: Duration) -> String {
        self.own(&WORDS.text("duration").with("time", duration))
    }

    pub fn href(&self, place: Place<'_>) -> String {
        match self.medium {
            Medium::Live { .. } => self.url(&place.path()),
            Medium::File { .. } => format!("#{}", place.anchor()),
        }
    }

    /// `None` where a file has left the call's view out.
    pub fn call_href(&self, call: CallId) -> Option<String> {
        let left_out = matches!(self.medium, Medium::File { detailed } if !detailed.contains(&call));
        (!left_out).then(|| self.href(Place::Call(call)))
    }

    /// A link to something that only the live page has.
    pub fn live_url(&self, path: &str) -> Option<String> {
        self.is_live().then(|| self.url(path))
    }

    /// `path` may have a query of its own.
    pub fn url(&self, path: &str) -> String {
        format!("{path}{}{}", if path.contains('?') { '&' } else { '?' }, self.query())
    }

    /// What a form that is sent by GET must repeat.
    pub fn hidden_fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.query().split('&').filter_map(|pair| pair.split_once('='))
    }

    fn query(&self) -> &str {
        if let Medium::Live { query } = self.medium { query } else { "" }
    }
}
