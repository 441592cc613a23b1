//! Finds the URL of an `endpoint` event in a stream of server-sent events, however the stream is cut up.
//!
//! Only that event is held back, from its URL to its end. It is the one message that a tap has to understand: the
//! URL may name the upstream's origin, and it holds the session id.

/// Enough of a line to recognise `event: endpoint`, with a byte order mark and stray spaces.
const LINE_START_BYTES: usize = 32;
/// An event that is longer holds no URL.
const LONGEST_EVENT_BYTES: usize = 64 << 10;

/// The same stretch of a stream for the host and for the capture.
#[derive(Debug, Default, PartialEq)]
pub struct Copies {
    pub forwarded: Vec<u8>,
    pub recorded: Vec<u8>,
}

impl Copies {
    fn pass(&mut self, bytes: &[u8]) {
        self.forwarded.extend(bytes);
        self.recorded.extend(bytes);
    }
}

#[derive(Default)]
pub struct Endpoint {
    line_start: Vec<u8>,
    after_carriage_return: bool,
    /// Whether this event is an `endpoint`, once it has given its name.
    is_endpoint: Option<bool>,
    held: Vec<u8>,
    /// Whether the data of some other event has begun. A legacy stream opens with its `endpoint`.
    pub past_opening: bool,
}

impl Endpoint {
    pub fn push(&mut self, mut bytes: &[u8], change: impl Fn(&[u8]) -> Copies) -> Copies {
        let mut copies = Copies::default();
        while let Some(&byte) = bytes.first() {
            let line_break = matches!(byte, b'\r' | b'\n');
            let length = match self.line_start.len() {
                LINE_START_BYTES if !line_break => memchr::memchr2(b'\r', b'\n', bytes).unwrap_or(bytes.len()),
                _ => 1,
            };
            let step;
            (step, bytes) = bytes.split_at(length);
            if !self.held.is_empty() || !line_break && self.may_begin_url(byte) {
                self.held.extend(step);
            } else {
                self.past_opening |= !line_break && self.begins_data(byte);
                copies.pass(step);
            }
            let ends_line = line_break && !(byte == b'\n' && self.after_carriage_return);
            self.after_carriage_return = byte == b'\r';
            if ends_line && self.line_start.is_empty() {
                self.release(&mut copies, &change);
                self.is_endpoint = None;
            } else if ends_line {
                if let Some(name) = self.field().strip_prefix(b"event:") {
                    self.is_endpoint = Some(name.trim_ascii() == b"endpoint");
                }
                self.line_start.clear();
            } else if !line_break && self.line_start.len() < LINE_START_BYTES {
                self.line_start.push(byte);
            }
            if self.held.len() > LONGEST_EVENT_BYTES {
                copies.pass(&std::mem::take(&mut self.held));
            }
        }
        copies
    }

    /// What was still held back when the stream ended.
    pub fn finish(&mut self, change: impl Fn(&[u8]) -> Copies) -> Copies {
        let mut copies = Copies::default();
        self.release(&mut copies, &change);
        copies
    }

    pub fn holds_nothing(&self) -> bool {
        self.held.is_empty()
    }

    /// An event may give its name after its data. A message then still passes at once, since it opens with a bracket.
    fn may_begin_url(&self, byte: u8) -> bool {
        self.begins_data(byte) && self.is_endpoint.unwrap_or(matches!(byte, b'/' | b'?' | b'h'))
    }

    fn begins_data(&self, byte: u8) -> bool {
        self.field() == b"data: " || self.field() == b"data:" && byte != b' '
    }

    fn field(&self) -> &[u8] {
        self.line_start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.line_start)
    }

    fn release(&mut self, copies: &mut Copies, change: impl Fn(&[u8]) -> Copies) {
        let held = std::mem::take(&mut self.held);
        let (url, rest) = held.split_at(memchr::memchr2(b'\r', b'\n', &held).unwrap_or(held.len()));
        if self.is_endpoint == Some(true) && !url.is_empty() {
            let changed = change(url);
            copies.forwarded.extend(changed.forwarded);
            copies.recorded.extend(changed.recorded);
        } else {
            copies.pass(url);
        }
        copies.pass(rest);
    }
}

#[cfg(test)]
mod tests {
    use super::{Copies, Endpoint};

    fn change(url: &[u8]) -> Copies {
        Copies { forwarded: [b"<", url, b">"].concat(), recorded: b"*".to_vec() }
    }

    #[test]
    fn only_the_url_changes_wherever_the_stream_is_cut() {
        for (before, url, after) in [
            ("event: endpoint\r\ndata: ", "/m?s=1", "\r\n\r\nevent: message\r\ndata: /no\r\n\r\n"),
            ("\u{feff}event:endpoint\ndata:", "m?s=1", "\n\ndata: hello\n\n"),
            (": hi\r\rid: 1\rdata: ", "http://a/a/long/path/that/goes/on/and/on?s=1", "\revent: endpoint\r\r"),
            ("event: endpoint\n\ndata: /no\n\nevent: endpoint\ndata: ", "/cut-short", ""),
        ] {
            let stream = [before, url, after].concat().into_bytes();
            for size in 1..=stream.len() {
                let mut endpoint = Endpoint::default();
                let mut copies: Vec<_> = stream.chunks(size).map(|piece| endpoint.push(piece, change)).collect();
                copies.push(endpoint.finish(change));
                let (forwarded, recorded): (Vec<_>, Vec<_>) =
                    copies.into_iter().map(|copies| (copies.forwarded, copies.recorded)).unzip();
                assert_eq!(forwarded.concat(), format!("{before}<{url}>{after}").as_bytes());
                assert_eq!(recorded.concat(), format!("{before}*{after}").as_bytes());
            }
        }
    }

    #[test]
    fn no_byte_of_another_event_is_held_back() {
        let mut endpoint = Endpoint::default();
        for byte in b": ping\n\ndata: {\"a\":\"data: /\"}\n\nevent: message\ndata: /a\n\ndata: [DONE]\n\n" {
            assert_eq!(endpoint.push(&[*byte], change).forwarded, [*byte]);
        }
    }
}
