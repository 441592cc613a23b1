//! The call as it was recorded, and the way that it took or should have taken.

use didcall_capture::{Header, Store};
use didcall_client::revision;
use didcall_diagnose::ledger::{Connection, Exchange};
use didcall_diagnose::{Call, Checkpoint, Finding, Layer, Ledger, Verdict};
use didcall_wire::mcp::Tool;

use crate::sighting::{Sighting, last_exchange};

pub struct Original<'r> {
    pub call: &'r Call<'r>,
    pub(crate) verdict: &'r Verdict<'r>,
    pub(crate) connection: Option<&'r Connection>,
    /// Whether a tap of this user's wrote its capture, in the very file that it is in now.
    pub is_own: bool,
}

impl<'r> Original<'r> {
    pub fn new(call: &'r Call<'r>, verdict: &'r Verdict<'r>, store: &Store) -> Self {
        let ledger = verdict.ledger;
        let taken = call.attempt().map(|attempt| attempt.request.connection);
        let meant = call.target().map(|target| target.listing.connection);
        let mut original = Self { call, verdict, connection: None, is_own: false };
        let connection = if original.was_mangled() { meant.or(taken) } else { taken.or(meant) };
        original.connection = connection.map(|key| &ledger.connections[key]);
        let emitted_in = call.emitted.as_ref().map(|emitted| &*ledger.tap_at(emitted.reply.origin).header);
        original.is_own = original.header().into_iter().chain(emitted_in).all(|header| store.recorded_here(header));
        original
    }

    pub(crate) fn ledger(&self) -> &'r Ledger {
        self.verdict.ledger
    }

    pub(crate) fn header(&self) -> Option<&'r Header> {
        self.connection.map(|connection| &*self.ledger().taps[connection.tap].header)
    }

    /// The revision that the host and the server spoke. Another one might take other code in the server.
    pub(crate) fn revision(&self) -> Option<&'static str> {
        revision::known(self.connection?.revision()?)
    }

    pub(crate) fn listed(&self, tool: &str) -> Option<&'r Tool> {
        let ledger = self.ledger();
        ledger.listing_at(&ledger.servers[self.connection?.server].listings, self.call.at)?.tool(tool)
    }

    /// The HTTP request that carried the call, or else the connection's last.
    pub(crate) fn exchange(&self) -> Option<&'r Exchange> {
        let connection = self.connection?;
        let sent = self.call.attempt().filter(|attempt| attempt.request.connection == connection.key);
        let carried = sent.and_then(|attempt| attempt.request.exchange).map(|key| &self.ledger().exchanges[key]);
        carried.or_else(|| last_exchange(self.ledger(), connection))
    }

    pub(crate) fn sighting(&self) -> Option<Sighting<'r>> {
        Some(Sighting::new(self.ledger(), self.connection?, self.exchange(), self.is_own))
    }

    pub(crate) fn alarms(&self) -> impl Iterator<Item = &'r Finding> {
        let id = self.call.id;
        self.verdict.findings.iter().filter(move |finding| finding.is_alarm() && finding.calls.contains(&id))
    }

    /// What broke it, leaving aside how that was reported.
    pub(crate) fn cause(&self) -> Option<&'r Finding> {
        self.alarms().find(|finding| finding.breaks && finding.checkpoint != Checkpoint::Reported)
    }

    /// Whether the host sent something other than what the model asked for. Repeating that would blame the server.
    pub(crate) fn was_mangled(&self) -> bool {
        let on_the_way = [Checkpoint::Assembled, Checkpoint::Resolved, Checkpoint::Sent];
        self.call.own_emission().is_some()
            && self.cause().is_some_and(|cause| cause.layer == Layer::Host && on_the_way.contains(&cause.checkpoint))
    }
}
