//! Brings text to the one spelling that the tables use.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::words::spelling::VARIANTS;

static PLAIN: LazyLock<HashMap<char, char>> = LazyLock::new(|| {
    let pair = |pair: &str| pair.chars().next().zip(pair.chars().next_back());
    VARIANTS.split_whitespace().filter_map(pair).collect()
});

/// Lower case, ASCII punctuation and Simplified characters, without Markdown's emphasis.
pub fn fold(text: &str) -> String {
    let plain = |c: char| if c.is_ascii() { c.to_ascii_lowercase() } else { *PLAIN.get(&c).unwrap_or(&c) };
    let mut folded = String::with_capacity(text.len());
    folded.extend(text.chars().filter(|c| !matches!(c, '*' | '\r' | '\u{fe0f}')).map(plain));
    folded
}

/// The start of a text, no longer than `bytes`.
pub fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// The end of a text, no longer than `bytes`.
pub fn tail(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}
