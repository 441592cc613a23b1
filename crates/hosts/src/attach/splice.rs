//! Edits to lists and maps that touch only their own bytes. Each insertion has a removal that undoes it exactly.
//!
//! None of this can tell whether an edit is right for an odd layout. The caller parses the result to find out.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::{Config, Format, Member, Node};

/// The comma after a value, past any comments, with the space that follows it.
static COMMA: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\A(?:\s|(?://|#).*\n|/\*(?:[^*]|\*+[^*/])*\*+/)*(,\s*)").expect("the pattern is valid")
});

pub struct Splices<'c> {
    text: &'c str,
    format: Format,
    line_end: &'static str,
    edits: Vec<(Range<usize>, String)>,
}

/// A JSON string is also a TOML and a YAML one.
pub fn literal(word: &str) -> String {
    serde_json::Value::from(word).to_string()
}

impl<'c> Splices<'c> {
    pub fn new(Config { text, format, .. }: &'c Config) -> Self {
        Self { text, format: *format, line_end: if text.contains("\r\n") { "\r\n" } else { "\n" }, edits: Vec::new() }
    }

    /// The edited text, unless edits overlap.
    pub fn finish(mut self) -> Option<String> {
        self.edits.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut edited, mut copied) = (String::with_capacity(self.text.len()), 0);
        for (range, new) in &self.edits {
            edited.extend([self.text.get(copied..range.start)?, new]);
            copied = range.end;
        }
        Some(edited + self.text.get(copied..)?)
    }

    /// The node as it is written, quotes and escapes included.
    pub fn source(&self, node: &Node) -> &'c str {
        self.text.get(node.span.clone()).unwrap_or_default()
    }

    pub fn replace(&mut self, range: Range<usize>, new: impl Into<String>) {
        self.edits.push((range, new.into()));
    }

    pub fn prepend(&mut self, list: &Node, literals: &[String]) {
        let Some(first) = list.as_list().and_then(<[_]>::first).map(|first| first.span.start) else {
            return self.insert(list.span.start + 1, literals.join(", "));
        };
        if self.is_bracketed(list) {
            self.insert(first, format!("{},{}", literals.join(", "), self.space_like_that_before(first)));
        } else {
            let dash = self.line_up_to(first);
            let lines = literals.iter().flat_map(|literal| [dash, literal, self.line_end]).collect();
            self.insert(first - dash.len(), lines);
        }
    }

    pub fn remove_first(&mut self, list: &Member, count: usize) {
        let items = list.node.as_list().unwrap_or_default();
        let (removed, emptied) = (&items[..count.min(items.len())], count >= items.len());
        match (self.is_bracketed(&list.node), emptied) {
            (true, true) if self.was_spread_over_lines(&list.node) => self.replace(list.node.span.clone(), "[]"),
            (true, _) => {
                for item in removed {
                    self.replace(item.span.clone(), "");
                    self.remove_comma_after(item);
                }
            }
            (false, true) => self.replace(list.key_span.end..list.node.span.end, ": []"),
            (false, false) => {
                for Node { span, .. } in removed {
                    let rest = self.text[span.end..].split_inclusive('\n').next().unwrap_or_default();
                    let end = span.end + if rest.trim().is_empty() { rest.len() } else { 0 };
                    self.replace(span.start - self.line_up_to(span.start).len()..end, "");
                }
            }
        }
    }

    /// Gives a member another key, in the same quotes.
    pub fn rename(&mut self, member: &Member, key: &str) {
        let renamed = self.text[member.key_span.clone()].replacen(&member.key, key, 1);
        self.replace(member.key_span.clone(), renamed);
    }

    /// Gives a string another plain word, in the same quotes.
    pub fn reword(&mut self, node: &Node, word: &str) {
        self.replace(node.span.clone(), self.source(node).replacen(node.as_str().unwrap_or_default(), word, 1));
    }

    /// Adds a member that is a list, after `previous`.
    pub fn add_list(&mut self, map: &Node, previous: &Member, key: &str, literals: &[String]) {
        if self.format != Format::Yaml || self.is_braced(map) {
            return self.add(map, previous, key, &format!("[{}]", literals.join(", ")));
        }
        // Brackets would give a meaning to the commas and braces of an unquoted command.
        let (line_end, indent) = (self.line_end, self.lead_of(previous));
        let items: String = literals.iter().map(|literal| format!("{line_end}{indent}  - {literal}")).collect();
        self.add_line(previous, &format!("{key}:{items}"));
    }

    pub fn add(&mut self, map: &Node, previous: &Member, key: &str, source: &str) {
        let member = self.pair(key, source);
        if !self.is_braced(map) {
            return self.add_line(previous, &member);
        }
        let space = self.space_like_that_before(previous.key_span.start);
        self.insert(previous.node.span.end, format!(",{space}{member}"));
    }

    pub fn pair(&self, key: &str, source: &str) -> String {
        match self.format {
            Format::Json => format!("\"{key}\": {source}"),
            Format::Toml => format!("{key} = {source}"),
            Format::Yaml => format!("{key}: {source}"),
        }
    }

    fn add_line(&mut self, previous: &Member, member: &str) {
        let (end, line) = (previous.node.span.end, [self.line_end, &self.lead_of(previous), member].concat());
        self.insert(end + self.text[end..].lines().next().unwrap_or_default().len(), line);
    }

    /// What a sibling's line starts with. In TOML that may be the start of a dotted key.
    fn lead_of(&self, member: &Member) -> String {
        let lead = self.line_up_to(member.key_span.start);
        if self.format == Format::Yaml { " ".repeat(lead.chars().count()) } else { lead.into() }
    }

    pub fn remove(&mut self, map: &Node, member: &Member) {
        let previous = map.members().iter().take_while(|other| other.key != member.key).last();
        let (start, end) = (member.key_span.start, member.node.span.end);
        if self.is_braced(map) {
            self.replace(start..end, "");
            self.remove_comma_after(&previous.unwrap_or(member).node);
        } else if let (Format::Yaml, None, [_, next, ..]) = (self.format, previous, map.members()) {
            // The first key may share its line with a list's dash.
            self.replace(start..next.key_span.start, "");
        } else {
            let above = &self.text[..start - self.line_up_to(start).len()];
            let above = above.strip_suffix("\r\n").or(above.strip_suffix('\n')).unwrap_or(above);
            self.replace(above.len()..end, "");
        }
    }

    fn insert(&mut self, at: usize, new: String) {
        self.replace(at..at, new);
    }

    fn remove_comma_after(&mut self, node: &Node) {
        if let Some(comma) = COMMA.captures(&self.text[node.span.end..]).and_then(|found| found.get(1)) {
            self.replace(node.span.end + comma.start()..node.span.end + comma.end(), "");
        }
    }

    fn is_bracketed(&self, list: &Node) -> bool {
        self.source(list).starts_with('[')
    }

    fn is_braced(&self, map: &Node) -> bool {
        self.source(map).starts_with('{')
    }

    /// As a formatter leaves a list, with no comment in it.
    fn was_spread_over_lines(&self, list: &Node) -> bool {
        let items = list.as_list().unwrap_or_default();
        let ends = [list.span.start + 1].into_iter().chain(items.iter().map(|item| item.span.end));
        let starts = items.iter().map(|item| item.span.start).chain([list.span.end - 1]);
        let gaps: String = ends.zip(starts).filter_map(|(end, start)| self.text.get(end..start)).collect();
        self.source(list)[1..].starts_with(['\r', '\n']) && gaps.chars().all(|gap| gap == ',' || gap.is_whitespace())
    }

    fn line_up_to(&self, at: usize) -> &'c str {
        self.text[..at].rsplit(['\n', '\u{feff}']).next().unwrap_or_default()
    }

    /// A new line with the same indent if `at` is first on its line, else a space.
    fn space_like_that_before(&self, at: usize) -> String {
        let unindented = self.text[..at].trim_end_matches([' ', '\t']);
        if unindented.ends_with('\n') { [self.line_end, &self.text[unindented.len()..at]].concat() } else { " ".into() }
    }
}
