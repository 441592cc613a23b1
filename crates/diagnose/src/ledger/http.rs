//! Sorts HTTP exchanges into connections, which HTTP itself does not have.

use didcall_capture::{CaptureId, Head};
use didcall_wire::{Origin, Str, Traffic};
use foldhash::HashMap;

use super::{Connection, End, Exchange, Key, Ledger, Purpose, Seen, Tap, Transport};

#[derive(Default)]
pub(super) struct Routes {
    open: HashMap<(CaptureId, u32), Key<Exchange>>,
    connections: HashMap<(Key<Tap>, Handle), Key<Connection>>,
}

/// What ties a request to its connection.
#[derive(PartialEq, Eq, Hash)]
enum Handle {
    Session(String),
    /// The query of a legacy endpoint, which holds its session, or its last path segment if it has no query.
    Endpoint(String),
    /// With neither, the best guess is the latest connection of the same user agent.
    Agent(String),
}

impl Handle {
    fn endpoint(url: &str) -> Self {
        let tail = url.split_once('?').or_else(|| url.trim_end_matches('/').rsplit_once('/'));
        Self::Endpoint(tail.map_or(url, |(_, tail)| tail).to_owned())
    }

    fn agent(request: &Head) -> Self {
        Self::Agent(request.header("user-agent").unwrap_or_default().to_owned())
    }
}

fn is_part_of_a_sign_in(path: &str) -> bool {
    ["/.well-known/oauth-", "/.well-known/openid-"].iter().any(|part| path.contains(part))
        || ["/register", "/authorize"].iter().any(|end| path.ends_with(end))
}

impl Ledger {
    pub(super) fn http_request(&mut self, tap: Key<Tap>, request: Seen<Head>, traffic: Traffic) {
        match traffic {
            Traffic::Mcp => {}
            Traffic::UnknownModelApi => return self.taps[tap].unknown_api.push(request),
            Traffic::Other if is_part_of_a_sign_in(request.path()) => {
                return self.taps[tap].signing_in = Some(request.at());
            }
            Traffic::Model => {
                let traceparent = request.header("traceparent");
                return self.threads.traceparent = traceparent.map(|it| Seen::new(request.origin, it.into()));
            }
            Traffic::Other => return,
        }
        let known = self.known_connection(tap, &request);
        let greeted = known.is_some_and(|key| {
            let connection = &self.connections[key];
            connection.transport == Transport::StreamableHttp && connection.last_success.is_some()
        });
        let purpose = match request.method() {
            "OPTIONS" => Purpose::Preflight,
            "DELETE" => Purpose::Goodbye,
            "GET" if request.header("mcp-session-id").is_none() && !greeted => Purpose::OpenStream,
            "GET" if request.header("last-event-id").is_some() => Purpose::Resume,
            "GET" => Purpose::Listen,
            _ => Purpose::Post,
        };
        let connection = match known {
            _ if purpose == Purpose::OpenStream => self.open_http_connection(tap, &request, Transport::LegacySse),
            Some(connection) => connection,
            None => self.open_http_connection(tap, &request, Transport::StreamableHttp),
        };
        let place = (request.origin.capture, request.origin.exchange);
        let exchange = self.exchanges.add(|key| Exchange {
            key,
            connection,
            purpose,
            request,
            response: None,
            end: None,
            carries: Vec::new(),
            messages: 0,
        });
        self.connections[connection].exchanges.push(exchange);
        self.routes.open.insert(place, exchange);
    }

    pub(super) fn http_response(&mut self, response: Seen<Head>) {
        let Some(exchange) = self.exchange_at(response.origin) else { return };
        let connection = &mut self.connections[self.exchanges[exchange].connection];
        // Some servers put a fresh session id on their refusals too.
        if let Some(session) = response.header("mcp-session-id").filter(|_| response.status() < 300)
            && connection.session.as_deref() != Some(session)
        {
            connection.session = Some(session.to_owned());
            self.routes.connections.insert((connection.tap, Handle::Session(session.to_owned())), connection.key);
        }
        self.exchanges[exchange].response = Some(response);
    }

    pub(super) fn http_ended(&mut self, end: Seen<End>) {
        if let Some(exchange) = self.routes.open.remove(&(end.origin.capture, end.origin.exchange)) {
            self.exchanges[exchange].end = Some(end);
        }
    }

    pub(super) fn endpoint(&mut self, url: Seen<Str>) {
        let Some(exchange) = self.exchange_at(url.origin) else { return };
        if self.exchanges[exchange].purpose != Purpose::OpenStream {
            self.exchanges[exchange].purpose = Purpose::OpenStream;
            self.begin_afresh(exchange, Transport::LegacySse);
        }
        let connection = &mut self.connections[self.exchanges[exchange].connection];
        self.routes.connections.insert((connection.tap, Handle::endpoint(&url)), connection.key);
        (connection.stream, connection.endpoint) = (Some(exchange), Some(url));
    }

    pub(super) fn exchange_at(&self, origin: Origin) -> Option<Key<Exchange>> {
        self.routes.open.get(&(origin.capture, origin.exchange)).copied()
    }

    /// Moves an exchange to a connection of its own, once its content has shown that it opens one.
    pub(super) fn begin_afresh(&mut self, exchange: Key<Exchange>, transport: Transport) {
        let old = &mut self.connections[self.exchanges[exchange].connection];
        if let Some(place) = old.exchanges.iter().rposition(|&key| key == exchange) {
            old.exchanges.remove(place);
        }
        let tap = old.tap;
        let connection = self.open_http_connection(tap, &self.exchanges[exchange].request.clone(), transport);
        self.connections[connection].exchanges.push(exchange);
        self.exchanges[exchange].connection = connection;
    }

    fn known_connection(&self, tap: Key<Tap>, request: &Head) -> Option<Key<Connection>> {
        let find = |handle| self.routes.connections.get(&(tap, handle)).copied();
        match request.header("mcp-session-id") {
            Some(session) => find(Handle::Session(session.to_owned())),
            None => find(Handle::endpoint(request.target())).or_else(|| find(Handle::agent(request))),
        }
    }

    fn open_http_connection(&mut self, tap: Key<Tap>, request: &Seen<Head>, transport: Transport) -> Key<Connection> {
        let key = self.open_connection(tap, request.origin, transport);
        self.connections[key].user_agent = request.header("user-agent").map(str::to_owned);
        if transport == Transport::StreamableHttp {
            let session = request.header("mcp-session-id").map(|session| Handle::Session(session.to_owned()));
            self.routes.connections.insert((tap, session.unwrap_or_else(|| Handle::agent(request))), key);
        }
        key
    }
}
