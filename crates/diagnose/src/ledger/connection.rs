//! One host's dealings with one server: a stdio process, an HTTP session, or a legacy SSE stream.

use didcall_wire::mcp::{Client, Id, Welcome};
use didcall_wire::{Origin, Str, Stray};
use foldhash::HashMap;
use jiff::Timestamp;

use super::{Exchange, Key, Ledger, Listing, Request, Seen, Server, Tap};
use crate::Evidence;

pub struct Connection {
    pub key: Key<Connection>,
    pub tap: Key<Tap>,
    pub server: Key<Server>,
    pub transport: Transport,
    pub opened: Origin,
    pub client: Client,
    pub user_agent: Option<String>,
    /// The result of `initialize` or `server/discover`.
    pub welcome: Option<Seen<Welcome>>,
    /// The host's `notifications/initialized`.
    pub initialized: Option<Origin>,
    /// When a request last got a result.
    pub last_success: Option<Timestamp>,
    /// The fingerprint of the session id that the server gave.
    pub session: Option<String>,
    /// The GET that carries a legacy server's messages, and the URL that it announced.
    pub stream: Option<Key<Exchange>>,
    pub endpoint: Option<Seen<Str>>,
    pub requests: Vec<Key<Request>>,
    pub exchanges: Vec<Key<Exchange>>,
    pub listings: Vec<Key<Listing>>,
    /// Each `notifications/tools/list_changed`.
    pub list_changes: Vec<Seen<Str>>,
    pub asks: Vec<Ask>,
    pub strays: Vec<Seen<Stray>>,
    pub(super) unanswered: HashMap<Id, Key<Request>>,
    pub(super) progress_tokens: HashMap<Id, Key<Request>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transport {
    Stdio,
    StreamableHttp,
    LegacySse,
}

impl Transport {
    pub fn name(self) -> &'static str {
        match self {
            Self::Stdio => "stdio",
            Self::StreamableHttp => "streamable-http",
            Self::LegacySse => "legacy-sse",
        }
    }
}

/// A request from the server to the host.
pub struct Ask {
    pub origin: Origin,
    pub id: Id,
    pub method: Str,
    pub raw: Str,
    pub answer: Option<Seen<Str>>,
}

impl Ledger {
    pub(super) fn open_connection(&mut self, tap: Key<Tap>, opened: Origin, transport: Transport) -> Key<Connection> {
        let server = self.taps[tap].server;
        let key = self.connections.add(|key| Connection {
            key,
            tap,
            server,
            transport,
            opened,
            client: Client::default(),
            user_agent: None,
            welcome: None,
            initialized: None,
            last_success: None,
            session: None,
            stream: None,
            endpoint: None,
            requests: Vec::new(),
            exchanges: Vec::new(),
            listings: Vec::new(),
            list_changes: Vec::new(),
            asks: Vec::new(),
            strays: Vec::new(),
            unanswered: HashMap::default(),
            progress_tokens: HashMap::default(),
        });
        self.taps[tap].connections.push(key);
        self.servers[server].connections.push(key);
        key
    }

    /// Where the far side ended the connection, if it did.
    pub fn lost(&self, connection: &Connection) -> Option<Origin> {
        let stream_end = connection.stream.and_then(|stream| self.exchanges[stream].ended_by_server());
        self.taps[connection.tap].died().or(stream_end.map(|end| end.origin))
    }
}

impl Connection {
    /// The revision that the server agreed to, or else the one that the host speaks.
    pub fn revision(&self) -> Option<&str> {
        match self.welcome.as_ref().map(|welcome| &welcome.revisions[..]) {
            Some([agreed]) => Some(agreed),
            _ => self.client.revision.as_deref(),
        }
    }

    /// Whether nothing tells the two hosts apart.
    pub fn has_same_host(&self, other: &Self) -> bool {
        match (&self.client.info, &other.client.info) {
            (Some(one), Some(other)) => one.name == other.name,
            _ => self.user_agent == other.user_agent,
        }
    }
}

impl Seen<Stray> {
    pub(crate) fn evidence(&self) -> Evidence {
        let kind = if self.from == didcall_wire::Side::Server { "server-output" } else { "host-output" };
        Evidence::new(self.origin, kind, self.text.clone())
    }
}
