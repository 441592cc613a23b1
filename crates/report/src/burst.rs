//! Finds the most recent burst of activity, which is what someone in the middle of a bug is asking about.

use std::collections::HashSet;

use didcall_diagnose::ledger::{Connection, Key, Tap, Turn};
use didcall_diagnose::{Call, Ledger, Verdict};
use jiff::{SignedDuration, Timestamp};

/// How far before the last activity `why` looks by default.
pub(crate) const RECENT: SignedDuration = SignedDuration::from_mins(15);
/// A pause this long ends a burst. It is shorter than it takes to fix a bug and try again.
const PAUSE: SignedDuration = SignedDuration::from_secs(20);

pub(crate) fn before(moment: Timestamp, span: SignedDuration) -> Timestamp {
    moment.checked_sub(span).unwrap_or(Timestamp::MIN)
}

pub(crate) fn first_activity(ledger: &Ledger) -> Option<Timestamp> {
    activities(ledger, None, |_| true).map(|(began, _)| began).min()
}

/// The opening turns of errands in which an agent asks didcall. They must not push what it asks about out of view.
fn inquiries(ledger: &Ledger) -> HashSet<Key<Turn>> {
    ledger.turns.iter().filter(|turn| turn.asks_didcall()).map(|turn| turn.opening).collect()
}

/// When the last call was made, leaving aside the host's own tools during an inquiry.
pub(crate) fn last_call(verdict: &Verdict<'_>) -> Option<Timestamp> {
    let asking = inquiries(verdict.ledger);
    let is_aside = |call: &Call<'_>| {
        call.server().is_none() && call.emitted.as_ref().is_some_and(|it| asking.contains(&it.turn.opening))
    };
    verdict.calls.iter().rfind(|call| !is_aside(call)).map(|call| call.at)
}

pub(crate) fn last_activity(ledger: &Ledger, server: Option<&str>) -> Option<Timestamp> {
    let asking = inquiries(ledger);
    activities(ledger, server, move |turn| !asking.contains(&turn.opening)).map(|(_, end)| end).max()
}

/// When the burst that holds `moment` began.
pub(crate) fn start(ledger: &Ledger, moment: Timestamp, not_before: Timestamp) -> Timestamp {
    let mut earlier: Vec<_> =
        activities(ledger, None, |_| true).filter(|&(began, ended)| began <= moment && ended >= not_before).collect();
    earlier.sort_by_key(|(_, ended)| *ended);
    let mut start = moment;
    while let Some((began, _)) = earlier.pop_if(|(_, ended)| *ended >= before(start, PAUSE)) {
        start = start.min(began);
    }
    start
}

/// When each thing began and ended that someone set going. Pings, polls, idle streams and logs go on by themselves.
fn activities<'l>(
    ledger: &'l Ledger,
    server: Option<&'l str>,
    counts: impl Fn(&Turn) -> bool,
) -> impl Iterator<Item = (Timestamp, Timestamp)> {
    let wanted = move |tap: &Tap| !tap.is_didcall && server.is_none_or(|server| server == tap.name());
    let wanted_on = move |connection: Key<Connection>| wanted(&ledger.taps[ledger.connections[connection].tap]);

    // All turns since the user last wrote are one errand, however long a tool or an approval takes.
    let turns = ledger.turns.iter().filter(move |turn| wanted(&ledger.taps[turn.tap]) && counts(turn)).map(|turn| {
        (ledger.turns[turn.opening].origin.at, turn.reply.as_ref().map_or(turn.origin.at, |reply| reply.at()))
    });
    let requests = (ledger.requests.iter())
        .filter(move |request| {
            request.method != "ping" && !request.method.ends_with("/list") && wanted_on(request.connection)
        })
        .map(|request| (request.origin.at, ledger.fate(request, Timestamp::MAX).at().unwrap_or(request.origin.at)));
    let failures = (ledger.exchanges.iter())
        .filter(move |exchange| exchange.status().is_none_or(|status| status >= 300) && wanted_on(exchange.connection))
        .map(|exchange| (exchange.request.at(), exchange.end.as_ref().map_or(exchange.request.at(), |end| end.at())));
    let connections = ledger.connections.iter().filter(move |it| wanted_on(it.key)).map(|it| it.opened.at);
    let taps = ledger.taps.iter().filter(move |tap| wanted(tap)).flat_map(|tap| {
        let started = (!tap.header.command.is_empty()).then_some(tap.opened.at);
        tap.unknown_api.iter().map(|request| request.at()).chain(started)
    });
    turns.chain(requests).chain(failures).chain(connections.chain(taps).map(|at| (at, at)))
}
