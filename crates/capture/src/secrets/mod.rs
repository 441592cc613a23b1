//! Finds secrets in free text: by the name before them, by their place in a URL, or by a well-known prefix.
//!
//! One pass and no regular expression, because a tap runs this at start-up.

mod signs;
mod value;

use std::borrow::Cow;
use std::ops::Range;

use self::signs::{SHORTEST_KEY, is_known_key, is_word_byte};
pub(crate) use self::signs::{is_name, looks_random, names_a_secret};
use self::value::{assigned_value, bare_value, list_after};

/// How every stand-in for a secret begins.
pub const HIDDEN: &str = "<hidden";

/// The text with each secret replaced by `<hidden>`. Mask before cutting text short: half a secret may pass for none.
pub fn mask(text: &str) -> Cow<'_, str> {
    replace(text, |_| format!("{HIDDEN}>"))
}

pub(crate) fn replace(text: &str, mut stand_in: impl FnMut(&str) -> String) -> Cow<'_, str> {
    let (mut clean, mut copied, mut at) = (String::new(), 0, 0);
    while let Some(word) = next_word(text, at) {
        at = word.end;
        if let Some(secret) = secret_at(text, word).filter(|secret| !text[secret.start..].starts_with(HIDDEN)) {
            clean += &text[copied..secret.start];
            clean += &stand_in(&text[secret.clone()]);
            (copied, at) = (secret.end, secret.end);
        }
    }
    if copied == 0 { text.into() } else { (clean + &text[copied..]).into() }
}

fn next_word(text: &str, from: usize) -> Option<Range<usize>> {
    let bytes = text.as_bytes();
    // The `n` of an escaped newline in JSON is no part of the word after it.
    let escaped = |at: usize| at > 0 && bytes[at - 1] == b'\\' && matches!(bytes[at], b'n' | b'r' | b't');
    let start = (from..bytes.len()).find(|&at| is_word_byte(bytes[at]) && !escaped(at))?;
    Some(start..end_of(text, start, |byte| !is_word_byte(byte)))
}

fn end_of(text: &str, start: usize, stop: impl Fn(u8) -> bool) -> usize {
    text.as_bytes()[start..].iter().position(|&byte| stop(byte)).map_or(text.len(), |length| start + length)
}

/// The secret that this word is, or announces.
fn secret_at(text: &str, at: Range<usize>) -> Option<Range<usize>> {
    let (word, rest) = (&text[at.clone()], &text[at.end..]);
    let secret = if is_known_key(word) {
        at.start..at.start + word.trim_end_matches('.').len()
    } else if rest.starts_with("://") {
        url_password(text, at.end + 3)?
    } else if matches!(word, "Bearer" | "bearer" | "Basic") && rest.starts_with(' ') {
        let value = bare_value(text, at.end + 1);
        let plain_word =
            text[value.clone()].bytes().skip(1).all(|byte| !byte.is_ascii_digit() && !byte.is_ascii_uppercase());
        (value.len() >= SHORTEST_KEY || value.len() >= 8 && !plain_word).then_some(value)?
    } else if word.starts_with("KEY-----") && text[..at.start].ends_with("PRIVATE ") {
        let block = &text[at.start + "KEY-----".len()..];
        let opens = text[..at.start].rsplit("-----").next().is_some_and(|label| label.starts_with("BEGIN"));
        let start = text.len() - block.len();
        opens.then(|| start..start + block.find("-----END").unwrap_or(block.len()))?
    } else if let Some(start) = list_after(text, at.end)
        .filter(|_| names_a_secret(word.strip_suffix(['s', 'S']).unwrap_or(word)) || names_a_secret(word))
    {
        start..end_of(text, start, |byte| byte == b']')
    } else if rest.starts_with(['"', '\'', '\\', ':', '=', ' ']) && announces_a_secret(text, &at) {
        assigned_value(text, at)?
    } else {
        return None;
    };
    (!secret.is_empty()).then_some(secret)
}

fn announces_a_secret(text: &str, word: &Range<usize>) -> bool {
    let name = &text[word.clone()];
    let in_query = text[..word.start].ends_with(['?', '&']);
    // A bare `key` is a secret in a URL, and ordinary data in JSON.
    if in_query && matches!(name, "key" | "sig" | "signature" | "session_id" | "sessionId") {
        return true;
    }
    names_a_secret(name)
}

fn url_password(text: &str, authority: usize) -> Option<Range<usize>> {
    let end = end_of(text, authority, |byte| byte.is_ascii_whitespace() || b"/\"'<>\\".contains(&byte));
    let (user, _host) = text[authority..end].rsplit_once('@')?;
    match user.find(':') {
        Some(colon) => Some(authority + colon + 1..authority + user.len()),
        None => looks_random(user).then_some(authority..authority + user.len()),
    }
}
