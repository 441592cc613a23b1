//! A comparison in a terminal, and as JSON.

use std::time::Duration;

use didcall_diagnose::{Call, Finding};
use didcall_i18n::{Lang, Text};
use didcall_report::terminal::{BOLD, DIM, GREEN, PLAIN, Page, RED, pad, widest};
use didcall_report::{Screen, inert};
use serde_json::{Value, json};
use similar::{ChangeTag, TextDiff};

use crate::comparison::took;
use crate::{Comparison, WORDS};

const LABELS: [&str; 8] = ["sent", "then", "now", "reply", "host", "settings", "fix", "more"];
const REPLY_ROWS: usize = 12;
const DIFF_PATIENCE: Duration = Duration::from_secs(1);

impl Comparison<'_> {
    pub fn to_text(&self, screen: &Screen) -> String {
        let (page, account) = (&mut Page::new(screen), self.account());
        let sign = if account.worked { (GREEN, "✓ ") } else { (RED, "✗ ") };
        page.prose(&[sign], (BOLD, &page.say(&account.conclusion)));
        page.gap();
        page.gist(&[(DIM, &label(page, "sent"))], (PLAIN, &inert::line(&account.sent)));
        field(page, "then", [account.then]);
        field(page, "now", [account.now.unwrap_or_else(|| WORDS.text("the-same"))]);
        reply(page, account.replies);
        page.gap();
        field(page, "host", account.differences);
        field(page, "settings", account.settings);
        field(page, "fix", account.fix);
        page.gap();
        let replayed = account.replayed.map(|call| screen.command("show", &[&call.short()]));
        let more = [screen.command("why", &[&account.original.short()])].into_iter().chain(replayed);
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
}

fn reply(page: &mut Page<'_>, replies: [Option<String>; 2]) {
    let [then, Some(now)] = replies else { return };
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
