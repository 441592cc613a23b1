//! Opens a shared file as its receiver will, and compares the verdicts.

use std::collections::HashSet;
use std::path::Path;

use didcall_capture::Store;
use didcall_diagnose::{CallId, Certainty, Checkpoint, Finding, Layer, Options, Severity};
use didcall_i18n::Text;
use didcall_import::Input;
use didcall_report::{Reading, Report};
use jiff::Timestamp;

use crate::cannot_pack;

/// What a finding says about one call, or about none.
type Claim = (Option<CallId>, &'static str, Severity, Certainty, Layer, Checkpoint);

/// How many calls the file holds beside the report's, if it says the same of those and raises no new alarm.
pub fn other_calls_if_faithful(bytes: &[u8], report: &Report<'_>) -> Result<Option<usize>, Text> {
    let folder = tempfile::tempdir().map_err(cannot_pack)?;
    let (store, now) = (Store::at(folder.path()), Timestamp::now());
    didcall_import::import(&store, Input { path: Path::new(""), bytes, modified: now }, now)?;
    let reading = Reading::whole(&store).map_err(cannot_pack)?;
    let options = |now| Options { silenced: report.question.silenced.clone(), ..Options::at(now) };
    let (ours, theirs) = (&report.verdict, reading.ledger.verdict(&options(reading.now)));

    let chosen: HashSet<_> = ours.calls.iter().map(|call| call.id).collect();
    let kept: Vec<_> = theirs.calls.iter().filter(|call| chosen.contains(&call.id)).collect();
    let same_calls = kept.iter().map(|it| (it.id, it.standing)).eq(ours.calls.iter().map(|it| (it.id, it.standing)));
    let (mut wanted, found) = (claims(&ours.findings), claims(&theirs.findings));
    wanted.retain(|(call, ..)| call.is_none_or(|call| chosen.contains(&call)));
    if !same_calls || !wanted.is_subset(&found) {
        return Ok(None);
    }
    let mut new: Vec<_> =
        found.difference(&wanted).filter(|(_, _, severity, ..)| *severity != Severity::Note).collect();
    if !new.is_empty() {
        let all_along = claims(&report.reading.ledger.verdict(&options(report.reading.now)).findings);
        new.retain(|claim| !all_along.contains(claim));
    }
    Ok(new.is_empty().then_some(theirs.calls.len() - kept.len()))
}

fn claims(findings: &[Finding]) -> HashSet<Claim> {
    let mut claims = HashSet::new();
    for it in findings {
        let calls = it.calls.iter().copied().map(Some).chain(it.calls.is_empty().then_some(None));
        claims.extend(calls.map(|call| (call, it.rule.id, it.severity, it.certainty, it.layer, it.checkpoint)));
    }
    claims
}
