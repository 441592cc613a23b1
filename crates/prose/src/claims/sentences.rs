//! Parts a reply into sentences, leaving out all that the model does not say in its own voice.

use std::iter::repeat_n;
use std::ops::Range;

const QUOTES: [(char, char); 8] =
    [('"', '"'), ('`', '`'), ('“', '”'), ('「', '」'), ('『', '』'), ('《', '》'), ('\'', '\''), ('‘', '’')];
const ABBREVIATIONS: [&str; 7] = ["e.g", "i.e", "Mr", "Ms", "Mrs", "Dr", "vs"];

/// The reply at the same offsets, with thinking, code, tables and quoted blocks blanked, and `_` over quotations.
pub fn own_words(reply: &str) -> String {
    let thinking = reply.rfind("</think>").map_or(0, |end| end + "</think>".len());
    let mut words = " ".repeat(thinking);
    let mut in_block = false;
    for line in reply[thinking..].split_inclusive('\n') {
        let opening = line.trim_start();
        let is_fence = ["```", "~~~", "<think>"].iter().any(|fence| opening.starts_with(fence));
        in_block ^= is_fence;
        if in_block || is_fence || opening.starts_with(['>', '|', '{', '<']) {
            words.extend(repeat_n(' ', line.len() - 1).chain(['\n']));
        } else {
            push_unquoted(line, &mut words);
        }
    }
    words
}

fn push_unquoted(line: &str, words: &mut String) {
    let mut closer = None;
    for (at, c) in line.char_indices() {
        let follows_a_letter = line[..at].ends_with(|c: char| c.is_ascii_alphanumeric());
        let precedes_a_letter = line[at + c.len_utf8()..].starts_with(|c: char| c.is_ascii_alphabetic());
        let is_apostrophe = matches!(c, '\'' | '’') && follows_a_letter && (closer.is_none() || precedes_a_letter);
        let was_quoted = closer.is_some();
        if !is_apostrophe {
            closer = match closer {
                Some(closer) => (c != closer).then_some(closer),
                None => QUOTES.iter().find(|quotes| quotes.0 == c).map(|quotes| quotes.1),
            };
        }
        if (was_quoted || closer.is_some()) && c != '\n' {
            words.extend(repeat_n('_', c.len_utf8()));
        } else {
            words.push(c);
        }
    }
}

/// The ranges of the sentences, without the space around them.
pub fn split(text: &str) -> impl Iterator<Item = Range<usize>> {
    let ends = text.char_indices().map(|(at, c)| (at, c, at + c.len_utf8())).filter(|&(at, c, end)| {
        let before_a_space = || text[end..].trim_start_matches('*').starts_with(char::is_whitespace);
        match c {
            // A line that goes on in lower case was only wrapped.
            '\n' => !text[end..].trim_start_matches(' ').starts_with(|c: char| c.is_ascii_lowercase()),
            '。' | '！' | '？' => true,
            '!' | '?' => before_a_space(),
            '.' => before_a_space() && !ABBREVIATIONS.iter().any(|short| text[..at].ends_with(short)),
            _ => false,
        }
    });
    let mut start = 0;
    ends.map(|(_, _, end)| end).chain([text.len()]).filter_map(move |end| {
        let sentence = text[std::mem::replace(&mut start, end)..end].trim_start();
        let from = end - sentence.len();
        (!sentence.is_empty()).then(|| from..from + sentence.trim_end().len())
    })
}
