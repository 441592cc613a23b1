//! The MCP wire of a test.

use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::rc::Rc;

use didcall_capture::{Channel, Ending, Exit, Mark, Source};
use serde_json::{Value, json};

use super::{Capture, Stage};

const EVENTS: (&str, &str) = ("content-type", "text/event-stream");
const JSON: (&str, &str) = ("content-type", "application/json");

#[derive(Clone, Copy, PartialEq)]
pub enum Wire {
    Stdio,
    Http,
    Sse,
}

#[derive(Clone)]
pub struct Server(Rc<State>);

pub struct State {
    pub name: String,
    pub capture: Capture,
    pub tools: RefCell<Vec<Value>>,
    wire: Wire,
    instructions: RefCell<String>,
    /// Counts handshakes.
    session: Cell<u32>,
    stream: Cell<u32>,
    next_id: Cell<u32>,
}

/// A request that the server holds.
pub struct Request {
    pub id: Value,
    pub exchange: u32,
    server: Server,
    begun: Cell<bool>,
}

/// A tool whose parameters are all required strings.
pub fn tool(name: &str, description: &str, parameters: &[&str]) -> Value {
    let properties: serde_json::Map<_, _> =
        parameters.iter().map(|name| (name.to_string(), json!({"type": "string"}))).collect();
    json!({"name": name, "description": description, "inputSchema": {"type": "object", "properties": properties, "required": parameters}})
}

impl Stage {
    /// A messaging server behind a tap, not yet connected.
    pub fn server(&self, name: &str, wire: Wire) -> Server {
        self.server_behind(name, wire, if wire == Wire::Stdio { Source::Tap } else { Source::Proxy })
    }

    pub fn server_behind(&self, name: &str, wire: Wire, source: Source) -> Server {
        Server(Rc::new(State {
            name: name.to_owned(),
            capture: self.capture(name, source),
            tools: RefCell::new(vec![
                tool("get_quota", "How many messages may still be sent.", &["account_id"]),
                tool("search_contacts", "Look people up by name.", &["account_id", "query"]),
                tool("send_text", "Send a message to one contact.", &["account_id", "contact_id", "text"]),
            ]),
            wire,
            instructions: RefCell::default(),
            session: Cell::new(0),
            stream: Cell::new(0),
            next_id: Cell::new(1),
        }))
    }
}

impl Deref for Server {
    type Target = State;

    fn deref(&self) -> &State {
        &self.0
    }
}

impl Server {
    pub fn with_tool(self, tool: Value) -> Self {
        self.tools.borrow_mut().retain(|listed| listed["name"] != tool["name"]);
        self.tools.borrow_mut().push(tool);
        self
    }

    pub fn instructing(self, instructions: &str) -> Self {
        self.instructions.replace(instructions.to_owned());
        self
    }

    pub fn connect(self) -> Self {
        self.handshake();
        self.list();
        self
    }

