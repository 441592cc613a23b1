//! JSON objects one after another: a lone body, one object a line, or the items of a growing array.

use super::{Buffer, Piece};
use crate::json::Depth;
use crate::out::Out;

#[derive(Default)]
pub(crate) struct Values {
    pending: Buffer,
    depth: Depth,
}

impl Values {
    /// Takes the next object from `rest`, passing over whatever separates it from the last.
    pub fn next<'a>(&mut self, rest: &mut &'a [u8], out: &Out) -> Option<Piece<'a>> {
        let mut bytes = std::mem::take(rest);
        if self.pending.is_empty() {
            bytes = &bytes[memchr::memchr(b'{', bytes)?..];
        }
        let Some(end) = self.depth.end_in(bytes) else {
            self.pending.push(bytes, out.record, out.limit);
            return None;
        };
        *rest = &bytes[end..];
        Some(self.pending.complete(&bytes[..end], out.record, out.limit))
    }

    pub fn is_inside_a_value(&self) -> bool {
        !self.pending.is_empty()
    }
}
