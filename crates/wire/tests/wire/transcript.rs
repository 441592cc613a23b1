//! Writes down traffic as a tap would record it, and tells its events in a few words each.

use std::collections::HashSet;
use std::io::Write;
use std::sync::Arc;

use didcall_capture::{CaptureId, Channel, Ending, Entry, Head, Loss, Mark, Record, Scrubber};
use didcall_wire::mcp::{Body, Message};
use didcall_wire::model::{Content, Reply, Request};
use didcall_wire::{Decoder, Event, Kind};
use flate2::Compression;
use flate2::write::{DeflateEncoder, GzEncoder, ZlibEncoder};
use jiff::Timestamp;
use serde_json::Value;

pub const JSON: (&str, &str) = ("Content-Type", "application/json");
pub const EVENTS: (&str, &str) = ("Content-Type", "text/event-stream");
pub const PING: &str = r#"{"jsonrpc":"2.0","id":1,"method":"ping"}"#;
pub const PONG: &str = r#"{"jsonrpc":"2.0","id":1,"result":{"said":"你好"}}"#;
pub const ENCODINGS: [&str; 5] = ["gzip", "deflate", "Deflate", "br", "zstd"];

#[derive(Clone, Debug)]
pub enum Line {
    Data(Channel, Vec<u8>),
    Other(Entry<'static>),
}

#[derive(Clone, Debug, Default)]
pub struct Transcript {
    pub lines: Vec<(u32, Line)>,
    exchange: u32,
    limit: Option<u64>,
}

pub fn tap() -> Transcript {
    Transcript::default()
}

/// A model request that has been sent whole.
pub fn ask(path: &str, body: Value) -> Transcript {
    tap().post(path, body.to_string())
}

impl Transcript {
    pub fn limit(self, bytes: u64) -> Self {
        Self { limit: Some(bytes), ..self }
    }

    fn add(mut self, line: Line) -> Self {
        self.lines.push((self.exchange, line));
        self
    }

    pub fn host(self, bytes: impl AsRef<[u8]>) -> Self {
        self.add(Line::Data(Channel::ToServer, bytes.as_ref().into()))
    }

    pub fn server(self, bytes: impl AsRef<[u8]>) -> Self {
        self.add(Line::Data(Channel::ToHost, bytes.as_ref().into()))
    }

    pub fn log(self, bytes: impl AsRef<[u8]>) -> Self {
        self.add(Line::Data(Channel::Log, bytes.as_ref().into()))
    }

    pub fn mark(self, mark: Mark) -> Self {
        self.add(Line::Other(Entry::Mark(mark)))
    }

    pub fn gap(mut self) -> Self {
        self.lines.push((0, Line::Other(Entry::Mark(Mark::Lost(Loss::Damaged { offset: 0, bytes: 9 })))));
        self
    }

    /// Begins the next exchange.
    pub fn request(mut self, method: &str, target: &str, headers: &[(&str, &str)]) -> Self {
        self.exchange += 1;
        let head =
            Scrubber::default().request(method, target, headers.iter().map(|(name, value)| (*name, value.as_bytes())));
        self.add(Line::Other(Entry::Request(head)))
    }

    pub fn post(self, target: &str, body: impl AsRef<[u8]>) -> Self {
        self.request("POST", target, &[JSON]).host(body).mark(Mark::RequestEnded)
    }

    pub fn response(self, status: u16, headers: &[(&str, &str)]) -> Self {
        let head: Head =
            Scrubber::default().response(status, headers.iter().map(|(name, value)| (*name, value.as_bytes())));
        self.add(Line::Other(Entry::Response(head)))
    }

    /// The head of an event stream, and an event for each value.
    pub fn stream(self, events: impl IntoIterator<Item = Value>) -> Self {
        events
            .into_iter()
            .fold(self.response(200, &[EVENTS]), |so_far, event| so_far.server(format!("data: {event}\n\n")))
    }

    pub fn answer(self, status: u16, body: Value) -> Self {
        self.response(status, &[JSON]).server(body.to_string()).complete()
    }

    pub fn complete(self) -> Self {
        self.mark(Mark::Ended(Ending::Complete))
    }

    pub fn cut(self) -> Self {
        self.mark(Mark::Ended(Ending::Cut { error: "reset".into() }))
    }

    pub fn abandon(self) -> Self {
        self.mark(Mark::Ended(Ending::Abandoned))
    }

    /// Record `n` is stamped `n` seconds after the epoch. The closing `Ended` is checked and left out.
    pub fn events(&self) -> Vec<Event> {
        let mut decoder = self.limit.map_or_else(Decoder::default, Decoder::with_limit);
        let mut events = Vec::new();
        for (number, (exchange, line)) in (1..).zip(&self.lines) {
            let entry = match line {
                Line::Data(channel, bytes) => Entry::Data(*channel, bytes),
                Line::Other(entry) => entry.clone(),
            };
            let record =
                Record { number, at: Timestamp::from_second(number as i64).unwrap(), exchange: *exchange, entry };
            decoder.record(CaptureId(1), record, &mut |event| events.push(event));
        }
        decoder.end(CaptureId(1), &mut |event| events.push(event));
        let origins: HashSet<_> = events.iter().map(|event| (event.origin.record, event.origin.nth)).collect();
        assert_eq!(origins.len(), events.len(), "two events share an origin: {events:#?}");
        assert_eq!(events.pop().unwrap().kind, Kind::Ended);
        events
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        self.events().into_iter().map(|event| event.kind)
    }