    pub fn hello(&self) -> Request {
        let session = self.session.take();
        if self.wire == Wire::Sse {
            self.open_stream();
            self.capture.data(self.stream.get(), Channel::ToHost, "event: endpoint\ndata: /messages\n\n");
        }
        let params = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "chat", "version": "1"}});
        let hello = self.request("initialize", params);
        self.session.set(session);
        hello
    }

    pub fn open_stream(&self) -> u32 {
        self.stream.set(self.capture.request("GET", "/sse", &[("accept", EVENTS.1)], ""));
        self.capture.response(self.stream.get(), 200, &[EVENTS]);
        self.stream.get()
    }

    pub fn handshake(&self) {
        let hello = self.hello();
        self.welcome(&hello, "2025-06-18");
        self.tell(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
    }

    pub fn welcome(&self, hello: &Request, revision: &str) {
        self.session.set(self.session.get() + 1);
        let info = json!({"name": format!("{}-server", self.name), "version": "1"});
        let instructions = self.instructions.borrow().clone();
        hello.result(json!({"protocolVersion": revision, "capabilities": {"tools": {}}, "serverInfo": info, "instructions": instructions}));
    }

    pub fn list(&self) {
        self.request("tools/list", json!({})).result(json!({"tools": *self.tools.borrow()}));
    }

    pub fn call(&self, name: &str, arguments: &str) -> Request {
        self.request(
            "tools/call",
            json!({"name": name, "arguments": serde_json::from_str::<Value>(arguments).unwrap()}),
        )
    }

    pub fn request(&self, method: &str, params: Value) -> Request {
        let id = json!(self.next_id.replace(self.next_id.get() + 1));
        let exchange = self.post(&json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}));
        Request { id, exchange, server: self.clone(), begun: Cell::new(false) }
    }

    /// A notification or a reply from the host.
    pub fn tell(&self, message: Value) {
        let exchange = self.post(&message);
        if self.wire != Wire::Stdio {
            self.capture.respond(exchange, 202, &[], "");
        }
    }

    /// A message from the server that belongs to no HTTP request.
    pub fn push(&self, message: Value) {
        match self.wire {
            Wire::Stdio => self.print(format!("{message}\n")),
            _ => self.capture.data(self.stream.get(), Channel::ToHost, format!("data: {message}\n\n")),
        }
    }

    pub fn print(&self, bytes: impl AsRef<[u8]>) {
        self.capture.data(0, Channel::ToHost, bytes);
    }

    pub fn log(&self, text: &str) {
        self.capture.data(0, Channel::Log, text);
    }

    pub fn cut_stream(&self) {
        self.capture.mark(self.stream.get(), Mark::Ended(Ending::Cut { error: "connection reset".into() }));
    }

    pub fn exit(&self, code: i32) {
        self.capture.mark(0, Mark::OutputClosed);
        self.capture.mark(0, Mark::Exited(Exit::Code(code)));
        self.capture.close();
    }

    /// The host closes stdin, and the server ends.
    pub fn dismiss(&self) {
        self.capture.mark(0, Mark::InputClosed);
        self.exit(0);
    }

    fn post(&self, message: &Value) -> u32 {
        if self.wire == Wire::Stdio {
            self.capture.data(0, Channel::ToServer, format!("{message}\n"));
            return 0;
        }
        let session = self.session_id();
        let mut headers = vec![JSON, ("accept", "application/json, text/event-stream"), ("authorization", "Bearer t0")];
        headers.extend(session.as_deref().map(|session| ("mcp-session-id", session)));
        self.capture.request(
            "POST",
            if self.wire == Wire::Sse { "/messages" } else { "/mcp" },
            &headers,
            &message.to_string(),
        )
    }

    pub fn session_id(&self) -> Option<String> {
        (self.wire == Wire::Http && self.session.get() > 0).then(|| format!("s{}", self.session.get()))
    }
}

impl Request {
    pub fn text(&self, text: &str) {
        self.result(json!({"content": [{"type": "text", "text": text}]}));
    }

    pub fn fail(&self, text: &str) {
        self.result(json!({"content": [{"type": "text", "text": text}], "isError": true}));
    }

    pub fn result(&self, result: Value) {
        self.answer(json!({"jsonrpc": "2.0", "id": self.id, "result": result}));
    }

    pub fn error(&self, code: i32, message: &str) {
        self.answer(json!({"jsonrpc": "2.0", "id": self.id, "error": {"code": code, "message": message}}));
    }

    pub fn answer(&self, message: Value) {
        self.say(message);
        if self.server.wire == Wire::Http {
            self.end(Ending::Complete);
        }
    }

    /// Any message from the server while it works on this request.
    pub fn say(&self, message: Value) {
        self.begin();
        match self.server.wire {
            Wire::Http => self.server.capture.data(self.exchange, Channel::ToHost, format!("data: {message}\n\n")),
            _ => self.server.push(message),
        }
    }

    pub fn begin(&self) {
        let (capture, session) = (&self.server.capture, self.server.session_id());
        match self.server.wire {
            _ if self.begun.replace(true) => {}
            Wire::Stdio => {}
            Wire::Sse => capture.respond(self.exchange, 202, &[], "Accepted"),
            Wire::Http => {
                let session = session.as_deref().map(|session| ("mcp-session-id", session));
                capture.response(self.exchange, 200, &[EVENTS].into_iter().chain(session).collect::<Vec<_>>());
            }
        }
    }

    /// An HTTP response in place of a reply.
    pub fn refuse(&self, status: u16, headers: &[(&str, &str)], body: &str) {
        self.server.capture.respond(self.exchange, status, headers, body);
    }

    pub fn end(&self, ending: Ending) {
        self.server.capture.mark(self.exchange, Mark::Ended(ending));
    }

    pub fn cancel(&self, reason: &str) {
        let params = json!({"requestId": self.id, "reason": reason});
        self.server.tell(json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": params}));
    }
}
