//! Finds listed words in folded text: whole words in English, the longest match in Chinese.

use std::collections::BTreeMap;
use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};

pub struct Lexicon<T> {
    words: AhoCorasick,
    meanings: Vec<Vec<T>>,
}

impl<T: Copy> Lexicon<T> {
    /// Each row is a list of words, parted by spaces, and what they mean. `+` joins the words of a phrase, and a final
    /// `/s` adds the form with that ending. A word in several rows has all their meanings.
    pub fn new(rows: impl IntoIterator<Item = (&'static str, T)>) -> Self {
        let mut entries = BTreeMap::<String, Vec<T>>::new();
        for (words, meaning) in rows {
            for word in words.split_whitespace().map(|word| word.replace('+', " ")) {
                if let Some((stem, _)) = word.split_once('/') {
                    entries.entry(stem.to_owned()).or_default().push(meaning);
                }
                entries.entry(word.replace('/', "")).or_default().push(meaning);
            }
        }
        let words = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(entries.keys());
        Self { words: words.expect("the tables are small"), meanings: entries.into_values().collect() }
    }

    pub fn find<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (Range<usize>, &'a [T])> {
        let in_a_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        let splits_a_word =
            move |at: usize| at > 0 && text.as_bytes().get(at - 1..=at).is_some_and(|pair| pair.iter().all(in_a_word));
        self.words
            .find_iter(text)
            .filter(move |found| !splits_a_word(found.start()) && !splits_a_word(found.end()))
            .map(|found| (found.range(), self.meanings[found.pattern()].as_slice()))
    }
}

/// A quick test, on text as it came, of whether a table of phrases is worth asking. `+` stands for a space.
pub fn cues(stems: &str) -> AhoCorasick {
    let stems = stems.split_whitespace().map(|stem| stem.replace('+', " "));
    let mut builder = AhoCorasick::builder();
    builder.ascii_case_insensitive(true).kind(Some(AhoCorasickKind::DFA)).build(stems).expect("the tables are small")
}
