//! Exports one report: to a file, or to a collector.

use std::collections::HashSet;
use std::io::{self, Write};

use didcall_i18n::{Lang, Text};
use didcall_report::Report;

use crate::delivery::Delivery;
use crate::encoding::json;
use crate::span::Attributes;
use crate::spans::Scribe;
use crate::{Collector, Environment, WORDS, outline};

/// Of a single export. A follower never gives up.
const MOST_FAILURES_IN_A_ROW: u32 = 4;

pub struct Exporter {
    pub(crate) resource: Attributes,
    content: bool,
    lang: Lang,
}

impl Exporter {
    pub fn new(environment: &Environment, content: bool, lang: Lang) -> Result<Self, Text> {
        Ok(Self { resource: environment.resource()?, content, lang })
    }

    /// Writes OTLP/JSON. A file is a snapshot, so it has the spans that may still change too, marked as such.
    pub fn write(&self, report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
        let report = Report::unfolded(report.reading, &report.question, report.since);
        let scribe = self.scribe(&report);
        let spans = outline::of(&report).into_iter().map(|entry| {
            let mut span = scribe.span(&entry);
            span.attributes.set_some("didcall.provisional", (!entry.settled).then_some(true));
            span
        });
        json::write(out, &self.resource, spans)
    }

    /// Sends the spans that are settled. It is an error unless the collector has them all.
    pub fn send(&self, report: &Report<'_>, collector: &Collector, tell: &dyn Fn(&Text)) -> Result<(), Text> {
        let report = Report::unfolded(report.reading, &report.question, report.since);
        let (mut left, unsettled): (Vec<_>, Vec<_>) = outline::of(&report).into_iter().partition(|it| it.settled);
        let (scribe, total) = (self.scribe(&report), left.len());
        let (mut failures, mut dropped, mut reason) = (0, 0, WORDS.text("see-above"));
        while !left.is_empty() {
            let mut delivery = Delivery::new(collector, &self.resource, tell);
            let mut spans = left.iter().map(|entry| scribe.span(entry));
            let mut outcome = Ok(true);
            while matches!(outcome, Ok(true)) {
                outcome = delivery.send_next(&mut spans);
            }
            let done: HashSet<_> = delivery.done.drain(..).collect();
            left.retain(|entry| !done.contains(&entry.id));
            dropped += delivery.dropped;
            failures = if done.is_empty() { failures + 1 } else { 1 };
            match outcome {
                Err(failure) if failure.passing && failures < MOST_FAILURES_IN_A_ROW => {
                    std::thread::sleep(failure.pause(failures));
                }
                Ok(_) if !done.is_empty() => {}
                outcome => {
                    reason = outcome.err().map(|it| it.reason).or(delivery.refusal).unwrap_or(reason);
                    break;
                }
            }
        }
        if !unsettled.is_empty() {
            tell(&WORDS.text("unsettled").with("count", unsettled.len()));
        }
        let about = |key| WORDS.text(key).with("endpoint", collector.origin()).with("total", total);
        match left.len() as u64 + dropped {
            0 => tell(&about("sent")),
            missing => return Err(about("not-all-sent").with("count", missing).with("reason", reason)),
        }
        Ok(())
    }

    pub(crate) fn scribe<'r>(&self, report: &Report<'r>) -> Scribe<'r> {
        Scribe::new(report, self.content, self.lang)
    }
}
