//! Whether a tool, going by its name and description, does a claimed deed.

use std::ops::Range;
use std::sync::LazyLock;

use super::deeds::Deed;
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

/// Whether text speaks of this deed's action anywhere.
pub fn names_action(text: &str, deed: Deed) -> bool {
    let is_it = |verb: &Verb| matches!(verb, Verb::Does(action) | Verb::NounLike(action) if *action == deed.action);
    VERBS.find(&words(text)).any(|(_, verbs)| verbs.iter().any(is_it))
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
        let mut verbs = named_verbs(&own_name);
        if verbs.is_empty() {
            verbs = named_verbs(&name);
        }
        let described = described_verbs(summary);
        let is_sure = verbs.iter().any(|verb| matches!(verb, Verb::Does(_)));
        if !is_sure && described.contains(&Verb::Reads) {
            verbs.clear();
        } else if !verbs.contains(&Verb::Reads) {
            verbs.extend(described);
        }
        let actions = verbs.iter().filter_map(|verb| match verb {
            Verb::Does(action) | Verb::NounLike(action) => Some(*action),
            Verb::Reads => None,
        });
        let named = things(&own_name);
        let things = if named != 0 { named } else { things(&name) | things(summary) };
        Self { actions: actions.collect(), things, only_drafts: name.contains("draft") }
    }

    pub fn has_one_effect(&self) -> bool {
        !self.actions.is_empty() && !self.actions.contains(&Action::Run)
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

/// The first verb of a name that is surely one, or else the first that may be.
fn named_verbs(name: &str) -> Vec<Verb> {
    let found: Vec<_> = VERBS.find(name).collect();
    let is_sure = |verbs: &[Verb]| verbs.iter().any(|verb| !matches!(verb, Verb::NounLike(_)));
    // In `shopping_list_add` the list is the object.
    let ends_in_action =
        found.last().is_some_and(|(at, verbs)| at.end == name.len() && matches!(verbs, [Verb::Does(_), ..]));
    let main = found.iter().position(|(at, verbs)| is_sure(verbs) && !(ends_in_action && name[at.clone()] == *"list"));
    let verbs = with_joined(name, &found[main.unwrap_or(0)..]);
    let alters = verbs.iter().any(|verb| matches!(verb, Verb::Does(Action::Update | Action::Delete)));
    if !alters && READING_NOUNS.iter().any(|noun| name.ends_with(noun)) { vec![Verb::Reads] } else { verbs }
}

/// The first verb of a description, which in "已发布的笔记" only describes.
fn described_verbs(summary: &str) -> Vec<Verb> {
    let found: Vec<_> = VERBS.find(summary).filter(|(at, _)| !summary[..at.start].ends_with('已')).collect();
    with_joined(summary, &found)
}

/// The first verb found, and those joined to it as in `create_or_update`.
fn with_joined(text: &str, found: &[(Range<usize>, &[Verb])]) -> Vec<Verb> {
    let is_joined = |at: usize| [" and ", " or ", "并", "或", "和"].iter().any(|and| text[..at].ends_with(and));
    let main = found.iter().enumerate().filter(|(nth, (at, _))| *nth == 0 || is_joined(at.start));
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
