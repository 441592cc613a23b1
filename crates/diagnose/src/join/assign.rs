//! Gives each request to the model call that it fits best.

use std::cmp::Reverse;

use foldhash::HashMap;
use jiff::Timestamp;

use super::emission::Emission;
use super::likeness::{Link, Sent};
use crate::Attempt;
use crate::ledger::Ledger;

/// More open calls than this are not all compared in full with each request.
const CROWD: usize = 16;
/// How many replies may wait for their results at once, with no sign that the host will ever give any.
const UNCLOSED_REPLIES: usize = 64;

/// The model's call that an attempt belongs to, by its index.
#[derive(Clone, Copy)]
pub(super) enum Owner {
    Call(usize, Link),
    Script(usize),
}

/// Both lists are in time order.
pub(super) fn assign<'l>(ledger: &Ledger, emissions: &[Emission<'l>], attempts: &[Attempt<'l>]) -> Vec<Option<Owner>> {
    let mut owners = vec![None; attempts.len()];
    let mut pairs = Vec::new();
    let mut scripts_by_id = HashMap::default();
    let (mut open, mut unopened) = (Vec::new(), 0..emissions.len());
    let may_be_a_models =
        |attempt: &Attempt<'_>| attempt.request.continues().is_none() && !attempt.server.asked_directly;
    for (index, attempt) in attempts.iter().enumerate().filter(|(_, it)| may_be_a_models(it)) {
        let at = attempt.request.origin.at;
        while unopened.start < unopened.end && emissions[unopened.start].opened() <= at {
            let item_id =
                emissions[unopened.start].emitted.call.filter(|(_, call)| call.free_text).map(|it| &it.1.item_id);
            scripts_by_id.extend(item_id.filter(|id| !id.is_empty()).map(|id| (id, unopened.start)));
            open.extend(unopened.next());
        }
        open.retain(|&emission: &usize| at <= emissions[emission].closes());
        forget_the_abandoned(&mut open, emissions);
        if open.is_empty() && scripts_by_id.is_empty() {
            continue;
        }
        let sent = Sent::new(attempt);
        let import = ledger.import_at(attempt.request.origin);
        let beside = |it: &usize| ledger.taps[emissions[*it].emitted.turn.tap].header.import == import;
        // In a crowd, the calls with these very arguments are the only ones worth a closer look.
        let crowd = open.iter().filter(|_| open.len() > CROWD);
        let equals: Vec<_> =
            crowd.copied().filter(beside).filter(|&it| sent.has_arguments_of(&emissions[it])).collect();
        let rivals = if equals.is_empty() { &open } else { &equals };
        pairs.extend(
            rivals.iter().copied().filter(beside).filter_map(|it| Some((sent.likeness(&emissions[it])?, index, it))),
        );
        // A script can go on after the model was told that it is still running, and only its id shows that.
        let script = sent.model_ids().iter().find_map(|id| scripts_by_id.get(id).copied().filter(beside));
        owners[index] = script
            .or_else(|| open.iter().rev().copied().filter(beside).find(|&it| sent.is_made_by(&emissions[it])))
            .map(Owner::Script);
    }

    // Among equals, the call that closes first has the fewest other chances. One that never closed yields to newer ones.
    pairs.sort_by_key(|&(likeness, attempt, emission)| {
        let Emission { closed, emitted, .. } = &emissions[emission];
        (Reverse(likeness), attempt, closed.unwrap_or(Timestamp::MAX), Reverse(emitted.reply.began), emission)
    });
    let mut first_attempts: Vec<Option<usize>> = vec![None; emissions.len()];
    for &(likeness, attempt, emission) in &pairs {
        if first_attempts[emission].is_none() && !matches!(owners[attempt], Some(Owner::Call(..))) {
            first_attempts[emission] = Some(attempt);
            owners[attempt] = Some(Owner::Call(emission, likeness.link));
        }
    }
    for &(likeness, attempt, emission) in &pairs {
        if owners[attempt].is_none()
            && let Some(first) = first_attempts[emission]
            && repeats(&attempts[first.min(attempt)], &attempts[first.max(attempt)])
        {
            owners[attempt] = Some(Owner::Call(emission, likeness.link));
        }
    }
    owners
}

/// A host that only wants the model's arguments never answers its calls, and would leave thousands open.
fn forget_the_abandoned(open: &mut Vec<usize>, emissions: &[Emission<'_>]) {
    let unclosed = |&&it: &&usize| emissions[it].closed.is_none() && emissions[it].position == 0;
    if let Some(&oldest) = open.iter().rev().filter(unclosed).nth(UNCLOSED_REPLIES - 1) {
        open.retain(|&it| it >= oldest || emissions[it].closed.is_some());
    }
}

/// Whether `later` is the same host sending the same thing again.
pub(super) fn repeats(earlier: &Attempt<'_>, later: &Attempt<'_>) -> bool {
    let same_host = earlier.request.connection == later.request.connection || earlier.success().is_none();
    same_host
        && earlier.server.key == later.server.key
        && earlier.name() == later.name()
        && earlier.arguments() == later.arguments()
}
