//! What kind of trouble an error text names, and whether a result says that it was shortened.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use crate::fold::{fold, head, tail};
use crate::lexicon::cues;
use crate::phrases::Phrases;
use crate::words::errors::{
    CUT_CUES, CUT_NOTICE, DISCONNECTED, INVALID_ARGUMENTS, INVALID_OTHER, MECHANICAL, REFUSAL, TIMEOUT,
    TIMEOUT_SETTING, TOOL_PART, UNKNOWN_TOOL,
};

/// A message gives its cause first and a traceback last, so only this much of each end is read.
const ERROR_END_BYTES: usize = 1024;
/// A notice of a cut is looked for this far on each side of a cue.
const NOTICE_BYTES: usize = 120;

/// Whether an error text says that a wait ran out.
pub fn says_timeout(text: &str) -> bool {
    says(text, &TIMEOUT) && !says(text, &TIMEOUT_SETTING)
}

/// Whether an error text says that a tool or method does not exist, as opposed to something that it looked for.
pub fn says_unknown_tool(text: &str) -> bool {
    says(text, &UNKNOWN_TOOL) && !says(text, &TOOL_PART)
}

/// Whether an error text says that arguments failed validation.
pub fn says_invalid_arguments(text: &str) -> bool {
    says(text, &INVALID_ARGUMENTS) && !says(text, &INVALID_OTHER) && !says_unknown_tool(text)
}

/// Whether an error text says that there is no connection to the server.
pub fn says_disconnected(text: &str) -> bool {
    says(text, &DISCONNECTED)
}

/// Whether a text speaks of a refusal, and of no fault. Far looser than [`Gist::Denial`](crate::Gist::Denial), so it
/// only suits a call that is known not to have been sent, whose result cannot be a tool's.
pub fn hints_at_refusal(text: &str) -> bool {
    let faults = [&MECHANICAL, &DISCONNECTED, &INVALID_ARGUMENTS, &UNKNOWN_TOOL];
    text.len() <= ERROR_END_BYTES && says(text, &REFUSAL) && !faults.iter().any(|fault| says(text, fault))
}

/// Whether a result has a notice, or the path of a file, in place of a part that was left out.
pub fn marks_a_cut(text: &str) -> bool {
    static CUES: LazyLock<AhoCorasick> = LazyLock::new(|| cues(CUT_CUES));
    let mut read_to = 0;
    let notice = CUES.find_iter(text).any(|cue| {
        if cue.end() + NOTICE_BYTES / 2 < read_to {
            return false;
        }
        let from = text.floor_char_boundary(cue.start().saturating_sub(NOTICE_BYTES));
        read_to = cue.end() + NOTICE_BYTES;
        CUT_NOTICE.found_in(&fold(&text[from..text.floor_char_boundary(read_to)]))
    });
    notice || ["...", "…"].iter().any(|dots| text.trim_end().ends_with(dots))
}

fn says(text: &str, phrases: &Phrases) -> bool {
    let found_in = |end| phrases.found_in(&fold(end));
    found_in(head(text, ERROR_END_BYTES)) || (text.len() > ERROR_END_BYTES && found_in(tail(text, ERROR_END_BYTES)))
}
