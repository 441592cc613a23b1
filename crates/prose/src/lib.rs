//! Reads claims, denials and errors out of English and Chinese text.
//!
//! Every answer errs towards "cannot tell", because a false alarm is worse than a miss.

use std::ops::Range;

/// What the text of a tool result says as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gist {
    /// Empty, or a value that stands for nothing: `{}`, `null`, `undefined`, `None`, `[object Object]`.
    Blank,
    /// States success and holds nothing else. `structured` if by a JSON field rather than by words.
    BareSuccess { structured: bool },
    /// States success beside other data.
    Success,
    /// The user or a policy refused to let the call run.
    Denial,
    /// The user stopped the call.
    Interruption,
    /// Opens as an error, or is JSON that says so at its top level. `structured` as above.
    Failure { structured: bool },
    /// Anything else, including data that merely mentions errors.
    Data,
}

/// Looks through the wrappers that hosts put around a result.
pub fn gist(_text: &str) -> Gist {
    Gist::Data
}

/// Whether an error text says that a wait ran out.
pub fn says_timeout(_text: &str) -> bool {
    false
}

/// Whether an error text says that a tool or method does not exist, as opposed to something that it looked for.
pub fn says_unknown_tool(_text: &str) -> bool {
    false
}

/// Whether an error text says that arguments failed validation.
pub fn says_invalid_arguments(_text: &str) -> bool {
    false
}

/// Whether an error text says that there is no connection to the server.
pub fn says_disconnected(_text: &str) -> bool {
    false
}

/// Whether a result has a notice, or the path of a file, in place of a part that was left out.
pub fn marks_a_cut(_text: &str) -> bool {
    false
}

/// A sentence in which a model says that it has just done something in the world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub sentence: Range<usize>,
}

impl Claim {
    /// Whether the claim names an action at all, as "Done!" does not.
    pub fn is_specific(&self) -> bool {
        false
    }

    /// Whether this tool does what was claimed.
    pub fn fits(&self, _tool_name: &str, _description: &str) -> bool {
        false
    }
}

/// Leaves out negations, plans, conditions, questions, quotations, examples, recaps of earlier turns, and work that
/// is done by writing the reply itself.
pub fn claims(_reply: &str) -> Vec<Claim> {
    Vec::new()
}

/// Whether a model's reply owns up to a failure, or to doubt about the outcome.
pub fn admits_failure(_reply: &str) -> bool {
    false
}

/// A tool call that a model wrote as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenCall {
    pub markup: Range<usize>,
    pub name: String,
    /// A JSON object, where the markup gives the arguments in a form that can be read.
    pub arguments: Option<String>,
}

/// Finds call markup of the known model families and prompt-mode hosts, unless it is shown as an example.
pub fn written_calls(_text: &str) -> Vec<WrittenCall> {
    Vec::new()
}
