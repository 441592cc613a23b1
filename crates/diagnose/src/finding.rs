//! What a rule says about a fault.

use didcall_i18n::{Text, Value};
use jiff::Timestamp;

use crate::{CallId, Certainty, Checkpoint, Evidence, Layer, Rule, Severity};

/// One fault, however often it struck.
#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: &'static Rule,
    pub severity: Severity,
    pub certainty: Certainty,
    pub checkpoint: Checkpoint,
    pub layer: Layer,
    pub server: Option<String>,
    pub tool: Option<String>,
    /// The calls that it struck, in time order. The message and the evidence are those of the first time.
    pub calls: Vec<CallId>,
    pub count: usize,
    pub first_at: Timestamp,
    pub last_at: Timestamp,
    pub evidence: Vec<Evidence>,
    /// Whether a retry or a corrected call made it good, which is what turned it into a note.
    pub made_good: bool,
    /// Whether it is so fresh that a retry may yet make it good.
    pub provisional: bool,
    /// Whether it fails its checkpoint, rather than being a remark on one that was passed.
    pub breaks: bool,
    /// Whether it fails `reported` as well.
    pub(crate) misreports: bool,
    /// Whether the harm stays although a later try succeeds.
    pub(crate) lasting: bool,
    /// Tells apart faults of one rule, server and tool that have different causes.
    pub(crate) cause: String,
    words: Text,
    fix_key: &'static str,
}

impl Finding {
    /// An error that is proven, with the rule's `message` and `fix`. The judge fills in the time, and the values
    /// `tool`, `server`, `call` and `model` where its subject has them.
    pub(crate) fn new(rule: &'static Rule) -> Self {
        Self {
            rule,
            severity: Severity::Error,
            certainty: Certainty::Proven,
            checkpoint: rule.checkpoint,
            layer: rule.layer,
            server: None,
            tool: None,
            calls: Vec::new(),
            count: 1,
            first_at: Timestamp::UNIX_EPOCH,
            last_at: Timestamp::UNIX_EPOCH,
            evidence: Vec::new(),
            made_good: false,
            provisional: false,
            breaks: true,
            misreports: false,
            lasting: false,
            cause: String::new(),
            words: rule.words.text("message"),
            fix_key: "fix",
        }
    }

    pub fn message(&self) -> Text {
        self.words.clone()
    }

    pub fn fix(&self) -> Text {
        self.words.sibling(self.fix_key)
    }

    /// Whether it is an error or a warning.
    pub fn is_alarm(&self) -> bool {
        self.severity != Severity::Note
    }

    pub(crate) fn saying(mut self, key: &'static str) -> Self {
        self.words = self.words.sibling(key);
        self
    }

    /// Replaces both the message and the fix, which is a sibling of `words`.
    pub(crate) fn reword(&mut self, words: Text, fix_key: &'static str) {
        (self.words, self.fix_key) = (words, fix_key);
    }

    pub(crate) fn use_variant(&mut self, name: &'static str) {
        self.words = self.message().in_variant(name);
    }

    pub(crate) fn advising(mut self, key: &'static str) -> Self {
        self.fix_key = key;
        self
    }

    /// A value for both the message and the fix. Pass captured prose through [`quote`](crate::quote) first.
    pub(crate) fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.words = self.words.with(name, value);
        self
    }

    /// Like [`Finding::with`], unless the rule has given this value itself.
    pub(crate) fn or_with(self, name: &'static str, value: impl Into<Value>) -> Self {
        if self.words.has(name) { self } else { self.with(name, value) }
    }

    /// Takes one piece, an optional one, or several.
    pub(crate) fn citing(mut self, evidence: impl IntoIterator<Item = Evidence>) -> Self {
        self.evidence.extend(evidence);
        self
    }

    pub(crate) fn at(mut self, checkpoint: Checkpoint) -> Self {
        self.checkpoint = checkpoint;
        self
    }

    pub(crate) fn blaming(mut self, layer: Layer) -> Self {
        self.layer = layer;
        self
    }

    pub(crate) fn on_server(mut self, name: &str) -> Self {
        self.server = Some(name.to_owned());
        self
    }

    pub(crate) fn on_tool(mut self, name: &str) -> Self {
        self.tool = Some(name.to_owned());
        self
    }

    /// Lays the finding of a turn or a connection on a call.
    pub(crate) fn on_call(mut self, call: CallId) -> Self {
        self.calls.push(call);
        self
    }

    pub(crate) fn likely(self) -> Self {
        self.likely_if(true)
    }

    pub(crate) fn likely_if(mut self, unsure: bool) -> Self {
        if unsure {
            self.certainty = Certainty::Likely;
        }
        self
    }

    /// Worth fixing, but nothing has broken yet.
    pub(crate) fn warning(mut self) -> Self {
        (self.severity, self.breaks) = (Severity::Warning, false);
        self
    }

    pub(crate) fn note(mut self) -> Self {
        (self.severity, self.breaks) = (Severity::Note, false);
        self
    }

    pub(crate) fn note_if(self, harmless: bool) -> Self {
        if harmless { self.note() } else { self }
    }

    /// Broken for now, in a way that is usual and soon mended. It raises no alarm, and no later rule is asked.
    pub(crate) fn awaiting_repair(mut self) -> Self {
        self.severity = Severity::Note;
        self
    }

    pub(crate) fn misreporting(mut self) -> Self {
        (self.misreports, self.lasting) = (true, true);
        self
    }

    pub(crate) fn lasting(mut self) -> Self {
        self.lasting = true;
        self
    }

    /// Keeps this apart from findings with another error text. Ids and times in the text do not count.
    pub(crate) fn caused_by(mut self, error: &str) -> Self {
        let words = error.split(|letter: char| !letter.is_alphanumeric());
        self.cause = words.filter(|word| !word.contains(|letter: char| letter.is_ascii_digit())).take(12).collect();
        self
    }
}

impl IntoIterator for Evidence {
    type Item = Self;
    type IntoIter = std::iter::Once<Self>;

    fn into_iter(self) -> Self::IntoIter {
        std::iter::once(self)
    }
}
