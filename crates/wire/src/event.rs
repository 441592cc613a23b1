//! What the decoder says about a capture.

use std::sync::Arc;

use didcall_capture::{CaptureId, Ending, Head, Header, Mark};
use jiff::Timestamp;

use crate::{Str, mcp, model};

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub origin: Origin,
    pub kind: Kind,
}

/// Where in a capture something was seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    pub capture: CaptureId,
    /// The record in which it begins.
    pub record: u64,
    /// Tells apart the events that begin in one record, counting from 0. What comes of damage or of the capture's
    /// end has no record, so it takes the last one's number and counts from 2³¹ or more.
    pub nth: u32,
    /// The HTTP exchange, or 0.
    pub exchange: u32,
    /// When it was whole.
    pub at: Timestamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Host,
    Server,
}

/// An exchange yields `HttpRequest`, then its request's events, then `HttpResponse` and its response's events, then
/// `HttpEnded`. That order holds even where the upstream answered before the request was whole.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Opened(Arc<Header>),
    /// A mark of the tap or its child, never one of an exchange.
    Mark(Mark),
    /// The tap is gone and the capture is over. Whatever was half decoded has been given before this.
    Ended,
    /// One line of the server's log, without its line end.
    Log(Str),
    HttpRequest {
        head: Head,
        traffic: Traffic,
    },
    HttpResponse(Head),
    HttpEnded {
        ending: Ending,
        /// When the response last showed life: its head, or any byte of its body, keep-alives included.
        last_heard: Option<Timestamp>,
        /// The start of the decoded body of an error status, or of a body that held no message.
        body: Option<Str>,
        /// Whether an event of the stream had an id, which lets the host resume it.
        resumable: bool,
    },
    /// The URL in a legacy SSE `endpoint` event.
    Endpoint(Str),
    /// One JSON-RPC message. A batch yields one for each member.
    Mcp {
        from: Side,
        message: mcp::Message,
    },
    /// Bytes that stand where a JSON-RPC message belongs.
    Stray(Stray),
    ModelRequest(Arc<model::Request>),
    /// Given when the reply's last event or its exchange's end arrives, whichever is first. Every `ModelRequest`
    /// gets one, unless the capture ends or has a gap before then.
    ModelReply(Box<model::Reply>),
    /// A message that was passed on but not decoded, because it is past a limit or a gap runs through it.
    Skipped {
        from: Side,
        bytes: u64,
    },
}

/// What an HTTP request is for, told from its path, headers and body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Traffic {
    /// A JSON-RPC body, a GET for an event stream, a DELETE of a session, or a preflight for one of those.
    Mcp,
    Model,
    /// Looks like a request to a model, in an API that didcall cannot read.
    UnknownModelApi,
    /// Model lists, token counts, OAuth, health checks and the like.
    Other,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stray {
    pub from: Side,
    pub flaw: Flaw,
    /// The line, event or body.
    pub text: Str,
    /// The message that it holds all the same. No `Mcp` event is given for it, as a strict peer would not see it.
    pub message: Option<Box<mcp::Message>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// Text, or JSON that is no JSON-RPC message.
    NotJsonRpc,
    /// Other text shares a line with a message.
    Glued,
    /// A `Content-Length:` header, as in the Language Server Protocol.
    ContentLengthFraming,
    /// One message spread over several lines.
    Multiline,
    /// A whole message after which no newline came before the stream ended.
    Unterminated,
    /// The stream ended inside a message.
    Torn,
    /// A message with bytes that are not UTF-8. This one alone is also given as an `Mcp` event, with replacement
    /// characters, because JavaScript peers read it that way.
    NotUtf8,
}
