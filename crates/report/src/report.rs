//! The part of a verdict that someone asked for.

use didcall_diagnose::{Finding, Options, Silence, Verdict};
use jiff::Timestamp;

use crate::Reading;

#[derive(Clone, Default)]
pub struct Question {
    pub silenced: Vec<Silence>,
}

pub struct Report<'r> {
    pub reading: &'r Reading,
    pub verdict: Verdict<'r>,
    /// What began earlier was not judged.
    pub since: Option<Timestamp>,
}

impl<'r> Report<'r> {
    pub fn new(reading: &'r Reading, question: &Question) -> Self {
        let options = Options { silenced: question.silenced.clone(), ..Options::at(reading.now) };
        Self { reading, verdict: reading.ledger.verdict(&options), since: None }
    }

    /// Whether there is an error or a warning.
    pub fn has_alarm(&self) -> bool {
        self.verdict.findings.iter().any(Finding::is_alarm)
    }
}
