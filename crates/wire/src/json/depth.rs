//! Finds where a JSON value ends while it arrives in pieces, looking at each byte once.

#[derive(Default)]
pub(crate) struct Depth {
    open: u64,
    in_string: bool,
    escaped: bool,
}

impl Depth {
    /// Returns the offset just past the bracket that closes the outermost value, if `bytes` hold it.
    pub fn end_in(&mut self, bytes: &[u8]) -> Option<usize> {
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            at += 1;
            match byte {
                _ if self.escaped => self.escaped = false,
                b'"' => self.in_string = !self.in_string,
                b'\\' if self.in_string => self.escaped = true,
                _ if self.in_string => at += memchr::memchr2(b'"', b'\\', &bytes[at..])?,
                b'{' | b'[' => self.open += 1,
                b'}' | b']' if self.open > 0 => {
                    self.open -= 1;
                    if self.open == 0 {
                        return Some(at);
                    }
                }
                _ => {}
            }
        }
        None
    }
}
