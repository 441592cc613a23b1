//! The JSON strings in a text that need not be JSON, and what they say.

use std::ops::Range;

/// The insides of each pair of quotes. One that is not closed ends with its line.
pub fn literals(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut opened, mut escaped) = (Vec::new(), None, false);
    for (at, byte) in text.bytes().enumerate() {
        match (byte, opened) {
            (b'\n', Some(start)) => found.extend(opened.take().map(|_| start..at)),
            (b'"', Some(start)) if !escaped => found.extend(opened.take().map(|_| start..at)),
            (b'"', None) if !escaped => opened = Some(at + 1),
            _ => {}
        }
        escaped = byte == b'\\' && !escaped;
    }
    found.extend(opened.map(|start| start..text.len()));
    found
}

/// The text of one or more literals without their escapes, and the way back to where it was written.
#[derive(Default)]
pub struct Unescaped {
    pub text: String,
    /// Where each escape, or each run without one, begins in `text`, and its place in the source.
    pieces: Vec<(usize, Range<usize>)>,
}

impl Unescaped {
    pub fn push(&mut self, source: &str, Range { mut start, end }: Range<usize>) {
        while start < end {
            let (rest, at) = (&source[start..end], self.text.len());
            let length = match escape(rest) {
                Some((letter, length)) => {
                    self.text.push(letter);
                    length
                }
                None => {
                    let run = rest.bytes().skip(1).position(|byte| byte == b'\\').map_or(rest.len(), |at| at + 1);
                    self.text += &rest[..run];
                    run
                }
            };
            self.pieces.push((at, start..start + length));
            start += length;
        }
    }

    /// The places in the source that spell this part of the text.
    pub fn spelling(&self, part: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let first = self.pieces.partition_point(|(at, _)| *at <= part.start).saturating_sub(1);
        let pieces = self.pieces.iter().enumerate().skip(first).take_while(move |(_, (at, _))| *at < part.end);
        pieces.map(move |(index, (at, place))| {
            let end = self.pieces.get(index + 1).map_or(self.text.len(), |(next, _)| *next);
            place.start + part.start.saturating_sub(*at)..place.end - end.saturating_sub(part.end)
        })
    }
}

/// The letter that an escape at the start of the text stands for, and the escape's length.
fn escape(text: &str) -> Option<(char, usize)> {
    let unit = |at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    Some(match text.strip_prefix('\\')?.chars().next()? {
        'n' => ('\n', 2),
        'r' => ('\r', 2),
        't' => ('\t', 2),
        letter @ ('"' | '\\' | '/') => (letter, 2),
        _ => {
            let letter = char::decode_utf16([unit(0)?].into_iter().chain(unit(6))).next()?.ok()?;
            (letter, 6 * letter.len_utf16())
        }
    })
}
