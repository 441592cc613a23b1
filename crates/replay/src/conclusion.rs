//! Says where to look. One try proves little, so whatever else changed between the two weakens what is said.

use didcall_client::Error;
use didcall_diagnose::ledger::Fate;
use didcall_diagnose::{Checkpoint, Finding, Layer, Outcome};
use didcall_i18n::Text;

use crate::{Comparison, WORDS};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Host,
    Server,
    /// The tool's name or its arguments, whoever chose them.
    Arguments,
    /// Authorization, a gateway or the network.
    Protocol,
    /// It worked both times.
    Neither,
    Unknown,
}

impl Side {
    pub fn name(self) -> &'static str {
        ["host", "server", "arguments", "protocol", "neither", "unknown"][self as usize]
    }
}

impl Comparison<'_> {
    pub(crate) fn conclusion(&self) -> (Side, Text) {
        let (side, key) = if self.worked() { self.having_worked() } else { self.having_failed() };
        (side, WORDS.text(key).with("server", &self.destination.target.name).with("tool", &self.request.tool))
    }

    fn having_worked(&self) -> (Side, &'static str) {
        let (before, cause) = (self.original.call, self.original.cause());
        let misreported = self.original.alarms().any(|it| it.checkpoint == Checkpoint::Reported && is_hosts(it));
        // The server judged the arguments, or somebody did in its place.
        let refused = before.error().is_some() || cause.is_some_and(|cause| cause.layer == Layer::Model);
        let misnamed = cause.is_some_and(|cause| cause.checkpoint == Checkpoint::Resolved);
        match cause.map(|cause| cause.layer) {
            None if before.standing.outcome == Outcome::Ok && misreported => (Side::Host, "works-but-misreported"),
            None if before.standing.outcome == Outcome::Ok => (Side::Neither, "works-as-before"),
            None => (Side::Unknown, "works-before-unclear"),
            _ if !self.destination.is_original => (Side::Unknown, "works-elsewhere"),
            Some(Layer::Server) if self.request.edited && misnamed => (Side::Server, "works-renamed"),
            Some(layer) if self.request.edited && refused && layer != Layer::Host => (Side::Arguments, "works-edited"),
            _ if self.request.edited => (Side::Unknown, "works-edited-unclear"),
            Some(Layer::Host) => (Side::Host, "works-here"),
            Some(Layer::Model) => (Side::Arguments, "works-despite-arguments"),
            Some(Layer::Protocol) => (Side::Protocol, "works-on-new-connection"),
            Some(Layer::Server | Layer::Tool) => (Side::Unknown, "works-now"),
        }
    }

    fn having_failed(&self) -> (Side, &'static str) {
        let (before, cause) = (self.original.cause(), self.cause());
        let same_rule = before.zip(cause).is_some_and(|(before, now)| before.rule.id == now.rule.id);
        let [then, now] = self.replies();
        let same_way = same_rule && then == now;
        let ignored = |fate: Option<Fate<'_>>| matches!(fate, Some(Fate::GivenUp(_) | Fate::Waiting));
        let hangs = matches!(self.error, Some(Error::GaveUp(_))) && now.is_none();
        let unanswered_before = ignored(self.original.call.fate());
        let unmatched = !self.unmatched().is_empty();
        let denied = matches!(self.error, Some(Error::Status { status: 401 | 403, .. }));
        match cause {
            _ if self.call().is_none() && (!same_rule || denied && unmatched) => (Side::Unknown, "not-sent"),
            _ if matches!(self.error, Some(Error::Other(_))) => (Side::Unknown, "not-finished"),
            None if self.error.is_none() => (Side::Unknown, "not-finished"),
            Some(cause) if cause.checkpoint == Checkpoint::Resolved => self.tool_unknown(),
            Some(cause) if cause.rule.id.starts_with("arguments-") => match self.original.call.own_emission() {
                _ if self.request.edited => (Side::Arguments, "fails-edited-arguments"),
                Some(_) => (Side::Arguments, "fails-models-arguments"),
                None => (Side::Arguments, "fails-someones-arguments"),
            },
            _ if !self.destination.is_original => (Side::Unknown, "fails-elsewhere"),
            _ if self.request.edited && !same_way => (Side::Unknown, "fails-edited"),
            _ if hangs && unanswered_before => (Side::Server, "hangs-too"),
            _ if unmatched && (!same_way || denied) => (Side::Unknown, "fails-unmatched"),
            _ if self.original.call.standing.outcome == Outcome::Ok => (Side::Unknown, "fails-only-now"),
            Some(cause) if cause.layer == Layer::Protocol => (Side::Protocol, "fails-on-the-way"),
            _ if before.is_none() => (Side::Server, "fails-before-unclear"),
            _ if before.is_some_and(is_hosts) && !same_rule => (Side::Server, "fails-besides-host"),
            Some(cause) if same_way && cause.rule.id == "tool-error" => (Side::Server, "fails-too-in-own-words"),
            _ if same_rule => (Side::Server, "fails-too"),
            _ => (Side::Server, "fails-differently"),
        }
    }

    /// The replay shows only that the name is wrong. Who chose it, the recorded call may tell.
    fn tool_unknown(&self) -> (Side, &'static str) {
        let as_recorded = self.destination.is_original && !self.request.edited;
        let before = self.original.cause().filter(|it| as_recorded && it.checkpoint == Checkpoint::Resolved);
        match before.map(|cause| cause.layer) {
            Some(Layer::Server) => (Side::Server, "no-tool-server"),
            Some(Layer::Host) => (Side::Host, "no-tool-host"),
            _ => (Side::Arguments, "no-tool"),
        }
    }
}

fn is_hosts(finding: &Finding) -> bool {
    finding.layer == Layer::Host
}
