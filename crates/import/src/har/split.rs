//! Cuts a HAR file into its entries, holding one at a time.

use std::io::BufRead;

use crate::{Failure, WORDS};

/// Past this size, an entry's largest part reads as `null`. A download must not cost its size in memory.
const ENTRY_BYTES: usize = 32 << 20;
const DEEPEST: usize = 10_000;
/// An entry lies inside the file's object, `log` and `entries`.
const ENTRY_DEPTH: usize = 3;

/// Gives each entry's JSON with its line, and tells whether the list of entries came to its end.
pub fn entries(
    mut text: impl BufRead,
    mut visit: impl FnMut(&[u8], usize) -> Result<(), Failure>,
) -> Result<bool, Failure> {
    let mut splitter = Splitter { line: 1, ..Splitter::default() };
    loop {
        let chunk = text.fill_buf().map_err(Failure::Read)?;
        let (mut rest, length) = (chunk, chunk.len());
        if length == 0 {
            return Ok(false);
        }
        while !rest.is_empty() {
            match splitter.step(&mut rest) {
                Step::Entry => visit(&splitter.kept, splitter.entry_line)?,
                Step::End => return Ok(true),
                Step::TooDeep => return Err(Failure::Content(WORDS.text("har-deep").with("line", splitter.line))),
                Step::More => {}
            }
        }
        text.consume(length);
    }
}

enum Step {
    More,
    Entry,
    End,
    TooDeep,
}

#[derive(Default)]
struct Splitter {
    /// The entry so far. Before the entries, the latest string.
    kept: Vec<u8>,
    /// Where each open object, array and string begins in `kept`.
    open: Vec<usize>,
    in_string: bool,
    escaped: bool,
    in_entries: bool,
    /// The depth of a value that is being dropped for its size.
    dropping: Option<usize>,
    line: usize,
    entry_line: usize,
}

impl Splitter {
    fn step(&mut self, rest: &mut &[u8]) -> Step {
        if self.in_string && !self.escaped {
            let plain;
            (plain, *rest) = rest.split_at(memchr::memchr2(b'"', b'\\', rest).unwrap_or(rest.len()));
            self.keep(plain);
        }
        let Some(&byte) = rest.split_off_first() else { return Step::More };
        match byte {
            _ if std::mem::take(&mut self.escaped) => self.keep(&[byte]),
            b'\\' if self.in_string => {
                self.escaped = true;
                self.keep(&[byte]);
            }
            b'"' if self.in_string => return self.close(byte),
            b'"' | b'{' | b'[' if self.open.len() >= DEEPEST => return Step::TooDeep,
            b'"' | b'{' | b'[' => self.open(byte),
            b'}' | b']' => return self.close(byte),
            b'\n' => self.line += 1,
            b' ' | b'\t' | b'\r' => *rest = &rest[rest.iter().take_while(|&&next| next == b' ').count()..],
            _ => self.keep(&[byte]),
        }
        Step::More
    }

    fn open(&mut self, byte: u8) {
        self.in_entries |= byte == b'[' && self.open.len() == ENTRY_DEPTH - 1 && self.kept == b"\"entries\":";
        if !self.in_entries || self.open.len() <= ENTRY_DEPTH {
            self.kept.clear();
            self.entry_line = self.line;
        }
        self.in_string = byte == b'"';
        self.open.push(self.kept.len());
        self.keep(&[byte]);
    }

    fn close(&mut self, byte: u8) -> Step {
        self.keep(&[byte]);
        self.in_string = false;
        self.open.pop();
        self.dropping.take_if(|depth| *depth >= self.open.len());
        match self.open.len() {
            ENTRY_DEPTH if self.in_entries => Step::Entry,
            ..ENTRY_DEPTH if self.in_entries => Step::End,
            _ => Step::More,
        }
    }

    fn keep(&mut self, bytes: &[u8]) {
        if self.dropping.is_some() {
            return;
        }
        self.kept.extend_from_slice(bytes);
        if self.kept.len() > ENTRY_BYTES {
            self.dropping = self.open.iter().rposition(|start| self.kept.len() - start > ENTRY_BYTES / 4);
            self.kept.truncate(self.dropping.map_or(0, |depth| self.open[depth]));
            self.kept.extend_from_slice(b"null");
        }
    }
}
