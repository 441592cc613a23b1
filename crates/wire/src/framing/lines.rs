//! Lines, without their ends.

use super::{Buffer, Piece};
use crate::out::Out;

#[derive(Default)]
pub(crate) struct Lines {
    pending: Buffer,
    after_cr: bool,
}

impl Lines {
    /// Takes the next line that ends in LF or CRLF from `rest`, or else keeps all of `rest` for later.
    pub fn next<'a>(&mut self, rest: &mut &'a [u8], out: &Out) -> Option<Piece<'a>> {
        let mut line = self.cut(memchr::memchr(b'\n', rest), rest, out)?;
        if line.is_whole() && line.bytes.ends_with(b"\r") {
            line.size -= 1;
            line.bytes.to_mut().pop();
        }
        Some(line)
    }

    /// The same where a lone CR ends a line too, as in an event stream.
    pub fn next_of_any_end<'a>(&mut self, rest: &mut &'a [u8], out: &Out) -> Option<Piece<'a>> {
        if !rest.is_empty() && std::mem::take(&mut self.after_cr) {
            *rest = rest.strip_prefix(b"\n").unwrap_or(rest);
        }
        let end = memchr::memchr2(b'\n', b'\r', rest);
        self.after_cr |= end.is_some_and(|end| rest[end] == b'\r');
        self.cut(end, rest, out)
    }

    /// Takes the line that has begun and not ended.
    pub fn unfinished(&mut self) -> Option<Piece<'static>> {
        (!self.pending.is_empty()).then(|| self.pending.take())
    }

    fn cut<'a>(&mut self, end: Option<usize>, rest: &mut &'a [u8], out: &Out) -> Option<Piece<'a>> {
        let bytes = std::mem::take(rest);
        let Some(end) = end else {
            self.pending.push(bytes, out.record, out.limit);
            return None;
        };
        *rest = &bytes[end + 1..];
        Some(self.pending.complete(&bytes[..end], out.record, out.limit))
    }
}
