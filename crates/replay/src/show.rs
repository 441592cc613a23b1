//! A comparison in a terminal, and as JSON.

use std::time::Duration;

use didcall_diagnose::{Call, Finding};
use didcall_i18n::{Lang, Text};
use didcall_report::terminal::{BOLD, DIM, GREEN, PLAIN, Page, RED, pad, widest};
use didcall_report::{Screen, inert};
use serde_json::{Value, json};
use similar::{ChangeTag, TextDiff};

use crate::comparison::took;
use crate::{Comparison, Provenance, WORDS};

const LABELS: [&str; 8] = ["sent", "then", "now", "reply", "host", "settings", "fix", "more"];
const REPLY_ROWS: usize = 12;
const DIFF_PATIENCE: Duration = Duration::from_secs(1);

impl Comparison<'_> {
    pub fn to_text(&self, screen: &Screen) -> String {
        let page = &mut Page::new(screen);
        let sign = if self.worked() { (GREEN, "✓ ") } else { (RED, "✗ ") };
        page.prose(&[sign], (BOLD, &page.say(&self.conclusion().1)));
        page.gap();
        let sent = format!("{} {}", self.request.tool, self.request.arguments);
        page.gist(&[(DIM, &label(page, "sent"))], (PLAIN, &inert::line(&sent)));
        let then = summary(self.original.call, self.original.cause());
        let now = self.summary_now().filter(|now| page.say(now) != page.say(&then));
        field(page, "then", [then]);
        field(page, "now", [now.unwrap_or_else(|| WORDS.text("the-same"))]);
        self.reply(page);
        page.gap();
        field(page, "host", self.differences());
        field(page, "settings", [self.settings()].into_iter().chain(self.unmatched()));
        let to_mend = if self.worked() { self.original.alarms().next() } else { self.cause() };
        field(page, "fix", to_mend.filter(|_| !self.request.edited || !self.worked()).map(Finding::fix));
        page.gap();
        let replayed = self.call().map(|call| screen.command("show", &[&call.id.short()]));
        let more = [screen.command("why", &[&self.original.call.id.short()])].into_iter().chain(replayed);
        page.commands(&label(page, "more"), &more.collect::<Vec<_>>());
        std::mem::take(&mut page.text)
    }

    pub fn to_json(&self, lang: Lang) -> Value {
        let say = |texts: Vec<Text>| Value::from_iter(texts.iter().map(|text| inert::say(text, lang)));
        let run = |call: Option<&Call<'_>>, cause: Option<&Finding>, reply: &Option<String>| {
            json!({
                "call": call.map(|call| call.id.to_string()),
                "outcome": call.map(|call| call.standing.outcome.name()),
                "ran": call.map_or("no", |call| call.standing.ran.name()),
                "milliseconds": call.and_then(took).map(|time| time.as_millis() as u64),
                "reply": reply,
                "cause": cause.map(|cause| json!({
                    "rule": cause.rule.id,
                    "layer": cause.layer.name(),
                    "message": inert::say(&cause.message(), lang),
                    "fix": inert::say(&cause.fix(), lang),
                })),
            })
        };
        let ((side, message), [then, now]) = (self.conclusion(), self.replies());
        json!({
            "side": side.name(),
            "message": inert::say(&message, lang),
            "worked": self.worked(),
            "server": inert::line(&self.destination.target.name),
            "tool": inert::line(&self.request.tool),
            "arguments": inert::line(self.request.arguments.get()),
            "then": run(Some(self.original.call), self.original.cause(), &then),
            "now": run(self.call(), self.cause(), &now),
            "error": self.error.as_ref().map(|error| inert::say(&error.text(), lang)),
            "differences": say(self.differences()),
            "settings": inert::say(&self.settings(), lang),
            "unmatched": say(self.unmatched()),
        })
    }

    fn summary_now(&self) -> Option<Text> {
        match (self.call(), self.cause(), &self.error) {
            (_, Some(cause), _) => Some(cause.message()),
            (_, None, Some(error)) => Some(error.text()),
            (call, ..) => call.map(|call| summary(call, None)),
        }
    }

    fn settings(&self) -> Text {
        let settings = match &self.destination.provenance {
            Provenance::User => WORDS.text("settings-user"),
            Provenance::Config(entry) => WORDS.text("settings-config").with("file", entry.file.path.to_string_lossy()),
            Provenance::OwnCapture | Provenance::ForeignCapture => WORDS.text("settings-capture"),
        };
        settings.with("server", &self.destination.target.name)
    }

    fn reply(&self, page: &mut Page<'_>) {
        let [then, Some(now)] = self.replies() else { return };
        let indent = " ".repeat(widest([label(page, "reply")]));
        let Some(then) = then.as_ref().filter(|then| **then != now) else {
            field(page, "reply", [WORDS.text(if then.is_some() { "reply-same" } else { "reply-new" })]);
            return page.excerpt(&indent, &now, None, REPLY_ROWS);
        };
        field(page, "reply", [WORDS.text("reply-differs")]);
        let (then, now) = (format!("{then}\n"), now + "\n");
        let diff = TextDiff::configure().timeout(DIFF_PATIENCE).diff_lines(&then, &now);
        let changes: Vec<_> = diff.grouped_ops(1).iter().flatten().flat_map(|op| diff.iter_changes(op)).collect();
        // Each side gets its own share of the rows, or a long old reply would hide the new one.
        let (mut shown, mut left_out) = ([0; 3], 0_usize);
        for change in changes {
            let (count, style, sign) = match change.tag() {
                ChangeTag::Delete => (&mut shown[0], RED, "- "),
                ChangeTag::Insert => (&mut shown[1], GREEN, "+ "),
                ChangeTag::Equal => (&mut shown[2], DIM, "  "),
            };
            *count += 1;
            if *count > REPLY_ROWS / 2 {
                left_out += 1;
            } else {
                page.gist(&[(PLAIN, &indent), (style, sign)], (PLAIN, &inert::line(change.value().trim_end())));
            }
        }
        if left_out > 0 {
            page.prose(&[(PLAIN, &indent)], (DIM, &page.say(&WORDS.text("more-lines").with("count", left_out))));
        }
    }
}

fn summary(call: &Call<'_>, cause: Option<&Finding>) -> Text {
    let outcome = || WORDS.text("outcome").with("outcome", call.standing.outcome.name());
    cause.map_or_else(|| outcome().with("time", took(call).unwrap_or_default()), Finding::message)
}

fn label(page: &Page<'_>, key: &'static str) -> String {
    let width = widest(LABELS.map(|key| page.say(&WORDS.text(key))));
    format!("  {}  ", pad(&page.say(&WORDS.text(key)), width))
}

fn field(page: &mut Page<'_>, key: &'static str, texts: impl IntoIterator<Item = Text>) {
    let mut lead = label(page, key);
    for text in texts {
        page.prose(&[(DIM, &lead)], (PLAIN, &page.say(&text)));
        lead = " ".repeat(widest([&lead]));
    }
}
