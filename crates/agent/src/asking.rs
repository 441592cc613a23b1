//! From a tool's filters to a report on the store as it is now.

use didcall_i18n::Text;
use didcall_report::{Question, Reading, Report, Span, since};
use jiff::ZonedDateTime;

use crate::arguments::Arguments;
use crate::{Agent, WORDS};

impl Agent<'_> {
    /// `usual` is the span when the arguments give none.
    pub(crate) fn question(&self, arguments: &Arguments, usual: Span) -> Result<Question, Text> {
        let [since, run, server, tool, call] =
            ["since", "run", "server", "tool", "call"].map(|name| arguments.get(name));
        let span = match since {
            Some(word) if word.eq_ignore_ascii_case("all") => Span::All,
            Some(moment) => Span::Since(since::parse(&moment, &ZonedDateTime::now())?),
            None if run.is_some() => Span::All,
            None => usual,
        };
        Ok(Question { span, call, run, server, tool, silenced: (self.silenced)()?, ..Question::default() })
    }

    pub(crate) fn with_report<T>(
        &self,
        question: &Question,
        answer: impl FnOnce(Report<'_>) -> Result<T, Text>,
    ) -> Result<T, Text> {
        let about = |key| WORDS.text(key).with("store", self.store.root().to_string_lossy());
        let reading = Reading::for_question(&self.store, question)
            .map_err(|error| about("store-unreadable").with("error", error.to_string()))?;
        if reading.ledger.taps.iter().all(|tap| tap.is_didcall) && reading.unread_until.is_none() {
            let nothing = || about(if question.run.is_some() { "run-unknown" } else { "store-empty" });
            return Err(reading.unreadable().first().map_or_else(nothing, didcall_report::unreadable));
        }
        let report = Report::new(&reading, question);
        match report.objection() {
            Some(objection) => Err(objection),
            None => answer(report),
        }
    }

    /// The report has the one call that the arguments name.
    pub(crate) fn with_call<T>(
        &self,
        arguments: &Arguments,
        answer: impl FnOnce(Report<'_>) -> Result<T, Text>,
    ) -> Result<T, Text> {
        arguments.required("call")?;
        self.with_report(&self.question(arguments, Span::Latest)?, answer)
    }
}
