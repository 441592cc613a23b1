//! The gist of plain words, read from their first line.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use super::Gist;
use crate::fold::{fold, head};
use crate::lexicon::cues;
use crate::words::results::{
    BARE_SUCCESS, BLANKS, CUES, DATA_OPENING, DENIAL, ERROR_LABEL, FAILURE_MESSAGE, FAILURE_OPENING, INTERRUPTION,
    LOG_LINE, SUCCESS_OPENING, SUCCESS_WORDS,
};

const OPENING_BYTES: usize = 200;
/// Anything longer is a document, which only an unmistakable opening makes a failure.
const MESSAGE_BYTES: usize = 400;
const MESSAGE_LINES: usize = 2;

static CUE: LazyLock<AhoCorasick> = LazyLock::new(|| cues(CUES));

pub fn read(text: &str) -> Gist {
    if text.is_empty() || is_one_of(text, BLANKS) {
        return Gist::Blank;
    }
    if is_one_of(text.trim_end_matches(['.', '!', '。', '！']), SUCCESS_WORDS) {
        return Gist::BareSuccess { structured: false };
    }
    let first_line = head(text, OPENING_BYTES).lines().next().unwrap_or_default();
    let may_be_an_outcome = CUE.is_match(first_line) && !first_line.starts_with("* ");
    if may_be_an_outcome { read_closely(first_line, &text[first_line.len()..]) } else { Gist::Data }
}

pub fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| word.eq_ignore_ascii_case(known))
}

fn read_closely(first_line: &str, rest: &str) -> Gist {
    let folded = fold(first_line);
    // Emoji are decoration; ASCII marks open headings, lists and quotations, which are data.
    let opening = folded.trim_start_matches(|c: char| c == ' ' || !(c.is_ascii() || c.is_alphanumeric())).trim_end();
    let unlabelled = ERROR_LABEL.regex().find(opening).map_or(opening, |label| &opening[label.end()..]);
    let is_message = first_line.len() + rest.len() <= MESSAGE_BYTES
        && rest.lines().filter(|line| !line.trim().is_empty()).count() < MESSAGE_LINES;

    let gist = if DENIAL.found_in(unlabelled) {
        Gist::Denial
    } else if INTERRUPTION.found_in(unlabelled) {
        Gist::Interruption
    } else if FAILURE_OPENING.found_in(opening) || (is_message && FAILURE_MESSAGE.found_in(opening)) {
        Gist::Failure { structured: false }
    } else if rest.is_empty() && BARE_SUCCESS.found_in(opening) {
        Gist::BareSuccess { structured: false }
    } else if SUCCESS_OPENING.found_in(opening) {
        Gist::Success
    } else {
        return Gist::Data;
    };
    let is_log = !rest.is_empty() && LOG_LINE.found_in(head(rest, MESSAGE_BYTES));
    if is_log || DATA_OPENING.found_in(opening) { Gist::Data } else { gist }
}
