//! Finds tool calls that a model wrote into its text.

mod arguments;

use std::ops::Range;

use regex::Captures;

use crate::fold::{fold, head, tail};
use crate::words::markup::{Arguments, CLOSERS, EXAMPLE, INTENT, MARKUPS, NAME_AFTER_ARGUMENTS, OPENERS, PLACEHOLDERS};

/// Each call may be read to the end of the text, so only this many of one markup are.
const MAX_CALLS: usize = 128;
/// How far from a call its outer tokens, and the words that introduce it, are looked for.
const SURROUNDING_BYTES: usize = 200;

/// A tool call that a model wrote as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenCall {
    pub markup: Range<usize>,
    pub name: String,
    /// A JSON object, where the markup gives the arguments in a form that can be read.
    pub arguments: Option<String>,
}

/// Finds call markup of the known model families and prompt-mode hosts, unless it is shown as an example.
pub fn written_calls(text: &str) -> Vec<WrittenCall> {
    let mut found = Vec::new();
    for markup in MARKUPS.iter().filter(|markup| text.contains(markup.cue)) {
        let heads = markup.head.regex().captures_iter(text).take(MAX_CALLS);
        found.extend(heads.filter_map(|head| call(text, &head, markup.arguments)));
    }
    found.sort_by_key(|call| call.markup.start);

    let mut calls = Vec::new();
    let mut read_to = 0;
    let mut shown = false;
    for mut call in found {
        // Markup within a call is part of its arguments.
        if call.markup.end <= read_to {
            continue;
        }
        call.markup.start = call.markup.start.max(read_to);
        // One introduction covers a run of calls.
        if read_to == 0 || text[read_to..call.markup.start].contains(char::is_alphabetic) {
            shown = is_shown(&text[..call.markup.start], read_to);
        }
        read_to = call.markup.end;
        if !shown && !PLACEHOLDERS.iter().any(|name| call.name.eq_ignore_ascii_case(name)) {
            calls.push(call);
        }
    }
    calls
}

fn call(text: &str, call_head: &Captures, form: Arguments) -> Option<WrittenCall> {
    let whole = call_head.get(0)?;
    // Some heads are known only by what comes next, which belongs to the arguments.
    let body = call_head.name("next").map_or(whole.end(), |next| next.start());
    let (arguments, length) = arguments::read(&text[body..], form);
    let mut end = body + length;
    let name = match call_head.name("name") {
        Some(name) => name.as_str(),
        None => {
            let late = NAME_AFTER_ARGUMENTS.regex().captures(&text[end..])?;
            end += late.get(0)?.end();
            late.name("name")?.as_str()
        }
    };
    if arguments.as_ref().is_some_and(|arguments| {
        arguments.contains_key("properties") && arguments.get("type").is_some_and(|kind| kind == "object")
    }) {
        // A tool's definition.
        return None;
    }
    let before = tail(&text[..whole.start()], SURROUNDING_BYTES);
    let openers = OPENERS.regex().find(before).map_or(0, |openers| openers.len());
    let closers = CLOSERS
        .regex()
        .find(head(&text[end..], SURROUNDING_BYTES))
        .map_or(0, |closers| closers.as_str().trim_end().len());
    end += closers;
    if whole.as_str().starts_with("```tool_code") && text[end..].starts_with("\n```") {
        end += "\n```".len();
    }
    Some(WrittenCall {
        markup: whole.start() - openers..end,
        name: name.to_owned(),
        arguments: arguments.map(|arguments| serde_json::Value::Object(arguments).to_string()),
    })
}

/// Whether the markup that follows `before` is an example. The prose that counts starts at `prose_start`.
fn is_shown(before: &str, prose_start: usize) -> bool {
    let line = before.rsplit('\n').next().unwrap_or(before);
    if line.trim_start().starts_with('>') || line.replace("```", "").matches('`').count() % 2 == 1 {
        return true;
    }
    let in_a_fence = before.matches("```").count() % 2 == 1;
    let prose_end = before.rfind("```").filter(|_| in_a_fence).unwrap_or(before.len());
    let prose = before.get(prose_start..prose_end).unwrap_or_default();
    let prose = prose.rsplit("</think>").next().unwrap_or(prose).trim_end_matches(|c: char| !c.is_alphanumeric());
    let introduction = fold(tail(prose, SURROUNDING_BYTES));
    let last_sentence =
        introduction.rsplit(['\n', '!', '?']).next().and_then(|line| line.rsplit(". ").next()).unwrap_or_default();
    EXAMPLE.found_in(last_sentence) || (in_a_fence && !prose.is_empty() && !INTENT.found_in(&introduction))
}
