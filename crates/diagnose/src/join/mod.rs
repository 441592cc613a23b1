//! Joins the calls that models made with the requests that servers got.
//!
//! A request may belong to any call that was open when it was sent. All such pairs are ranked by their
//! [`Likeness`](likeness::Likeness) and taken best first. What is left over is a retry, the work of a script, or a
//! call that the host made by itself.

pub(crate) mod arguments;
mod assign;
mod emission;
mod gather;
mod likeness;
pub(crate) mod names;
pub(crate) mod offers;
mod open;
pub(crate) mod relay;
#[cfg(test)]
mod tests;

use jiff::Timestamp;

use self::emission::Emission;
use self::offers::Offers;
use crate::ledger::{Ledger, Request};
use crate::{Attempt, Call};

/// The calls that began at or after `since`, in time order.
pub(crate) fn calls<'l>(ledger: &'l Ledger, offers: &Offers<'l>, since: Timestamp, now: Timestamp) -> Vec<Call<'l>> {
    let turns = ledger.turns.since(since, |turn| turn.origin.at);
    let mut emissions: Vec<_> = turns.iter().flat_map(|turn| Emission::all_of(ledger, offers, turn)).collect();
    emissions.retain(|emission| !ledger.was_meant_for_didcall(&emission.emitted));
    emissions.sort_by_key(Emission::opened);
    let requests = ledger.requests.since(since, |request| request.origin.at);
    let mut attempts: Vec<_> = requests.iter().filter_map(|request| attempt(ledger, request, now)).collect();
    attempts.retain(|attempt| !ledger.went_to_didcall(attempt));

    let owners = assign::assign(ledger, &emissions, &attempts);
    let mut calls = gather::gather(emissions, attempts, owners);
    calls.sort_by_key(|call| call.at);
    calls
}

fn attempt<'l>(ledger: &'l Ledger, request: &'l Request, now: Timestamp) -> Option<Attempt<'l>> {
    let named_as_method = || {
        let of_mcp = request.method.contains('/') || request.is_hello() || request.method == "ping";
        !of_mcp && ledger.listing_for(request).is_some_and(|listing| listing.tool(&request.method).is_some())
    };
    (request.call().is_some() || named_as_method()).then(|| Attempt {
        request,
        server: &ledger.servers[ledger.connections[request.connection].server],
        fate: ledger.fate(request, now),
    })
}
