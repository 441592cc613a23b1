//! The rules' pages, for a terminal and for the manual, from the words that each rule carries.

use std::fmt::Write;

use didcall_diagnose::{Checkpoint, RULES, Rule};
use didcall_i18n::{Lang, Text};

use crate::terminal::{BOLD, CYAN, DIM, PLAIN, Page, pad, widest};
use crate::{Screen, WORDS, term};

/// The rule with this id, however it is cased and separated, or else the nearest one as a suggestion.
pub fn find(id: &str) -> Result<&'static Rule, Text> {
    let id = id.trim().to_lowercase().replace(['_', ' '], "-");
    Rule::named(&id).ok_or_else(|| {
        let containing = || RULES.iter().copied().find(|rule| id.len() > 2 && rule.id.contains(&id));
        match Rule::nearest(&id).or_else(containing) {
            Some(nearest) => WORDS.text("rule-mistyped").with("nearest", nearest.id),
            None => WORDS.text("rule-unknown"),
        }
        .with("rule", &id)
    })
}

pub fn page(rule: &'static Rule, screen: &Screen) -> String {
    let mut page = Page::new(screen);
    page.prose(&[], (BOLD, &page.say(&rule.title())));
    page.prose(&[], (DIM, &format!("{} · {}", rule.id, page.say(&place(rule)))));
    page.gap();
    page.prose(&[], (PLAIN, &page.say(&rule.about())));
    page.gap();
    page.prose(&[], (BOLD, &page.say(&WORDS.text("remedy"))));
    page.prose(&[], (PLAIN, &page.say(&rule.remedy())));
    page.gap();
    page.prose(&[], (DIM, &page.say(&WORDS.text("how-to-silence"))));
    page.commands("  ", &["[[silence]]".into(), format!("rule = \"{}\"", rule.id)]);
    page.text
}

pub fn list(screen: &Screen) -> String {
    let mut page = Page::new(screen);
    let ids = widest(RULES.iter().map(|rule| rule.id)) + 2;
    for (checkpoint, rules) in by_checkpoint() {
        page.line(&[(BOLD, &page.say(&term(checkpoint.name())))]);
        for rule in rules {
            let title = page.say(&rule.title());
            if screen.width.is_none_or(|width| width >= 2 * ids) {
                page.prose(&[(PLAIN, "  "), (CYAN, rule.id), (PLAIN, &pad("", ids - rule.id.len()))], (PLAIN, &title));
            } else {
                page.line(&[(PLAIN, "  "), (CYAN, rule.id)]);
                page.prose(&[(PLAIN, "    ")], (PLAIN, &title));
            }
        }
        page.gap();
    }
    page.prose(&[], (DIM, &page.say(&WORDS.text("how-to-explain"))));
    page.text
}

/// `docs/rules.md`.
pub fn manual(lang: Lang) -> String {
    let say = |text: Text| as_markdown(&text.render(lang));
    let mut manual = format!("{}\n", WORDS.text("manual-opening").render(lang));
    for (checkpoint, rules) in by_checkpoint() {
        let _ = write!(manual, "\n## {}\n", say(term(checkpoint.name())));
        for rule in rules {
            let [title, place, about, fix, remedy] =
                [rule.title(), place(rule), rule.about(), WORDS.text("remedy"), rule.remedy()].map(say);
            let _ = write!(manual, "\n### {}\n\n**{title}** · {place}\n\n{about}\n\n**{fix}** · {remedy}\n", rule.id);
        }
    }
    manual
}

fn by_checkpoint() -> impl Iterator<Item = (Checkpoint, Vec<&'static Rule>)> {
    let groups = Checkpoint::ALL.iter().map(|&checkpoint| {
        let mut rules: Vec<_> = RULES.iter().copied().filter(|rule| rule.checkpoint == checkpoint).collect();
        rules.sort_by_key(|rule| rule.id);
        (checkpoint, rules)
    });
    groups.filter(|(_, rules)| !rules.is_empty())
}

fn place(rule: &Rule) -> Text {
    WORDS.text("rule-place").with("checkpoint", term(rule.checkpoint.name())).with("layer", term(rule.layer.name()))
}

/// Outside code spans, `<tool_call>` and `mcp__a__b` must not turn into markup.
fn as_markdown(words: &str) -> String {
    let plain =
        |text: &str| text.replace('\\', "\\\\").replace('<', "&lt;").replace('*', "\\*").replace("__", "\\_\\_");
    let parts =
        words.split('`').enumerate().map(|(number, part)| if number % 2 == 0 { plain(part) } else { part.into() });
    parts.collect::<Vec<_>>().join("`")
}
