//! Tells model and MCP traffic from the rest of someone's browsing.
//!
//! A proxy may assume that what crosses it is one or the other. Here any site may have an event stream, JSON-RPC or a
//! list of `messages`, so a peer is kept only once some request proves what it is.

use didcall_capture::{CaptureId, Channel, Entry, Head, Mark, Record};
use didcall_wire::{Decoder, Kind, Traffic};
use jiff::Timestamp;

use crate::pattern;
use crate::rpc::Envelope;

/// The last segments of a path that name a server's endpoints rather than the server.
const ENDPOINTS: &[&str] = &["", "sse", "mcp", "message", "messages"];

/// A model API or an MCP server.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Peer {
    pub origin: String,
    /// For a server, what the paths of its endpoints have in common.
    pub server: Option<String>,
}

impl Peer {
    /// Whom a request may be for.
    pub fn of(origin: String, request: &Head, body: Option<&str>) -> Option<Self> {
        match traffic(request, body) {
            Traffic::Mcp => Some(Self::server(origin, request.path())),
            Traffic::Model | Traffic::UnknownModelApi => {
                let telling = pattern!("/chat/completions|/v1/(messages|responses)|(?i-u:generateContent)|/converse");
                let names_a_model = body.is_some_and(|body| body.contains("\"model\""));
                (names_a_model || telling.is_match(request.path())).then_some(Self { origin, server: None })
            }
            Traffic::Other => None,
        }
    }

    pub fn server(origin: String, mut path: &str) -> Self {
        while let Some((start, _)) = path.rsplit_once('/').filter(|(_, last)| ENDPOINTS.contains(last)) {
            path = start;
        }
        Self { origin, server: Some(path.to_owned()) }
    }

    /// As a proxy would name it, and with its path where it has neighbours.
    pub fn name(&self, has_neighbours: bool) -> String {
        let host = self.origin.split_once("://").map_or("", |(_, host)| host);
        let name = pattern!(r"^(127\.[0-9.]+|\[::1\])").replace(host, "localhost").replace(':', "-");
        let shown = |segment: &&str| !segment.is_empty() && !segment.starts_with(didcall_capture::secrets::HIDDEN);
        match &self.server {
            Some(path) if has_neighbours => format!("{name}-{}", path.rsplit('/').find(shown).unwrap_or("mcp")),
            _ => name,
        }
    }
}

/// Whether only an MCP client would have sent this.
pub fn proves_mcp(request: &Head, messages: &[Envelope<'_>], answered: bool) -> bool {
    let asked = request.header("access-control-request-headers").unwrap_or_default();
    let path = request.path().trim_end_matches('/');
    messages.iter().any(Envelope::is_mcp)
        || request.headers().any(|(name, _)| name.starts_with("mcp-"))
        || asked.contains("mcp-")
        || path.ends_with("/mcp")
        || path.ends_with("/sse") && !answered
}

/// Asks the decoder, so that a new model API needs no change here.
fn traffic(request: &Head, body: Option<&str>) -> Traffic {
    let mut entries = vec![Entry::Request(request.clone())];
    if let Some(body) = body {
        entries.extend([Entry::Data(Channel::ToServer, body.as_bytes()), Entry::Mark(Mark::RequestEnded)]);
    }
    let (mut decoder, mut found) = (Decoder::default(), Traffic::Other);
    let mut sink = |event: didcall_wire::Event| {
        if let Kind::HttpRequest { traffic, .. } = event.kind {
            found = traffic;
        }
    };
    for (number, entry) in (1..).zip(entries) {
        decoder.record(CaptureId(0), Record { number, at: Timestamp::UNIX_EPOCH, exchange: 1, entry }, &mut sink);
    }
    decoder.end(CaptureId(0), &mut sink);
    found
}
