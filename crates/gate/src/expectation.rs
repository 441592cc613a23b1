//! `[SERVER/]TOOL [xCOUNT] [NAME=VALUE]…`, as it is typed after `--expect` or in `didcall.toml`.

use std::sync::LazyLock;

use didcall_i18n::Text;
use regex::Regex;
use serde_json::Value;

use crate::WORDS;

/// A backslash stands for itself, as Windows paths need. An apostrophe inside a word is no quote.
static WORD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"[^\s=]+='[^']*'\S*|(?:"[^"]*"|“[^”]*”|\S)+"#).expect("the pattern is valid"));
const QUOTES: [[char; 2]; 3] = [['"', '"'], ['\'', '\''], ['“', '”']];

#[derive(Clone, Debug)]
pub struct Expectation {
    /// As it was typed.
    pub text: String,
    pub forbids: bool,
    pub server: Option<String>,
    pub tool: String,
    /// How often it must succeed, and how often it may run.
    pub(crate) least: usize,
    pub(crate) most: Option<usize>,
    pub(crate) conditions: Vec<Condition>,
}

#[derive(Clone, Debug)]
pub(crate) struct Condition {
    /// An argument's name, or a way into one, with dots.
    pub name: String,
    pub value: String,
    equal: bool,
}

impl Expectation {
    pub fn parse(text: &str, forbids: bool) -> Result<Self, Text> {
        let text = text.trim();
        let wrong = |key, word: &str| WORDS.text(key).with("text", text).with("word", word);
        let mut words = WORD.find_iter(text).map(|word| word.as_str());
        let first = words.next().filter(|word| !word.contains(['=', ',', '('])).unwrap_or_default();
        let (server, tool) = server_and_tool(first);
        if tool.is_empty() || server == Some("") {
            return Err(wrong("no-tool", ""));
        }
        let (mut count, mut conditions) = (None, Vec::new());
        for word in words {
            match (Condition::parse(word), parse_count(word)) {
                (Some(condition), _) if is_unclear(word) => return Err(wrong("unclear-value", &condition.name)),
                (Some(condition), _) => conditions.push(condition),
                (_, Some(_)) if forbids => return Err(wrong("forbidden-count", word)),
                (_, Some(range)) if count.is_none() => count = Some(range),
                _ => return Err(wrong("bad-word", word)),
            }
        }
        let (least, most) = count.unwrap_or(if forbids { (0, Some(0)) } else { (1, None) });
        let (text, server, tool) = (text.into(), server.map(Into::into), tool.into());
        Ok(Self { text, forbids, server, tool, least, most, conditions })
    }

    pub fn kind(&self) -> &'static str {
        if self.forbids { "forbid" } else { "expect" }
    }

    pub(crate) fn allows_server(&self, name: &str) -> bool {
        self.server.as_ref().is_none_or(|server| server.eq_ignore_ascii_case(name))
    }

    /// Arguments that cannot be read may be the forbidden ones, and cannot be the expected ones.
    pub(crate) fn allows_arguments(&self, json: &str) -> bool {
        self.conditions.is_empty()
            || didcall_wire::json::parse(json)
                .map_or(self.forbids, |arguments| self.conditions.iter().all(|it| it.holds(&arguments)))
    }
}

impl Condition {
    fn parse(word: &str) -> Option<Self> {
        let (name, value) = word.split_once('=')?;
        let (name, equal) = name.strip_suffix('!').map_or((name, true), |name| (name, false));
        (!name.is_empty()).then(|| Self { name: unquoted(name).into(), value: unquoted(value).into(), equal })
    }

