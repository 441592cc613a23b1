//! Runs the rules, and turns what they say into one finding for each fault.

mod bridge;
mod direct;
mod fold;
mod hearing;
mod recovery;
mod standing;

use std::sync::OnceLock;

use jiff::Timestamp;

use crate::ledger::Ledger;
use crate::scene::Scene;
use crate::{Call, CallId, Checkup, Finding, Rule};

pub(crate) use self::standing::execution;

pub struct Options {
    /// The moment up to which the ledger is complete.
    pub now: Timestamp,
    /// What began earlier is background: it is not judged, and costs no time.
    pub since: Timestamp,
    pub silenced: Vec<Silence>,
    /// Set by `check`, for which predictions are warnings.
    pub checkup: Option<Checkup>,
}

/// A rule that the user does not want to hear from, anywhere or for one server or tool.
#[derive(Clone, Debug)]
pub struct Silence {
    pub rule: &'static Rule,
    pub server: Option<String>,
    pub tool: Option<String>,
}

pub struct Verdict<'l> {
    pub ledger: &'l Ledger,
    /// In time order.
    pub calls: Vec<Call<'l>>,
    /// Errors, then warnings, then notes, and within each a cause before its effects.
    pub findings: Vec<Finding>,
    /// How many findings were silenced.
    pub silenced: usize,
    /// Rules that panicked. Their findings are missing, and the other rules' are not.
    pub crashed: Vec<&'static Rule>,
    /// Each call with the index of each finding on it, in order. Made when it is first needed.
    struck: OnceLock<Vec<(CallId, usize)>>,
}

impl Options {
    /// Judges everything.
    pub fn at(now: Timestamp) -> Self {
        Self { now, since: Timestamp::MIN, silenced: Vec::new(), checkup: None }
    }
}

impl Silence {
    fn covers(&self, finding: &Finding) -> bool {
        let fits = |wanted: &Option<String>, actual: &Option<String>| wanted.is_none() || wanted == actual;
        self.rule.id == finding.rule.id && fits(&self.server, &finding.server) && fits(&self.tool, &finding.tool)
    }
}

impl Ledger {
    pub fn verdict(&self, options: &Options) -> Verdict<'_> {
        self.verdict_by(options, fold::repeats)
    }

    /// With a finding for each time that a fault struck, in the words of that time.
    pub fn unfolded_verdict(&self, options: &Options) -> Verdict<'_> {
        self.verdict_by(options, fold::in_order)
    }

    fn verdict_by(&self, options: &Options, arrange: fn(Vec<Finding>) -> Vec<Finding>) -> Verdict<'_> {
        let mut scene = Scene::new(self, options.since, options.now);
        scene.checkup = options.checkup.clone().unwrap_or_default();
        let (mut findings, crashed) = hearing::hear(&scene, options.since, options.checkup.is_some());
        let standings = standing::of_all(&scene, &findings);
        let mut calls = scene.into_calls();
        calls.iter_mut().zip(standings).for_each(|(call, standing)| call.standing = standing);

        findings = arrange(findings);
        findings.iter_mut().for_each(|finding| bridge::attribute(self, finding));
        findings.iter_mut().for_each(|finding| direct::attribute(self, finding));
        let mut verdict = Verdict { ledger: self, calls, silenced: 0, findings, crashed, struck: OnceLock::new() };
        verdict.unseal(options.since);
        let found = verdict.findings.len();
        verdict.findings.retain(|finding| !options.silenced.iter().any(|silence| silence.covers(finding)));
        Verdict { silenced: found - verdict.findings.len(), ..verdict }
    }
}

impl<'l> Verdict<'l> {
    /// The calls whose id begins with `prefix`.
    pub fn calls_named<'v>(&'v self, prefix: &'v str) -> impl Iterator<Item = &'v Call<'l>> {
        self.calls.iter().filter(move |call| call.id.starts_with(prefix))
    }

    pub fn findings_on(&self, call: CallId) -> impl Iterator<Item = &Finding> {
        let struck = self.struck.get_or_init(|| {
            let findings = self.findings.iter().enumerate();
            let mut struck: Vec<_> =
                findings.flat_map(|(index, finding)| finding.calls.iter().map(move |&call| (call, index))).collect();
            struck.sort_unstable();
            struck.dedup();
            struck
        });
        let rest = &struck[struck.partition_point(|&(other, _)| other < call)..];
        rest.iter().take_while(move |&&(other, _)| other == call).map(|&(_, index)| &self.findings[index])
    }

    /// The way to drop findings that keeps [`Verdict::findings_on`] right.
    pub fn retain_findings(&mut self, keep: impl FnMut(&Finding) -> bool) {
        self.findings.retain(keep);
        self.struck.take();
    }
}
