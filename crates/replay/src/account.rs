//! All that a comparison has to tell, apart from the ledgers that it came from.

use didcall_diagnose::{Call, CallId, Finding};
use didcall_i18n::{Lang, Text};

use crate::comparison::took;
use crate::{Comparison, Provenance, WORDS};

pub struct Account {
    pub worked: bool,
    pub conclusion: Text,
    /// The tool and the arguments, not yet masked.
    pub sent: String,
    pub then: Text,
    /// `None` if it would say the same as `then`.
    pub now: Option<Text>,
    /// What the server said then and now, masked.
    pub replies: [Option<String>; 2],
    /// What the host did that the replay did not.
    pub differences: Vec<Text>,
    /// Where the server's settings came from, and which of the host's they lacked.
    pub settings: Vec<Text>,
    pub fix: Option<Text>,
    pub original: CallId,
    /// `None` if it never got as far as being sent.
    pub replayed: Option<CallId>,
}

impl Comparison<'_> {
    pub fn account(&self) -> Account {
        let then = summary(self.original.call, self.original.cause());
        let now = self.summary_now().filter(|now| now.render(Lang::English) != then.render(Lang::English));
        let to_mend = if self.worked() { self.original.alarms().next() } else { self.cause() };
        Account {
            worked: self.worked(),
            conclusion: self.conclusion().1,
            sent: format!("{} {}", self.request.tool, self.request.arguments),
            then,
            now,
            replies: self.replies(),
            differences: self.differences(),
            settings: [self.settings()].into_iter().chain(self.unmatched()).collect(),
            fix: to_mend.filter(|_| !self.request.edited || !self.worked()).map(Finding::fix),
            original: self.original.call.id,
            replayed: self.call().map(|call| call.id),
        }
    }

    fn summary_now(&self) -> Option<Text> {
        match (self.call(), self.cause(), &self.error) {
            (_, Some(cause), _) => Some(cause.message()),
            (_, None, Some(error)) => Some(error.text()),
            (call, ..) => call.map(|call| summary(call, None)),
        }
    }

    pub(crate) fn settings(&self) -> Text {
        let settings = match &self.destination.provenance {
            Provenance::User => WORDS.text("settings-user"),
            Provenance::Config(entry) => WORDS.text("settings-config").with("file", entry.file.path.to_string_lossy()),
            Provenance::OwnCapture | Provenance::ForeignCapture => WORDS.text("settings-capture"),
        };
        settings.with("server", &self.destination.target.name)
    }
}

fn summary(call: &Call<'_>, cause: Option<&Finding>) -> Text {
    let outcome = || WORDS.text("outcome").with("outcome", call.standing.outcome.name());
    cause.map_or_else(|| outcome().with("time", took(call).unwrap_or_default()), Finding::message)
}
