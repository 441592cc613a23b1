//! One fault is one finding, however many calls it breaks and however many symptoms it has.

use std::time::Duration;

use foldhash::HashMap;

use crate::ledger::between;
use crate::{Checkpoint, Finding};

/// A host that fails to connect tries its other transports within this time.
const TIME_TO_FALL_BACK: Duration = Duration::from_secs(5);
/// No host waits longer for a server to start.
const TIME_TO_FAIL: Duration = Duration::from_secs(60);

/// Drops the failures of a host's fallbacks, which only follow from the failure of its first choice.
pub(super) fn fallbacks(findings: &mut Vec<Finding>) {
    findings.sort_by_key(|finding| finding.first_at);
    let mut causes = HashMap::default();
    findings.retain(|finding| {
        if !finding.breaks || finding.made_good || finding.checkpoint != Checkpoint::Connected {
            return true;
        }
        let (rule, at) = causes.entry(finding.server.clone()).or_insert((finding.rule.id, finding.first_at));
        let follows = *rule != finding.rule.id && between(*at, finding.first_at) < TIME_TO_FALL_BACK;
        if !follows {
            (*rule, *at) = (finding.rule.id, finding.first_at);
        }
        !follows
    });
}

/// Hands the calls that found their server gone to the finding that says why it is gone. The first `of_servers`
/// findings are those about servers.
pub(super) fn unsent_calls(findings: &mut Vec<Finding>, of_servers: usize) {
    let mut later = findings.split_off(of_servers);
    later.retain_mut(|effect| {
        let explains = |cause: &&mut Finding| {
            // A server that is slow to fail is seen to do so only after the call.
            let in_time = between(effect.first_at, cause.first_at) < TIME_TO_FAIL;
            cause.breaks && !cause.made_good && cause.server == effect.server && in_time
        };
        let unsent = effect.checkpoint == Checkpoint::Connected && effect.breaks && !effect.calls.is_empty();
        let cause = unsent.then(|| findings.iter_mut().rev().find(explains)).flatten();
        cause.map(|cause| cause.calls.append(&mut effect.calls)).is_none()
    });
    findings.append(&mut later);
}

pub(super) fn in_order(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by_key(|finding| (finding.severity, finding.first_at, finding.checkpoint));
    findings
}

/// Counts the repeats of each fault into its first finding, and puts the findings in their final order.
pub(super) fn repeats(findings: Vec<Finding>) -> Vec<Finding> {
    let mut folded: Vec<Finding> = Vec::new();
    let mut places = HashMap::default();
    for mut finding in in_order(findings) {
        let kind = (finding.rule.id, finding.message().key(), finding.severity, finding.checkpoint, finding.made_good);
        let fault = (kind, finding.server.clone(), finding.tool.clone(), finding.cause.clone());
        let place = *places.entry(fault).or_insert(folded.len());
        match folded.get_mut(place) {
            Some(first) => {
                first.calls.append(&mut finding.calls);
                first.count += 1;
                first.last_at = finding.last_at;
                first.provisional &= finding.provisional;
            }
            None => folded.push(finding),
        }
    }
    folded
}
