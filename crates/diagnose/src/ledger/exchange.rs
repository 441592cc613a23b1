//! One HTTP request to an MCP server, and its response.

use didcall_capture::{Ending, Head};
use didcall_wire::Str;
use jiff::Timestamp;

use super::{Connection, Key, Request, Seen};
use crate::Evidence;

pub struct Exchange {
    pub key: Key<Exchange>,
    pub connection: Key<Connection>,
    pub purpose: Purpose,
    pub request: Seen<Head>,
    pub response: Option<Seen<Head>>,
    pub end: Option<Seen<End>>,
    /// The JSON-RPC requests in its body.
    pub carries: Vec<Key<Request>>,
    /// How many messages the server sent in it.
    pub messages: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Post,
    /// A GET that comes before any handshake, as in legacy SSE.
    OpenStream,
    /// A GET within a Streamable HTTP connection. Servers may refuse it.
    Listen,
    /// A GET with `Last-Event-ID`.
    Resume,
    Preflight,
    /// The DELETE of a session. Servers may refuse it.
    Goodbye,
}

pub struct End {
    pub ending: Ending,
    pub last_heard: Option<Timestamp>,
    /// The start of an error's body, or of one that held no message.
    pub body: Option<Str>,
    pub resumable: bool,
}

impl Exchange {
    pub fn status(&self) -> Option<u16> {
        self.response.as_ref().map(|response| response.status())
    }

    pub fn response_header(&self, name: &str) -> Option<&str> {
        self.response.as_ref()?.header(name)
    }

    pub fn body(&self) -> &str {
        self.end.as_ref().and_then(|end| end.body.as_deref()).unwrap_or_default()
    }

    pub fn is_event_stream(&self) -> bool {
        self.response.as_ref().is_some_and(|response| response.carries("text/event-stream"))
    }

    /// Why no connection could be made.
    pub fn unreachable(&self) -> Option<&str> {
        match &self.end.as_ref()?.ending {
            Ending::Unreachable { error } => Some(error),
            _ => None,
        }
    }

    /// The end, if the far side brought it about, politely or not.
    pub fn ended_by_server(&self) -> Option<&Seen<End>> {
        self.end.as_ref().filter(|end| matches!(end.ending, Ending::Complete | Ending::Cut { .. }))
    }

    pub fn abandoned(&self) -> Option<&Seen<End>> {
        self.end.as_ref().filter(|end| end.ending == Ending::Abandoned)
    }

    pub(crate) fn request_evidence(&self) -> Evidence {
        Evidence::new(self.request.origin, "http-request", self.request.as_str())
    }

    /// The response's head and body, or else how the exchange ended without one.
    pub(crate) fn response_evidence(&self) -> Option<Evidence> {
        let Some(response) = &self.response else { return self.end_evidence() };
        let telling = ["content-type", "location", "www-authenticate", "allow", "server", "retry-after"];
        let headers =
            response.headers().filter(|(name, _)| telling.contains(name) || name.starts_with("access-control"));
        let headers: String = headers.map(|(name, value)| format!("\n{name}: {value}")).collect();
        let text = format!("HTTP {}{headers}\n{}", response.status(), self.body());
        Some(Evidence::new(response.origin, "http-response", text.trim_end()))
    }

    pub(crate) fn end_evidence(&self) -> Option<Evidence> {
        let end = self.end.as_ref()?;
        let (kind, detail) = match &end.ending {
            Ending::Complete => ("stream-ended", ""),
            Ending::Abandoned => ("host-hung-up", ""),
            Ending::Cut { error } => ("stream-cut", error.as_str()),
            Ending::Unreachable { error } => ("unreachable", error.as_str()),
        };
        let line = format!("{} {}", self.request.method(), self.request.path());
        Some(Evidence::new(end.origin, kind, if detail.is_empty() { line } else { format!("{line}: {detail}") }))
    }
}
