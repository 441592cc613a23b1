//! What the host did that the replay did not, and what of the host's settings the replay lacked.

use didcall_diagnose::ledger::{Exchange, Fate};
use didcall_diagnose::{Finding, Layer, Ran};
use didcall_i18n::Text;
use didcall_wire::json;

use crate::comparison::took;
use crate::request::sent_arguments;
use crate::{Comparison, WORDS};

/// Words in the name of a header that may say who is calling.
const CREDENTIAL_WORDS: [&str; 6] = ["auth", "cookie", "key", "secret", "tenant", "token"];

impl Comparison<'_> {
    pub(crate) fn differences(&self) -> Vec<Text> {
        let (original, request) = (self.original, self.request);
        // The cause is told already.
        let is_cause = |finding: &&Finding| original.cause().is_some_and(|cause| std::ptr::eq(cause, *finding));
        let faults = original.alarms().filter(|it| it.layer == Layer::Host && !is_cause(it)).map(Finding::message);
        let unsent = original.call.attempts.is_empty() && original.call.standing.ran == Ran::No;
        let mut found: Vec<_> = unsent.then(|| WORDS.text("host-unsent")).into_iter().chain(faults).collect();
        if let Some(attempt) = original.call.attempt() {
            let sent = sent_arguments(attempt);
            if attempt.name() != request.tool {
                found.push(WORDS.text("host-tool").with("tool", attempt.name()));
            }
            if json::parse(&sent).ok() != json::parse(request.arguments.get()).ok() {
                found.push(WORDS.text("host-arguments").with("arguments", didcall_diagnose::quote(&sent)));
            }
            if let (Fate::GivenUp(_), Some(waited), Some(needed)) =
                (attempt.fate, took(original.call), self.call().filter(|it| it.answer().is_some()).and_then(took))
            {
                found.push(WORDS.text("host-waited").with("waited", waited).with("needed", needed));
            }
        }
        let ours = self.verdict.ledger.connections.iter().rev().find_map(|connection| connection.revision());
        let theirs = original.connection.and_then(|connection| connection.revision());
        if let Some((theirs, ours)) = theirs.zip(ours).filter(|(theirs, ours)| theirs != ours) {
            found.push(WORDS.text("host-revision").with("theirs", theirs).with("ours", ours));
        }
        if let Some((theirs, ours)) = self.exchanges() {
            let wanted = |name: &&str| is_credential(name) || name.starts_with("mcp-");
            let left_out = lacking(theirs, ours).filter(wanted);
            found.extend(left_out.map(|name| WORDS.text("host-left-out-header").with("name", name)));
        }
        found
    }

    pub(crate) fn unmatched(&self) -> Vec<Text> {
        let missing = self.exchanges().into_iter().flat_map(|(theirs, ours)| lacking(ours, theirs));
        let missing = missing.filter(|name| is_credential(name));
        let missing = missing.map(|name| WORDS.text("unmatched-header").with("name", name));
        self.destination.unmatched.iter().cloned().chain(missing).collect()
    }

    /// The host's HTTP request and the replay's, if they went to the same server.
    fn exchanges(&self) -> Option<(&Exchange, &Exchange)> {
        let ledger = self.verdict.ledger;
        let carried = self.call().and_then(|call| call.attempt()?.request.exchange).map(|key| &ledger.exchanges[key]);
        self.original.exchange().zip(carried.or(ledger.exchanges.last())).filter(|_| self.destination.is_original)
    }
}

/// The headers that `one` lacks and `other` has.
fn lacking<'e>(one: &'e Exchange, other: &'e Exchange) -> impl Iterator<Item = &'e str> {
    other.request.headers().map(|(name, _)| name).filter(|name| one.request.header(name).is_none())
}

pub(crate) fn is_credential(header: &str) -> bool {
    CREDENTIAL_WORDS.iter().any(|word| header.contains(word)) && !header.starts_with("mcp-param-")
}