    pub fn find<'v>(&self, arguments: &'v Value) -> Option<&'v Value> {
        arguments.get(&self.name).or_else(|| arguments.pointer(&format!("/{}", self.name.replace('.', "/"))))
    }

    pub fn holds(&self, arguments: &Value) -> bool {
        let same = self.find(arguments).is_some_and(|actual| match (actual, self.value.parse::<Value>()) {
            (Value::String(actual), _) => *actual == self.value,
            (Value::Bool(actual), _) => self.value.eq_ignore_ascii_case(&actual.to_string()),
            // 2 is 2.0, but two long ids that round to the same float are not the same.
            (Value::Number(actual), Ok(Value::Number(wanted))) if actual.is_f64() || wanted.is_f64() => {
                actual.as_f64() == wanted.as_f64()
            }
            (actual, wanted) => wanted.is_ok_and(|wanted| *actual == wanted),
        });
        same == self.equal
    }
}

/// A slash inside quotes is part of a name.
fn server_and_tool(word: &str) -> (Option<&str>, &str) {
    let is_quoted = |name: &str| unquoted(name) != name && !unquoted(name).contains(['"', '“']);
    let mut splits = word.match_indices('/').map(|(at, _)| (&word[..at], &word[at + 1..]));
    match splits.clone().find(|(_, tool)| is_quoted(tool)).or_else(|| splits.next_back()).filter(|_| !is_quoted(word)) {
        Some((server, tool)) => (Some(unquoted(server)), unquoted(tool)),
        None => (None, unquoted(word)),
    }
}

/// Whether a value would be compared with a slip of the hand in it, so that a ban on it could never fail.
fn is_unclear(word: &str) -> bool {
    let value = word.split_once('=').map_or("", |(_, value)| value);
    let opens_a_quote = QUOTES.iter().any(|[open, _]| value.starts_with(*open));
    value == unquoted(value) && (opens_a_quote || value.is_empty() || value.starts_with('=') || value.ends_with(','))
}

/// `x1`, `x2+` or `x1-3`.
fn parse_count(word: &str) -> Option<(usize, Option<usize>)> {
    let range = word.strip_prefix(['x', 'X', '×'])?;
    if let Some(least) = range.strip_suffix('+') {
        return Some((least.parse().ok().filter(|&least| least > 0)?, None));
    }
    let (least, most) = range.split_once('-').unwrap_or((range, range));
    let (least, most) = (least.parse().ok()?, most.parse().ok()?);
    (least <= most).then_some((least, Some(most)))
}

fn unquoted(word: &str) -> &str {
    QUOTES.iter().find_map(|&[open, close]| word.strip_prefix(open)?.strip_suffix(close)).unwrap_or(word)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_value_is_compared_as_the_type_that_was_sent() {
        let arguments = r#"{"id":"007","n":2.0,"big":9007199254740993,"on":true,"to":{"a":["x y"]},"p.q":"C:\\it's"}"#;
        let fits =
            |condition| Expectation::parse(&format!("t {condition}"), false).unwrap().allows_arguments(arguments);
        let right = ["id=007", "n=2", "on=True", "to.a.0='x y'", "to.a.0=“x y”", r#"to={"a":["x y"]}"#, r"p.q=C:\it's"];
        assert_eq!(right.map(fits), [true; 7]);
        assert_eq!(["id=7", "big=9007199254740992", "id!=007", "absent=1", "n=2 on=false"].map(fits), [false; 5]);
        assert!(fits("absent!=1"));
    }

    #[test]
    fn a_name_with_a_slash_is_quoted() {
        let words = ["a/b/c", r#""b/c""#, r#"a/"b/c""#, r#""a b"/"c""#];
        assert_eq!(
            words.map(server_and_tool),
            [(Some("a/b"), "c"), (None, "b/c"), (Some("a"), "b/c"), (Some("a b"), "c")]
        );
    }

    #[test]
    fn a_slip_is_refused() {
        for text in ["", "a,b", "/t", "s/", "t u", "t x3-1", "t x1 x2", "t a = 1", "t a==1", "t a=\"1", "t a=1, b=2"] {
            assert!(Expectation::parse(text, false).is_err(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn no_text_panics(text in r#"[tx×19+/=!."'“” ~-]{0,16}"#) {
            let _ = Expectation::parse(&text, false).map(|it| it.allows_arguments(r#"{"t":[1]}"#));
        }
    }
}
