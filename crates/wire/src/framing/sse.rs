//! Server-sent events, as section 9.2 of the HTML standard reads them.

use super::{Buffer, Lines, Piece};
use crate::out::Out;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum EventName {
    #[default]
    Message,
    Endpoint,
    Error,
    Other,
}

pub(crate) struct SseEvent {
    pub name: EventName,
    pub data: Piece<'static>,
}

#[derive(Default)]
pub(crate) struct Sse {
    lines: Lines,
    name: EventName,
    data: Buffer,
    id: Option<Vec<u8>>,
    /// The id of the last whole event that had one.
    pub last_id: Option<Vec<u8>>,
    /// How many milliseconds the server wants a client to wait before it reconnects.
    pub retry: Option<u64>,
    /// Whether a whole event had an id.
    pub resumable: bool,
    /// Whether a line was neither a comment nor a known field, as in a body that is no event stream at all.
    pub foreign: bool,
    /// Whether a whole event had data.
    pub had_data: bool,
}

impl Sse {
    /// Takes the next event that has data from `rest`.
    pub fn next(&mut self, rest: &mut &[u8], out: &Out) -> Option<SseEvent> {
        while let Some(line) = self.lines.next_of_any_end(rest, out) {
            if line.size > 0 {
                self.field(&line, out.limit);
                continue;
            }
            if let Some(id) = self.id.take() {
                self.resumable |= !id.is_empty();
                self.last_id = Some(id).filter(|id| !id.is_empty());
            }
            if let Some(event) = self.take_event() {
                self.had_data = true;
                return Some(event);
            }
        }
        None
    }

    /// Takes the event that has begun and lacks its blank line.
    pub fn unfinished(&mut self, out: &Out) -> Option<SseEvent> {
        if let Some(line) = self.lines.unfinished() {
            self.field(&line, out.limit);
        }
        self.id = None;
        self.take_event()
    }

    fn take_event(&mut self) -> Option<SseEvent> {
        let event = SseEvent { name: std::mem::take(&mut self.name), data: self.data.take() };
        (!event.data.is_blank()).then_some(event)
    }

    fn field(&mut self, line: &Piece, limit: u64) {
        let bytes = line.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line.bytes);
        let (name, value) = memchr::memchr(b':', bytes).map_or((bytes, &[][..]), |at| (&bytes[..at], &bytes[at + 1..]));
        let value = value.strip_prefix(b" ").unwrap_or(value);
        match name {
            b"data" => {
                if !self.data.is_empty() {
                    self.data.push(b"\n", line.began, limit);
                }
                self.data.push(value, line.began, limit);
                self.data.add_missing(line.size - line.bytes.len() as u64);
            }
            b"event" => {
                self.name = match value {
                    b"" | b"message" => EventName::Message,
                    b"endpoint" => EventName::Endpoint,
                    b"error" => EventName::Error,
                    _ => EventName::Other,
                }
            }
            b"id" => self.id = Some(value.to_vec()),
            b"retry" => self.retry = str::from_utf8(value).ok().and_then(|it| it.parse().ok()).or(self.retry),
            b"" => {}
            _ => self.foreign = true,
        }
    }
}
