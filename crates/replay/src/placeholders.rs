//! What stands in a capture where a secret was. It must never be sent as if it were the secret.

use std::sync::LazyLock;

use regex::Regex;

/// A URL may have its brackets escaped.
static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("(<|%3C)hidden(:[0-9a-f]+)?(>|%3E)").expect("the pattern is valid"));

pub fn any_in(text: &str) -> bool {
    PLACEHOLDER.is_match(text)
}

/// The pieces of `text` around them.
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    PLACEHOLDER.split(text)
}

/// Fingerprints differ from capture to capture, so only their places can be compared.
pub fn alike(one: &str, other: &str) -> bool {
    split(one).eq(split(other))
}
