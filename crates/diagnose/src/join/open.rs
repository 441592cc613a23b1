//! The model's calls that a request may belong to, as time goes on.
//!
//! A reply may hold hundreds of calls, so nothing here passes over them all for each request.

use foldhash::HashMap;
use jiff::Timestamp;
use serde_json::Value;

use super::arguments::{anchors, echoes};
use super::emission::Emission;

/// More open calls than this are not all compared in full with each request.
const CROWD: usize = 16;
/// How many replies may wait for their results at once, with no sign that the host will ever give any.
const UNCLOSED_REPLIES: usize = 64;

/// Calls go by their index, and each list is in time order.
pub(super) struct Open<'e, 'l> {
    emissions: &'e [Emission<'l>],
    pub calls: Vec<usize>,
    /// Those that may be code which makes other calls.
    pub scripts: Vec<usize>,
    /// How many have opened so far.
    pub opened: usize,
    next_close: Timestamp,
    /// The calls of a crowd, each under one of its [`anchors`] or under none. Some may have closed since.
    by_anchor: HashMap<Option<u64>, Vec<usize>>,
    /// How many have had their chance to be put there.
    anchored: usize,
}

impl<'e, 'l> Open<'e, 'l> {
    pub fn new(emissions: &'e [Emission<'l>]) -> Self {
        let (calls, scripts, by_anchor) = Default::default();
        Self { emissions, calls, scripts, opened: 0, next_close: Timestamp::MAX, by_anchor, anchored: 0 }
    }

    pub fn advance_to(&mut self, at: Timestamp) {
        let emissions = self.emissions;
        let fresh = emissions[self.opened..].iter().take_while(|emission| emission.opened() <= at).count();
        if fresh == 0 && at <= self.next_close {
            return;
        }
        self.calls.extend(self.opened..self.opened + fresh);
        self.opened += fresh;
        self.keep(|_, emission| at <= emission.closes());
        // A host that only wants the model's arguments never answers its calls, and would leave thousands open.
        let unclosed = |&&it: &&usize| emissions[it].closed.is_none() && emissions[it].position == 0;
        if let Some(&oldest) = self.calls.iter().rev().filter(unclosed).nth(UNCLOSED_REPLIES - 1) {
            self.keep(|index, emission| index >= oldest || emission.closed.is_some());
        }
        self.next_close = self.calls.iter().map(|&it| emissions[it].closes()).min().unwrap_or(Timestamp::MAX);
        self.scripts = self.calls.iter().copied().filter(|&it| emissions[it].may_be_a_script()).collect();
    }

    fn keep(&mut self, wanted: impl Fn(usize, &Emission<'l>) -> bool) {
        self.calls.retain(|&index| {
            let kept = wanted(index, &self.emissions[index]);
            if !kept {
                self.emissions[index].forget_arguments();
            }
            kept
        });
    }

    pub fn is_crowded(&self) -> bool {
        self.calls.len() > CROWD
    }

    /// Every call whose arguments a host may have passed on as these, and few others.
    pub fn akin_to(&mut self, sent: &Value) -> Vec<usize> {
        let Some(fields) = sent.as_object() else { return self.calls.clone() };
        if self.calls.first().is_none_or(|&oldest| oldest >= self.anchored) {
            self.by_anchor.clear();
        }
        for &index in &self.calls[self.calls.partition_point(|&it| it < self.anchored)..] {
            let written = self.emissions[index].arguments();
            let rarest =
                anchors(written.as_deref()).min_by_key(|&it| self.by_anchor.get(&Some(it)).map_or(0, Vec::len));
            self.by_anchor.entry(rarest).or_default().push(index);
        }
        self.anchored = self.opened;

        let mut akin = Vec::new();
        for anchor in echoes(fields).into_iter().map(Some).chain([None]) {
            if let Some(calls) = self.by_anchor.get_mut(&anchor) {
                calls.retain(|index| self.calls.binary_search(index).is_ok());
                akin.extend_from_slice(calls);
            }
        }
        akin.sort_unstable();
        akin.dedup();
        akin
    }
}
