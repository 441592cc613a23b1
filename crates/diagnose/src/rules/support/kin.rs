//! Whether a text presents a word as one of a server's tools.

use foldhash::HashSet;

use crate::join::names::Words;
use crate::rules::prelude::pattern;

/// How much of the text on either side of a word is read.
const NEAR_BYTES: usize = 48;
/// How far back another item of the same list is looked for.
const LIST_BYTES: usize = 600;

/// What a server's tool names have in common: how they join words, and the words that they start and end with.
pub(in crate::rules) struct Kin<'l> {
    names: HashSet<&'l str>,
    firsts: HashSet<(Option<char>, String)>,
    lasts: HashSet<(Option<char>, String)>,
}

impl<'l> Kin<'l> {
    pub fn of(names: impl Iterator<Item = &'l str>) -> Self {
        let names: HashSet<_> = names.collect();
        let (firsts, lasts) = names.iter().filter_map(|name| ends(name)).unzip();
        Self { names, firsts, lasts }
    }

    pub fn is_presented(&self, word: &str, before: &str, after: &str) -> bool {
        let Some((first, last)) = ends(word) else { return false };
        let (same_start, same_end) = (self.firsts.contains(&first), self.lasts.contains(&last));
        // A server may list such a tool only to clients that have the capability.
        if !same_start && !same_end || pattern!("(?i-u:roots|sampling|elicit)").is_match(word) {
            return false;
        }
        let (near, after) = (tail(before, NEAR_BYTES), &after[..after.floor_char_boundary(NEAR_BYTES)]);
        let warned_off = pattern!(
            r"(?i-u:\b(?:not|never|no|avoid|instead of|formerly|previously|deprecated|old|legacy|if)\b|n't)[^.,;\n]*$|(?:不要|勿|不再|不能|旧)[^。，；\n]*$"
        );
        let something_else = pattern!(
            r#"^\*[^*]|^[=/]|^[ `'"*]*(?:(?i-u:(?:field|param(?:eter)?|argument|option|flag|value|key|property|prompt|resource|skill|event|mode|scope|permission|table|column|method|endpoint)s?\b|\(?(?:if|when|where) (?:it is |it's )?(?:available|enabled|present))|字段|参数)"#
        );
        if warned_off.is_match(near) || something_else.is_match(after) {
            return false;
        }
        let called_a_tool = pattern!(r#"(?i-u:\b(?:call|calling|invoke|tool)(?: the)?)[ `'"*]+$|调用[ `'"*]*$"#)
            .is_match(near)
            || pattern!(r#"^[ `'"*]*(?:(?-u:tool\b)|工具)"#).is_match(after);
        let used =
            pattern!(r#"(?i-u:\b(?:use|using|with|via|run)(?: the)?)[ `'"*]+$|(?:用|通过)[ `'"*]*$"#).is_match(near);
        // Prose has hyphens of its own, and code has camel case.
        let stands_out = first.0 == Some('_') || near.ends_with(['`', '\'', '"']);
        called_a_tool && (same_start || stands_out)
            || same_start && (used && stands_out || self.continues_a_list(before))
    }

    /// Whether the word opens an item of a list, as a listed tool opened an earlier one.
    fn continues_a_list(&self, before: &str) -> bool {
        let item = pattern!(r"^ *(?:[-*•]|[0-9]+[.)]) +[`*]*([A-Za-z0-9_-]*)");
        let opening = |line| item.captures(line).and_then(|found| found.get(1));
        let mut lines = tail(before, LIST_BYTES).rsplit('\n');
        lines.next().is_some_and(|line| opening(line).is_some_and(|word| word.start() == line.len()))
            && lines.map_while(opening).any(|word| self.names.contains(word.as_str()))
    }
}

type End = (Option<char>, String);

/// The first and the last word of a name that has several, each with the sign that joins them.
fn ends(name: &str) -> Option<(End, End)> {
    let is_joined = name.contains(['_', '-']) || name.contains(|letter: char| letter.is_ascii_uppercase());
    if !is_joined || name.contains('.') || name.contains("__") || name.ends_with('_') {
        return None;
    }
    let (joint, words) = (['_', '-'].into_iter().find(|&sign| name.contains(sign)), Words::of(name));
    let (first, last) = words.first_and_last()?;
    let is_constant = !name.contains(|letter: char| letter.is_ascii_lowercase());
    (!is_constant).then(|| ((joint, first.into()), (joint, last.into())))
}

fn tail(text: &str, bytes: usize) -> &str {
    &text[text.floor_char_boundary(text.len().saturating_sub(bytes))..]
}