    pub fn told(&self) -> Vec<String> {
        self.kinds().map(tell).collect()
    }

    pub fn requests(&self) -> Vec<Arc<Request>> {
        self.kinds()
            .filter_map(|kind| if let Kind::ModelRequest(request) = kind { Some(request) } else { None })
            .collect()
    }

    pub fn replies(&self) -> Vec<Reply> {
        self.kinds().filter_map(|kind| if let Kind::ModelReply(reply) = kind { Some(*reply) } else { None }).collect()
    }

    pub fn reply(&self) -> Reply {
        let [reply] = self.replies().try_into().expect("exactly one reply");
        reply
    }
}

fn tell(kind: Kind) -> String {
    match kind {
        Kind::Mcp { from, message } => format!("{from:?} {}", tell_message(&message)),
        Kind::Stray(stray) => {
            let held = stray.message.map_or(stray.text.to_string(), |message| tell_message(&message));
            format!("{:?} {:?}: {held}", stray.from, stray.flaw)
        }
        Kind::Skipped { from, .. } => format!("{from:?} skipped"),
        Kind::Log(line) => format!("log {line}"),
        Kind::Endpoint(url) => format!("endpoint {url}"),
        Kind::HttpRequest { head, traffic } => format!("{} {traffic:?}", head.method()),
        Kind::HttpResponse(head) => head.status().to_string(),
        Kind::HttpEnded { body: Some(body), .. } => format!("end: {body}"),
        Kind::HttpEnded { resumable: true, .. } => "end, resumable".into(),
        Kind::HttpEnded { .. } => "end".into(),
        Kind::ModelRequest(request) => request.api.into(),
        Kind::ModelReply(reply) => format!("reply {:?}", reply.stop),
        Kind::Mark(Mark::Lost(_)) => "gap".into(),
        Kind::Mark(mark) => format!("{mark:?}"),
        other => format!("{other:?}"),
    }
}

fn tell_message(message: &Message) -> String {
    match &message.body {
        Body::Request { id, method, .. } => format!("{method} {}", id.0),
        Body::Notification { method, .. } => method.to_string(),
        Body::Result { id, .. } => format!("result {}", id.0),
        Body::Error { id, error } => format!("error {} {}", id.0, error.code),
    }
}

pub fn history(request: &Request) -> Vec<String> {
    let flag = |set: bool, word: &str| if set { format!(" [{word}]") } else { String::new() };
    let tell = |content: &Content| match content {
        Content::User { text, media } => format!("user {text}{}", flag(*media > 0, "media")),
        Content::Assistant { text } => format!("assistant {text}"),
        Content::Call { id, name, arguments, reasoning } => {
            format!("call {id}:{name} {arguments}{}", flag(*reasoning, "reasoned"))
        }
        Content::Result(result) => {
            let flags =
                flag(result.media > 0, "media") + &flag(result.is_error, "error") + &flag(result.interim, "interim");
            format!("result {}:{} {}{flags}", result.call_id, result.name, result.text)
        }
        Content::Other => "other".into(),
    };
    request.history.iter().map(|item| tell(&item.content)).collect()
}

pub fn tools(request: &Request) -> Vec<&str> {
    request.tools.iter().map(|tool| tool.name.as_str()).collect()
}

pub fn calls(reply: &Reply) -> Vec<String> {
    reply.calls.iter().map(|call| format!("{}:{} {}", call.id, call.name, call.arguments)).collect()
}

/// `Deflate` stands for the form that has no zlib header.
pub fn compress(encoding: &str, plain: &[u8]) -> Vec<u8> {
    fn fill<W: Write>(mut encoder: W, plain: &[u8]) -> W {
        encoder.write_all(plain).unwrap();
        encoder
    }
    match encoding {
        "gzip" => fill(GzEncoder::new(Vec::new(), Compression::fast()), plain).finish().unwrap(),
        "deflate" => fill(ZlibEncoder::new(Vec::new(), Compression::fast()), plain).finish().unwrap(),
        "Deflate" => fill(DeflateEncoder::new(Vec::new(), Compression::fast()), plain).finish().unwrap(),
        "zstd" => zstd::encode_all(plain, 1).unwrap(),
        // One uncompressed meta-block and an empty last one (RFC 7932, section 9.2).
        "br" => [&(((plain.len() as u32 - 1) << 4) | (1 << 20)).to_le_bytes()[..3], plain, &[3]].concat(),
        _ => unreachable!(),
    }
}
