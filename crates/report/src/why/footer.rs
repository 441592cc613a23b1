//! The limits of a verdict: what no tap saw, what was left out, and the time that it covers.

use didcall_diagnose::{Call, Checkpoint, State};
use didcall_i18n::Text;

use crate::report::listed;
use crate::terminal::{DIM, PLAIN, Page, YELLOW};
use crate::{Report, Span, WORDS, unreadable};

impl Report<'_> {
    pub(super) fn footer(&self, page: &mut Page<'_>) {
        page.gap();
        self.blind_spots(page);
        page.gap();
        self.troubles(page);
        if let Some((count, began)) = self.earlier {
            let command = page.screen.command("why", &["--since", &page.screen.time(began)]);
            page.advice(&WORDS.text("earlier-alarms").with("count", count), &[command]);
        }
        if self.question.call.is_none() {
            if self.verdict.silenced > 0 {
                page.prose(&[], (DIM, &page.say(&WORDS.text("silenced").with("count", self.verdict.silenced))));
            }
            page.prose(&[], (DIM, &page.say(&self.coverage(page))));
        }
        page.text.truncate(page.text.trim_end().len() + 1);
    }

    pub fn saw_model(&self) -> bool {
        self.taps().any(|tap| tap.carries_model_traffic || !tap.unknown_api.is_empty())
    }

    pub fn saw_servers(&self) -> bool {
        self.taps().any(|tap| !tap.connections.is_empty())
    }

    /// What went wrong in didcall itself.
    pub(crate) fn troubles(&self, page: &mut Page<'_>) {
        let crashed = self.verdict.crashed.iter().map(|rule| WORDS.text("rule-crashed").with("rule", rule.id));
        for problem in self.reading.unreadable().iter().map(unreadable).chain(crashed) {
            page.prose(&[(YELLOW, "! ")], (PLAIN, &page.say(&problem)));
        }
    }

    fn blind_spots(&self, page: &mut Page<'_>) {
        let calls = &self.verdict.calls;
        let (model_tapped, server_tapped) = (self.saw_model(), self.saw_servers());
        if self.taps().all(|tap| tap.header.source.is_own_client()) {
            return;
        }
        // A run has its own advice for a silent wire.
        if self.question.run.is_some() && !(model_tapped && server_tapped) {
            return;
        }
        let unseen =
            |call: &Call<'_>| call.server().is_none() && call.standing.state(Checkpoint::Sent) == State::Unobserved;
        if !model_tapped && (server_tapped || !calls.is_empty()) {
            page.advice(&WORDS.text("model-unobserved"), &[page.screen.command("proxy", &["MODEL_API_URL"])]);
        }
        if calls.iter().any(unseen) || model_tapped && !server_tapped {
            let commands =
                [page.screen.command("tap", &["--", "COMMAND"]), page.screen.command("proxy", &["SERVER_URL"])];
            page.advice(
                &WORDS.text(if server_tapped { "some-server-unobserved" } else { "servers-unobserved" }),
                &commands,
            );
        }
    }

    fn coverage(&self, page: &Page<'_>) -> Text {
        let Some((from, to)) = self.covered() else {
            return WORDS
                .text("covered-nothing")
                .with("from", page.screen.time(self.since.unwrap_or(self.reading.now)));
        };
        let mut names: Vec<_> = self.taps().map(|tap| tap.name()).collect();
        names.sort_unstable();
        names.dedup();
        let key = match self.question.span {
            _ if self.question.run.is_some() => "covered-run",
            _ if self.reading.picked => "covered-import",
            _ if self.covers_everything() => "covered-all",
            Span::Latest => "covered-latest",
            _ => "covered",
        };
        let words = WORDS.text(key).with("taps", listed(names.into_iter().map(Into::into)));
        let words = words.with("run", self.question.run.as_deref().unwrap_or_default());
        words.with("from", page.screen.time(from)).with("to", page.screen.time(to))
    }
}

impl Page<'_> {
    fn advice(&mut self, words: &Text, commands: &[String]) {
        self.prose(&[], (PLAIN, &self.say(words)));
        self.commands("  ", commands);
    }
}
