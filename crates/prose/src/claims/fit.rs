//! Whether a tool, going by its name and description, does a claimed deed.

use std::sync::LazyLock;

use super::Deed;
use crate::fold::{fold, head};
use crate::lexicon::Lexicon;
use crate::words::actions::{ACTIONS, Action, READING, READING_NOUNS};
use crate::words::things::{THINGS, Things};

/// A description says what the tool does in its first sentence, and within this many bytes.
const SUMMARY_BYTES: usize = 200;

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Reads,
    Does(Action),
    NounLike(Action),
}

static NOUNS: LazyLock<Lexicon<Things>> = LazyLock::new(|| Lexicon::new(THINGS.iter().copied()));
static VERBS: LazyLock<Lexicon<Verb>> = LazyLock::new(|| {
    let rows = ACTIONS.iter().flat_map(|row| {
        let chinese =
            [row.outward, row.either].into_iter().flat_map(str::split_whitespace).filter(|verb| !verb.is_ascii());
        let verbs = chinese.chain([row.tool]).map(|verbs| (verbs, Verb::Does(row.action)));
        verbs.chain([(row.noun_like, Verb::NounLike(row.action))])
    });
    Lexicon::new(rows.chain([(READING, Verb::Reads)]))
});

/// The kinds of thing that folded text names.
pub fn things(text: &str) -> Things {
    NOUNS.find(text).flat_map(|(_, kinds)| kinds).fold(0, |all, kinds| all | kinds)
}

pub struct Tool {
    actions: Vec<Action>,
    things: Things,
    only_drafts: bool,
}

impl Tool {
    pub fn new(name: &str, description: &str) -> Self {
        let summary = fold(head(description.trim_start(), SUMMARY_BYTES));
        let summary = summary.split(['.', '\n']).next().unwrap_or_default();
        // A server's name in the prefix may hold a verb of its own.
        let own_name = words(name.rsplit("__").next().unwrap_or(name));
        let name = words(name);
        let mut verbs = main_verbs(&own_name);
        if verbs.is_empty() {
            verbs = main_verbs(&name);
        }
        if READING_NOUNS.iter().any(|noun| name.ends_with(noun))
            && !matches!(VERBS.find(&own_name).next(), Some((_, [Verb::Does(Action::Update | Action::Delete), ..])))
        {
            verbs = vec![Verb::Reads];
        }
        if !verbs.contains(&Verb::Reads) {
            verbs.extend(main_verbs(summary));
        }
        let actions = verbs.iter().filter_map(|verb| match verb {
            Verb::Does(action) | Verb::NounLike(action) => Some(*action),
            Verb::Reads => None,
        });
        let named = things(&own_name);
        let things = if named != 0 { named } else { things(&name) | things(summary) };
        Self { actions: actions.collect(), things, only_drafts: name.contains("draft") }
    }

    pub fn does(&self, deed: Deed) -> bool {
        ACTIONS.iter().filter(|row| row.action == deed.action).any(|row| {
            let (claimed, own) = (deed.things & row.told_apart_by, self.things & row.told_apart_by);
            if self.actions.contains(&deed.action) {
                return claimed == 0 || own == 0 || claimed & own != 0;
            }
            let stops_short = self.only_drafts && matches!(deed.action, Action::Send | Action::Publish);
            deed.things & self.things != 0 && !stops_short && row.akin.iter().any(|akin| self.actions.contains(akin))
        })
    }
}

/// The first verb, and those joined to it as in `create_or_update`.
fn main_verbs(text: &str) -> Vec<Verb> {
    let found: Vec<_> = VERBS.find(text).collect();
    let is_sure = |verbs: &[Verb]| verbs.iter().any(|verb| !matches!(verb, Verb::NounLike(_)));
    let first = found.iter().position(|(_, verbs)| is_sure(verbs)).unwrap_or(0);
    let is_joined = |at: usize| [" and ", " or ", "并", "或", "和"].iter().any(|and| text[..at].ends_with(and));
    let main = found.iter().enumerate().filter(|(nth, (at, _))| *nth == first || is_joined(at.start));
    main.flat_map(|(_, (_, verbs))| verbs.iter().copied()).collect()
}

/// A snake, kebab or camel case name as folded words.
fn words(name: &str) -> String {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
    }
    fold(&spaced)
}
