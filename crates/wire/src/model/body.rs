//! The body of a model's HTTP response: whole or streamed, whichever it turns out to be.

use didcall_capture::{Ending, Head};

use super::conversation::Memory;
use super::draft::rejection;
use super::{Stop, Turn};
use crate::Str;
use crate::framing::{EventName, Piece, Sse, SseEvent, Values};
use crate::json::Json;
use crate::out::{Out, Spots};

pub(crate) struct ReplyBody {
    /// Until the reply has been given.
    turn: Option<Turn>,
    status: Option<u16>,
    declared_stream: bool,
    /// Told from the first byte, because providers mislabel their bodies both ways.
    framing: Option<Framing>,
    recognized: bool,
}

enum Framing {
    Events(Sse),
    Values(Values),
}

impl ReplyBody {
    pub fn new(turn: Turn) -> Self {
        Self { turn: Some(turn), status: None, declared_stream: false, framing: None, recognized: false }
    }

    pub fn begin(&mut self, head: &Head) {
        self.status = Some(head.status());
        self.declared_stream = head.carries("text/event-stream") || head.carries("application/x-ndjson");
    }

    pub fn push(&mut self, mut bytes: &[u8], memory: &mut Memory, out: &mut Out) {
        let is_error = self.error_status().is_some();
        let Some(turn) = self.turn.as_mut().filter(|_| !bytes.is_empty()) else { return };
        turn.begin(|| Spots::default().next(out.record), out.at);
        if self.framing.is_none() && !is_error {
            // Some providers send blank lines while they queue a request. The rest of these is a byte order mark.
            bytes = &bytes[bytes.iter().take_while(|byte| b" \t\r\n\xef\xbb\xbf".contains(byte)).count()..];
            self.framing = bytes.first().map(|first| match first {
                b'{' | b'[' => Framing::Values(Values::default()),
                _ => Framing::Events(Sse::default()),
            });
        }
        while self.turn.is_some() {
            let event = match &mut self.framing {
                Some(Framing::Events(sse)) => sse.next(&mut bytes, out).map(|SseEvent { name, data }| (name, data)),
                Some(Framing::Values(values)) => values.next(&mut bytes, out).map(|data| (EventName::Message, data)),
                None => None,
            };
            let Some((name, data)) = event else { return };
            self.event(name, &data, memory, out);
        }
    }

    fn event(&mut self, name: EventName, data: &Piece, memory: &mut Memory, out: &mut Out) {
        let Some(turn) = &mut self.turn else { return };
        let text = data.text();
        let last = if !data.is_whole() {
            turn.overrule(Stop::Unreadable { body: text });
            true
        } else if name == EventName::Error {
            turn.overrule(rejection(200, text));
            true
        } else if text.trim() == "[DONE]" {
            turn.is_recognized()
        } else {
            turn.take(&text, out.limit)
        };
        self.recognized = turn.is_recognized();
        if last {
            self.finish(Stop::Finished, memory, out);
        }
    }

    pub fn gap(&mut self, out: &mut Out) {
        if let Some(turn) = self.turn.take() {
            turn.skip(out);
        }
    }

    /// The encoding is corrupt or past its limit.
    pub fn give_up(&mut self, excerpt: Str, memory: &mut Memory, out: &mut Out) {
        let stop = match self.error_status() {
            Some(status) => rejection(status, excerpt),
            None => Stop::Unreadable { body: excerpt },
        };
        self.finish(stop, memory, out);
    }

    /// There is no `ending` where the recording stopped first.
    pub fn end(&mut self, ending: Option<&Ending>, excerpt: &[u8], memory: &mut Memory, out: &mut Out) {
        if let Some(Framing::Events(sse)) = &mut self.framing
            && let Some(SseEvent { name, data }) = sse.unfinished(out)
            && (Json::new(&data.text()).is_valid() || data.bytes.trim_ascii() == b"[DONE]")
        {
            self.event(name, &data, memory, out);
        }
        let Some(turn) = &self.turn else { return };
        let excerpt = || Str::from(String::from_utf8_lossy(excerpt));
        let stop = match (ending, self.error_status()) {
            (_, Some(status)) => rejection(status, excerpt()),
            (None, _) if !turn.has_stopped() => return self.gap(out),
            (Some(Ending::Unreachable { error }), _) => Stop::Unreachable { error: error.into() },
            (Some(Ending::Abandoned), _) => Stop::Abandoned,
            (Some(Ending::Complete), _) if !self.could_be_a_reply() => Stop::Unreadable { body: excerpt() },
            _ => Stop::Cut,
        };
        self.finish(stop, memory, out);
    }

    pub(super) fn so_far(&self) -> (&str, &str) {
        self.turn.as_ref().map(Turn::so_far).unwrap_or_default()
    }

    pub fn held_no_message(&self) -> bool {
        !self.could_be_a_reply()
    }

    fn could_be_a_reply(&self) -> bool {
        self.recognized
            || match &self.framing {
                Some(Framing::Values(values)) => values.is_inside_a_value(),
                Some(Framing::Events(sse)) => self.declared_stream && !sse.foreign && !sse.had_data,
                None => self.declared_stream,
            }
    }

    fn error_status(&self) -> Option<u16> {
        self.status.filter(|status| !(200..300).contains(status))
    }

    fn finish(&mut self, otherwise: Stop, memory: &mut Memory, out: &mut Out) {
        if let Some(turn) = self.turn.take() {
            turn.finish(otherwise, memory, out);
        }
    }
}
