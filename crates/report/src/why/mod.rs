//! `why` for people: the faults first, then the calls, then what the verdict does not cover.

mod calls;
mod expectations;
mod finding;
mod footer;
mod glance;
mod strip;
mod trace;

use std::collections::HashSet;

use didcall_diagnose::{Call, Finding};

pub use self::calls::headline;
pub(crate) use self::calls::sign;
pub(crate) use self::finding::sign as finding_sign;
pub use self::footer::Advice;
pub use self::strip::sign as state_sign;
use crate::terminal::{DIM, Page};
use crate::{Report, Screen, WORDS};

/// After this many, errors and warnings come without their checkpoints and evidence.
const FULL_FINDINGS: usize = 5;
const MOST_FINDINGS: usize = 30;

impl Report<'_> {
    pub fn to_text(&self, screen: &Screen) -> String {
        let page = &mut Page::new(screen);
        match (&self.question.call, &self.verdict.calls[..]) {
            (Some(_), [call]) => self.one_call(page, call),
            _ => self.overview(page),
        }
        self.expectations(page);
        self.footer(page);
        std::mem::take(&mut page.text)
    }

    fn one_call(&self, page: &mut Page<'_>, call: &Call<'_>) {
        let has_cause = |finding: &Finding| finding.is_alarm() || finding.breaks;
        if !self.verdict.findings.first().is_some_and(has_cause) {
            self.call_in_full(page, call);
        }
        for (number, finding) in self.verdict.findings.iter().enumerate() {
            self.finding_in_full(page, finding, Some(call), number == 0 && has_cause(finding));
        }
    }

    fn overview(&self, page: &mut Page<'_>) {
        match self.trace() {
            Some(trace) => page.trace(&trace),
            None if !self.has_alarm() => self.calls_in_brief(page),
            None => {}
        }
        if self.findings(page) < self.verdict.calls.len() && self.has_alarm() {
            self.calls_in_brief(page);
        }
    }

    /// Tells how many calls were shown with their checkpoints.
    pub(crate) fn findings(&self, page: &mut Page<'_>) -> usize {
        let (findings, mut walked) = (&self.verdict.findings, HashSet::new());
        for (number, finding) in findings.iter().enumerate().take(MOST_FINDINGS) {
            if finding.is_alarm() && number < FULL_FINDINGS {
                let call = self.call_of(finding);
                self.finding_in_full(page, finding, call, call.is_some_and(|call| walked.insert(call.id)));
            } else {
                page.gap();
                self.finding_in_brief(page, finding);
            }
        }
        if findings.len() > MOST_FINDINGS {
            page.gap();
            page.prose(
                &[],
                (DIM, &page.say(&WORDS.text("more-findings").with("count", findings.len() - MOST_FINDINGS))),
            );
        }
        walked.len()
    }

    /// The first of the report's calls that a finding struck.
    pub fn call_of(&self, finding: &Finding) -> Option<&Call<'_>> {
        let struck: HashSet<_> = finding.calls.iter().collect();
        self.verdict.calls.iter().find(|call| struck.contains(&call.id))
    }
}
