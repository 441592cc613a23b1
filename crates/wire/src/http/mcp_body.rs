//! The body of an MCP server's response: an event stream, or one JSON value.

use didcall_capture::{Ending, Head};

use crate::framing::{Buffer, EventName, Piece, Sse, SseEvent};
use crate::json::{self, Json};
use crate::mcp::{self, Speaker};
use crate::out::{Closer, Out};
use crate::{Flaw, Kind, Side};

pub(super) struct McpBody {
    speaker: Speaker,
    /// Set if the body is an event stream. Otherwise it collects in `whole`.
    stream: Option<Sse>,
    whole: Buffer,
    /// Whether the host looks to this body for an answer. Only then is other JSON a flaw.
    answer_due: bool,
    given_up: bool,
}

impl McpBody {
    pub fn new(answer_due: bool) -> Self {
        Self {
            speaker: Speaker::new(Side::Server),
            stream: None,
            whole: Buffer::default(),
            answer_due,
            given_up: false,
        }
    }

    pub fn begin(&mut self, head: &Head) {
        self.answer_due &= head.status() == 200 && head.carries("application/json");
        self.stream = head.carries("text/event-stream").then(Sse::default);
    }

    pub fn push(&mut self, mut bytes: &[u8], legacy_sse: &mut bool, out: &mut Out) {
        let Some(stream) = &mut self.stream else { return self.whole.push(bytes, out.record, out.limit) };
        while let Some(SseEvent { name, data }) = stream.next(&mut bytes, out) {
            match name {
                EventName::Message => self.speaker.hear(&data, out),
                EventName::Endpoint => {
                    *legacy_sse = true;
                    self.speaker.give(&data, Kind::Endpoint(data.text().substr_using(str::trim)), out);
                }
                // Clients pass over events of other names, which servers use as keep-alives.
                _ if mcp::holds_messages(&data.text()) => self.speaker.strays(&data, Flaw::NotJsonRpc, out),
                _ => {}
            }
            self.speaker.after_gap = false;
        }
    }

    /// An event stream picks up again at its next event.
    pub fn gap(&mut self, out: &mut Out) {
        if let Some(event) = self.stream.as_mut().and_then(|stream| stream.unfinished(out)) {
            self.speaker.skip(&event.data, out);
        }
        self.speaker.after_gap = true;
    }

    /// The encoding is corrupt or past its limit.
    pub fn give_up(&mut self, out: &mut Out) {
        if !std::mem::replace(&mut self.given_up, true) {
            let rest = self.take_rest(out).unwrap_or_default();
            self.speaker.skip(&Piece { began: if rest.size > 0 { rest.began } else { out.record }, ..rest }, out);
        }
    }

    pub fn end(&mut self, ending: Option<&Ending>, out: &mut Out) {
        let closer = match ending {
            None => Closer::Tap,
            Some(Ending::Abandoned) => Closer::Receiver,
            Some(_) => Closer::Sender,
        };
        let Some(rest) = self.take_rest(out) else { return };
        if self.stream.is_some() {
            return self.speaker.leftover(&rest, closer, out);
        }
        if self.speaker.after_gap {
            return self.speaker.skip(&rest, out);
        }
        match self.speaker.messages(&rest, out).filter(|_| self.answer_due) {
            Some(text) if json::is_unfinished(&text) => self.speaker.leftover(&rest, closer, out),
            Some(text) if Json::new(&text).is_object() || text.contains("\"jsonrpc\"") => {
                self.speaker.garbage(&rest, out);
            }
            _ => {}
        }
    }

    fn take_rest(&mut self, out: &Out) -> Option<Piece<'static>> {
        match &mut self.stream {
            Some(stream) => {
                stream.unfinished(out).filter(|event| event.name == EventName::Message).map(|last| last.data)
            }
            None => (!self.whole.is_empty()).then(|| self.whole.take()),
        }
    }

    /// A stream of nothing but keep-alives is in good order, and not worth showing.
    pub fn held_no_message(&self) -> bool {
        !self.speaker.spoke && self.stream.as_ref().is_none_or(|stream| stream.foreign)
    }

    pub fn is_resumable(&self) -> bool {
        self.stream.as_ref().is_some_and(|stream| stream.resumable)
    }
}
