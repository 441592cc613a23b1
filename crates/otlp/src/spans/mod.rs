//! Words an [`Entry`] as a span, under the semantic conventions for generative AI and for MCP.

mod call;
mod content;
mod model;

use didcall_client::http::Url;
use didcall_diagnose::ledger::{Ledger, Tap};
use didcall_diagnose::{Finding, Severity};
use didcall_i18n::Lang;
use didcall_report::{Report, Veil};

use crate::ids::Context;
use crate::outline::{self, Entry, Subject};
use crate::span::{Attributes, Event, Kind, Span};

const LONGEST_NAME_BYTES: usize = 256;
const LONGEST_TEXT_BYTES: usize = 16 << 10;

pub(crate) struct Scribe<'r> {
    ledger: &'r Ledger,
    veil: Veil,
    lang: Lang,
}

impl<'r> Scribe<'r> {
    pub fn new(report: &Report<'r>, content: bool, lang: Lang) -> Self {
        let mut veil = Veil::hiding_content();
        if content {
            veil = Veil::showing_content();
            veil.study(report);
        }
        Self { ledger: &report.reading.ledger, veil, lang }
    }

    pub fn span(&self, entry: &Entry<'_>) -> Span {
        let mut span = Span {
            context: Context::alone(entry.id),
            parent: None,
            link: None,
            name: String::new(),
            kind: Kind::Internal,
            start: entry.start,
            end: entry.end,
            attributes: Attributes::default(),
            events: Vec::new(),
            error: None,
        };
        self.judge(&mut span, entry);
        let own_parent = match entry.subject {
            Subject::Turn { first, last } => {
                self.turn(&mut span, first, last);
                first.traceparent.as_deref().and_then(Context::parse)
            }
            Subject::Request(request) => {
                self.request(&mut span, request);
                request.traceparent.as_deref().and_then(Context::parse)
            }
            Subject::Call(call) => {
                self.call(&mut span, call);
                call.attempt().and_then(|attempt| self.traceparent(attempt))
            }
            Subject::Fault(finding) => {
                span.name = format!("didcall {}", finding.rule.id);
                span.attributes.set_some("didcall.server", finding.server.as_deref().and_then(|it| self.name(it)));
                None
            }
        };
        place(&mut span, entry, own_parent);
        span
    }

    /// The cause becomes attributes, for searching, and every finding an event.
    fn judge(&self, span: &mut Span, entry: &Entry<'_>) {
        let Some(&cause) = entry.findings.first() else { return };
        name_fault(&mut span.attributes, cause);
        // A failure that a later call made good is only a note, and was a failure all the same.
        let is_error = |finding: &&&Finding| finding.breaks || finding.severity == Severity::Error;
        if let Some(error) = entry.findings.iter().find(is_error) {
            span.attributes.set("error.type", error.rule.id);
            span.error = Some(cut(self.veil.say(&error.message(), self.lang), LONGEST_TEXT_BYTES));
        }
        if !matches!(entry.subject, Subject::Turn { .. }) {
            span.events = entry.findings.iter().map(|finding| self.event(finding, entry)).collect();
        }
    }

    fn event(&self, finding: &Finding, entry: &Entry<'_>) -> Event {
        let mut attributes = Attributes::default();
        name_fault(&mut attributes, finding);
        for (key, words) in [("didcall.message", finding.message()), ("didcall.fix", finding.fix())] {
            attributes.set(key, cut(self.veil.say(&words, self.lang), LONGEST_TEXT_BYTES));
        }
        Event { name: "didcall.finding", at: finding.first_at.clamp(entry.start, entry.end), attributes }
    }

    fn name(&self, name: &str) -> Option<String> {
        Some(cut(self.veil.name(name), LONGEST_NAME_BYTES)).filter(|name| !name.is_empty())
    }

    /// `None` unless content was asked for.
    fn text(&self, text: &str) -> Option<String> {
        self.veil.content(text).map(|text| cut(text, LONGEST_TEXT_BYTES))
    }

    fn title(&self, operation: &str, target: &str) -> String {
        self.name(target).map_or_else(|| operation.into(), |target| format!("{operation} {target}"))
    }

    fn locate(&self, span: &mut Span, tap: &Tap) {
        let upstream = upstream(tap);
        let host = upstream.as_ref().and_then(Url::host_str).map(|host| host.trim_matches(['[', ']']));
        span.attributes.set_some("server.address", host.and_then(|host| self.name(host)));
        span.attributes.set_some("server.port", upstream.and_then(|url| url.port_or_known_default()).map(u64::from));
        span.attributes.set_some("didcall.run", tap.header.run.as_deref().and_then(|run| self.name(run)));
    }
}

/// A span stands under its turn, unless its own traffic names another trace. It links to whichever it is not under.
fn place(span: &mut Span, entry: &Entry<'_>, own_parent: Option<Context>) {
    let opening = entry.opening.filter(|_| !matches!(entry.subject, Subject::Turn { .. }));
    let turns_parent = opening.and_then(|opening| Context::parse(opening.traceparent.as_deref()?));
    let turn = opening.map(|opening| {
        let alone = Context::alone(outline::root_id(opening));
        Context { trace: turns_parent.map_or(alone.trace, |parent| parent.trace), ..alone }
    });
    let (parent, link) = match (turn, own_parent) {
        (Some(turn), Some(own)) if own.trace == turn.trace => {
            (Some(turn), own_parent.filter(|_| own_parent != turns_parent))
        }
        (_, Some(_)) => (own_parent, turn),
        (_, None) => (turn, None),
    };
    span.context.trace = parent.map_or(span.context.trace, |parent| parent.trace);
    (span.parent, span.link) = (parent.map(|parent| parent.span), link);
}

fn name_fault(attributes: &mut Attributes, finding: &Finding) {
    attributes.set("didcall.rule", finding.rule.id);
    attributes.set("didcall.checkpoint", finding.checkpoint.name());
    attributes.set("didcall.layer", finding.layer.name());
    attributes.set("didcall.severity", finding.severity.name());
    attributes.set("didcall.certainty", finding.certainty.name());
    attributes.set_some("didcall.made_good", finding.made_good.then_some(true));
}

fn upstream(tap: &Tap) -> Option<Url> {
    tap.header.upstream.as_deref()?.parse().ok()
}

fn cut(mut text: String, bytes: usize) -> String {
    if text.len() > bytes {
        text.replace_range(text.floor_char_boundary(bytes).., "…");
    }
    text
}
