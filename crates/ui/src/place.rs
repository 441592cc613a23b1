//! The views, and their addresses.

use didcall_diagnose::{CallId, Evidence};
use didcall_wire::Origin;
use url::form_urlencoded::byte_serialize;

#[derive(Clone, Copy)]
pub enum Place<'a> {
    Problems,
    Calls,
    Call(CallId),
    Conversation(CallId),
    /// The conversation up to a request to a model, by the place of that.
    Turn(Origin),
    /// The bytes behind one of a call's messages, counted in time order.
    Message(CallId, usize),
    Evidence(&'a Evidence),
    Servers,
    Server(&'a str),
    Chat,
}

impl Place<'_> {
    pub fn path(self) -> String {
        match self {
            Self::Problems => "/".into(),
            Self::Calls => "/calls".into(),
            Self::Call(call) => format!("/calls/{call}"),
            Self::Conversation(call) => format!("/calls/{call}/conversation"),
            Self::Turn(Origin { capture, record, nth, .. }) => format!("/turns/{capture}-{record}-{nth}"),
            Self::Message(call, number) => format!("/calls/{call}/messages/{number}"),
            Self::Evidence(evidence) => format!("/evidence/{}", evidence_id(evidence)),
            Self::Servers => "/servers".into(),
            Self::Server(name) => format!("/servers/{}", segment(name)),
            Self::Chat => "/chat".into(),
        }
    }

    /// Its id in a file that holds every view.
    pub fn anchor(self) -> String {
        match self {
            Self::Problems => "problems".into(),
            _ => self.path()[1..].replace('%', "~"),
        }
    }
}

/// Follows from its place in the capture, so that a link outlasts the verdict that it was made from.
pub fn evidence_id(Evidence { origin, kind, .. }: &Evidence) -> String {
    format!("{}-{}-{}-{kind}", origin.capture, origin.record, origin.nth)
}

/// Any name as one segment of a path.
pub fn segment(name: &str) -> String {
    byte_serialize(name.as_bytes()).collect::<String>().replace('+', "%20")
}
