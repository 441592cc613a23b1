//! How often the model picked each tool, over several runs of one prompt.

use std::collections::BTreeMap;

use didcall_diagnose::Outcome;

use crate::{Entry, Transcript};

#[derive(Default)]
pub struct Tally {
    pub runs: usize,
    /// By server and tool. A name that the model made up has no server.
    pub tools: BTreeMap<(Option<String>, String), Picks>,
    /// Runs in which the model answered and called nothing.
    pub without_a_call: usize,
    /// Runs in which it neither called nor answered.
    pub without_a_reply: usize,
}

/// Each is a number of runs.
#[derive(Clone, Copy, Default)]
pub struct Picks {
    pub called: usize,
    /// It was the first call of the run.
    pub first: usize,
    /// The server reported success.
    pub succeeded: usize,
}

impl Tally {
    pub fn count(&mut self, run: &Transcript) {
        let mut picked: BTreeMap<_, Picks> = BTreeMap::new();
        for entry in &run.entries {
            let Entry::Call(call) = entry else { continue };
            let first = picked.is_empty().into();
            let picks = picked.entry((call.server.clone(), call.tool.clone())).or_insert(Picks {
                called: 1,
                first,
                succeeded: 0,
            });
            picks.succeeded |= usize::from(call.standing.is_some_and(|standing| standing.outcome == Outcome::Ok));
        }
        self.runs += 1;
        if picked.is_empty() {
            *(if run.answer().is_some() { &mut self.without_a_call } else { &mut self.without_a_reply }) += 1;
        }
        for (tool, picks) in picked {
            let sum = self.tools.entry(tool).or_default();
            sum.called += picks.called;
            sum.first += picks.first;
            sum.succeeded += picks.succeeded;
        }
    }
}
