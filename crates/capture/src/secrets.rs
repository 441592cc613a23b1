//! Finds secrets in free text: by the name before them, by their place in a URL, or by a well-known prefix.
//!
//! One pass and no regular expression, because a tap runs this at start-up.

use std::borrow::Cow;
use std::ops::Range;

/// How every stand-in for a secret begins.
pub const HIDDEN: &str = "<hidden";

/// A name holds a secret if, without separators and in lower case, it ends with one of these.
const SECRET_NAMES: &[&str] = &[
    "accesskey",
    "apikey",
    "auth",
    "authorization",
    "bearer",
    "cookie",
    "credential",
    "credentials",
    "masterkey",
    "passphrase",
    "passwd",
    "password",
    "privatekey",
    "pwd",
    "secret",
    "secretkey",
    "token",
];
/// Protocol fields that are no credentials, and that a reader needs to see.
const PLAIN_NAMES: &[&str] = &["progresstoken", "pagetoken", "nexttoken"];
const KEY_PREFIXES: &[&str] = &[
    "AIza",
    "AKIA",
    "ASIA",
    "eyJ",
    "gho_",
    "ghp_",
    "ghr_",
    "ghs_",
    "ghu_",
    "github_pat_",
    "glpat-",
    "gsk_",
    "hf_",
    "npm_",
    "ntn_",
    "pypi-",
    "rk_live_",
    "sk-",
    "sk_live_",
    "sk_test_",
    "xai-",
    "xapp-",
    "xoxb-",
    "xoxp-",
    "ya29.",
];
const SHORTEST_KEY: usize = 20;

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

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.')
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
    names_a_secret(name) && name != "key"
}

fn is_known_key(word: &str) -> bool {
    word.len() >= SHORTEST_KEY
        && KEY_PREFIXES.iter().any(|prefix| word.starts_with(prefix))
        && word.bytes().any(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase())
}

fn url_password(text: &str, authority: usize) -> Option<Range<usize>> {
    let end = end_of(text, authority, |byte| byte.is_ascii_whitespace() || b"/\"'<>\\".contains(&byte));
    let (user, _host) = text[authority..end].rsplit_once('@')?;
    match user.find(':') {
        Some(colon) => Some(authority + colon + 1..authority + user.len()),
        None => looks_random(user).then_some(authority..authority + user.len()),
    }
}

/// The value in `name=value`, `name: value`, `"name": "value"` or `--name value`, also inside a JSON string.
fn assigned_value(text: &str, name: Range<usize>) -> Option<Range<usize>> {
    let separator = end_of(text, name.end, |byte| !b"\\\"' ".contains(&byte));
    let flag = text[name.clone()].starts_with("--") && &text[name.end..separator] == " ";
    if !flag && !text[separator..].starts_with([':', '=']) {
        return None;
    }
    let opening = end_of(text, separator + usize::from(!flag), |byte| byte != b' ');
    let quote = end_of(text, opening, |byte| byte != b'\\');
    if text[quote..].starts_with(['"', '\'']) {
        return Some(quoted_value(text, &text[opening..=quote], quote + 1));
    }
    let mut value = bare_value(text, opening);
    if matches!(&text[value.clone()], "Bearer" | "Basic" | "Token" | "token") && text[value.end..].starts_with(' ') {
        value = bare_value(text, value.end + 1);
    }
    let found = &text[value.clone()];
    // `Invalid token: expired` is a sentence, and `"token": null` holds nothing.
    let in_a_sentence = text[separator..].starts_with(": ")
        && !text[name].to_ascii_lowercase().contains("pass")
        && found.len() < SHORTEST_KEY
        && found.trim_end_matches(['.', ':']).bytes().all(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    (!in_a_sentence && !matches!(found, "null" | "true" | "false" | "None" | "undefined")).then_some(value)
}

/// Up to the next `quote`, which has as many backslashes before it as the opening one had.
fn quoted_value(text: &str, quote: &str, start: usize) -> Range<usize> {
    let mut closings = text[start..].match_indices(quote).map(|(length, _)| start + length);
    start
        ..closings
            .find(|&end| !text[..end].ends_with('\\') || text[..end].ends_with("\\\\") && quote.len() == 1)
            .unwrap_or(text.len())
}

fn bare_value(text: &str, start: usize) -> Range<usize> {
    start..end_of(text, start, |byte| byte.is_ascii_whitespace() || b"\"'\\&,;{}[]()<".contains(&byte))
}

/// Whether this could be the name of an option or a variable.
pub(crate) fn is_name(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(is_word_byte)
}

pub(crate) fn names_a_secret(name: &str) -> bool {
    let ends_with = |suffix: &&str| {
        let mut letters = name.bytes().rev().filter(u8::is_ascii_alphanumeric);
        suffix.bytes().rev().all(|wanted| letters.next().is_some_and(|letter| letter.eq_ignore_ascii_case(&wanted)))
    };
    let shouted_key = ["_KEY", "_PAT", "_PASS"].iter().any(|suffix| name.ends_with(suffix));
    let key_option = name.starts_with('-') && (name.ends_with("-key") || name.ends_with("-pass"));
    (shouted_key || key_option || SECRET_NAMES.iter().any(ends_with)) && !PLAIN_NAMES.iter().any(ends_with)
}

/// Whether this reads as a generated token rather than as a name such as `gemini-2.5-flash-preview-05-20`.
pub(crate) fn looks_random(text: &str) -> bool {
    let is_uuid = text.len() >= 36
        && text.split('-').filter(|part| part.bytes().all(|byte| byte.is_ascii_hexdigit())).count() >= 5;
    let jumbled = |run: &[u8]| {
        let class = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
        let changes = run.windows(2).filter(|pair| class(&pair[0]) != class(&pair[1])).count();
        let digits = run.iter().filter(|byte| byte.is_ascii_digit()).count();
        run.len() >= 16 && (digits >= 3 || changes * 5 >= run.len() * 2)
    };
    // Base64 for URLs breaks a token into short runs.
    let base64 = text.len() >= 32 && text.bytes().filter(u8::is_ascii_uppercase).count() * 4 >= text.len();
    is_uuid || base64 || text.as_bytes().split(|byte| !byte.is_ascii_alphanumeric()).any(jumbled)
}
