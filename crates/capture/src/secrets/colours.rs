//! Looks through the colour codes of a log, which would else join a secret's name or stand before its value.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memchr_iter;

/// How JSON, Python and shells spell the escape character, after their backslashes.
const SPELLINGS: [&str; 4] = ["u001b", "u001B", "x1b", "033"];
const LONGEST_CODE_BYTES: usize = 40;

/// The text with spaces for its colour codes, if `part` has any.
pub fn blanked(text: &str, part: Range<usize>) -> Cow<'_, str> {
    let part =
        text.floor_char_boundary(part.start)..text.ceil_char_boundary(part.end.saturating_add(LONGEST_CODE_BYTES));
    if codes(&text[part]).next().is_none() {
        return text.into();
    }
    let mut blank = text.to_owned();
    codes(text).for_each(|code| blank.replace_range(code.clone(), &" ".repeat(code.len())));
    blank.into()
}

fn codes(text: &str) -> impl Iterator<Item = Range<usize>> {
    memchr_iter(b'[', text.as_bytes()).filter_map(|bracket| {
        let before = &text[..bracket];
        let spelled = || SPELLINGS.iter().find_map(|it| before.strip_suffix(it)?.strip_suffix('\\'));
        let start = before.strip_suffix('\x1b').or_else(|| Some(spelled()?.trim_end_matches('\\')))?.len();
        let numbers = text.bytes().skip(bracket + 1).take_while(|byte| byte.is_ascii_digit() || *byte == b';').count();
        text[bracket + 1 + numbers..].starts_with('m').then(|| start..bracket + numbers + 2)
    })
}
