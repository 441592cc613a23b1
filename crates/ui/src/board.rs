//! A report, with the look-ups that pages need.

use std::cell::OnceCell;
use std::collections::HashMap;

use didcall_capture::CaptureFile;
use didcall_diagnose::ledger::Turn;
use didcall_diagnose::{Call, CallId, Evidence, Finding, Ledger};
use didcall_report::{Report, known, turn_behind};

use crate::place::evidence_id;

pub struct Board<'b> {
    pub report: &'b Report<'b>,
    positions: OnceCell<HashMap<CallId, usize>>,
    captures: OnceCell<Vec<CaptureFile>>,
}

impl<'b> Board<'b> {
    pub fn new(report: &'b Report<'b>) -> Self {
        Self { report, positions: OnceCell::new(), captures: OnceCell::new() }
    }

    pub fn ledger(&self) -> &'b Ledger {
        &self.report.reading.ledger
    }

    /// In time order.
    pub fn calls(&self) -> &'b [Call<'b>] {
        &self.report.verdict.calls
    }

    pub fn findings(&self) -> &'b [Finding] {
        &self.report.verdict.findings
    }

    pub fn call(&self, id: CallId) -> Option<&'b Call<'b>> {
        let positions = self.positions.get_or_init(|| self.calls().iter().map(|call| call.id).zip(0..).collect());
        positions.get(&id).map(|&position| &self.calls()[position])
    }

    /// The one call whose id begins with `prefix`.
    pub fn call_named(&self, prefix: &str) -> Option<&'b Call<'b>> {
        let mut named = self.report.verdict.calls_named(prefix).map(|call| call.id);
        let call = self.call(named.next().filter(|_| named.next().is_none())?)?;
        // It is about to be shown.
        known::glance([call].into_iter(), &[]);
        Some(call)
    }

    /// The first of the report's calls that a finding struck.
    pub fn call_of(&self, finding: &Finding) -> Option<&'b Call<'b>> {
        finding.calls.iter().find_map(|&id| self.call(id))
    }

    /// The turn that a finding is about, if it struck no call.
    pub fn turn_of(&self, finding: &Finding) -> Option<&'b Turn> {
        finding.calls.is_empty().then(|| turn_behind(self.ledger(), finding))?
    }

    pub fn evidence(&self) -> impl Iterator<Item = (&'b Finding, &'b Evidence)> + use<'b> {
        self.findings().iter().flat_map(|finding| finding.evidence.iter().map(move |evidence| (finding, evidence)))
    }

    pub fn evidence_named(&self, id: &str) -> Option<(&'b Finding, &'b Evidence)> {
        self.evidence().find(|(_, evidence)| evidence_id(evidence) == id)
    }

    /// The store's files. Without them a page lacks only the raw bytes.
    pub fn captures(&self) -> &[CaptureFile] {
        self.captures.get_or_init(|| self.report.reading.store().captures().unwrap_or_default())
    }
}
