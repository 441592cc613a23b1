//! The recorded call and its replay, side by side.

use std::time::Duration;

use didcall_capture::secrets::mask;
use didcall_client::Error;
use didcall_diagnose::ledger::{Fate, Reply, between};
use didcall_diagnose::{Call, Finding, Outcome, Verdict};
use didcall_wire::json;

use crate::{Destination, Original, Request};

pub struct Comparison<'c> {
    pub original: &'c Original<'c>,
    pub request: &'c Request,
    pub destination: &'c Destination,
    /// On the replay's captures alone.
    pub verdict: &'c Verdict<'c>,
    /// Why the client stopped, if it got no result.
    pub error: Option<Error>,
}

impl<'c> Comparison<'c> {
    pub fn worked(&self) -> bool {
        self.error.is_none() && self.call().is_some_and(|call| call.standing.outcome == Outcome::Ok)
    }

    /// `None` if it never got as far as being sent.
    pub(crate) fn call(&self) -> Option<&'c Call<'c>> {
        self.verdict.calls.last()
    }

    /// What broke the replay.
    pub(crate) fn cause(&self) -> Option<&'c Finding> {
        let alarms = self.verdict.findings.iter().filter(|finding| finding.is_alarm() && !self.worked());
        alarms.min_by_key(|finding| (finding.calls.is_empty(), !finding.breaks))
    }

    /// What the server said then and now.
    pub(crate) fn replies(&self) -> [Option<String>; 2] {
        [Some(self.original.call), self.call()].map(|call| reply(call?))
    }
}

/// Masked, and with JSON spread over lines so that it can be compared by line.
fn reply(call: &Call<'_>) -> Option<String> {
    let spread = |text: &str| {
        let value = json::parse(text).ok().filter(|value| value.is_object() || value.is_array());
        value.map_or_else(|| text.to_owned(), |value| format!("{value:#}"))
    };
    let text = match call.fate()? {
        Fate::Answered(answer) => match &answer.reply {
            Reply::Error(error) => format!("{} {}", error.code, answer.error()?),
            Reply::Output(output) => {
                let others = output.blocks.iter().filter(|block| block.text.is_none());
                others.fold(spread(&answer.text()), |text, block| format!("{text}\n[{}]", block.kind))
            }
            _ => return None,
        },
        Fate::Refused(exchange) => format!("HTTP {} {}", exchange.status()?, exchange.body()),
        _ => return None,
    };
    Some(mask(text.trim()).into_owned())
}

/// How long its sender waited.
pub(crate) fn took(call: &Call<'_>) -> Option<Duration> {
    let attempt = call.attempt()?;
    Some(between(attempt.request.origin.at, attempt.fate.at()?))
}
