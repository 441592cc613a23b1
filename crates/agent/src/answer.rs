//! A tool's result: its fields as structured content, and the same in lines for hosts that show only text.

use std::fmt::Write;

use didcall_diagnose::own::SIGN;
use didcall_i18n::Text;
use didcall_serve::text_result;
use serde_json::{Map, Value};

use crate::WORDS;
use crate::pen::{MARKS, Pen};

/// Messages that advise an option of the command line. This crate's catalogue has others under the same keys.
const REWORDED: [&str; 7] = [
    "args-not-json",
    "arguments-hidden",
    "bad-since",
    "call-unknown",
    "no-longer-read-only",
    "recorded-not-json",
    "rule-unknown",
];

pub fn result(mut fields: Value, pen: &Pen) -> Value {
    prune(&mut fields);
    let Value::Object(mut fields) = fields else { unreachable!("each tool answers with an object") };
    let mut text = notice(pen);
    write_fields(&mut text, &fields, "");
    fields.shift_insert(0, "notice".into(), notice(pen).into());
    let mut result = text_result(&text, false);
    result["structuredContent"] = fields.into();
    result
}

pub fn refusal(problem: &Text, pen: &Pen) -> Value {
    let words = pen.say(&reworded(problem));
    let lead = if words.contains(MARKS) { notice(pen) } else { SIGN.into() };
    text_result(&format!("{lead} {words}"), true)
}

pub fn reworded(words: &Text) -> Text {
    if REWORDED.contains(&words.key()) { words.moved_to(&WORDS, words.key()) } else { words.clone() }
}

fn notice(pen: &Pen) -> String {
    format!("{SIGN} {}", WORDS.text("notice").render(pen.lang))
}

fn prune(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(prune),
        Value::Object(fields) => fields.retain(|_, value| {
            prune(value);
            let is_empty = value.as_array().is_some_and(Vec::is_empty) || value.as_object().is_some_and(Map::is_empty);
            !(is_empty || value.is_null() || *value == "" || *value == false)
        }),
        _ => {}
    }
}

fn write_fields<'v>(text: &mut String, fields: impl IntoIterator<Item = (&'v String, &'v Value)>, indent: &str) {
    for (key, value) in fields {
        let _ = write!(text, "\n{indent}{key}:");
        match value {
            Value::Array(items) if !items.iter().all(is_word) => items.iter().for_each(|item| {
                let _ = write!(text, "\n{indent}-");
                write_value(text, item, indent);
            }),
            _ => write_value(text, value, indent),
        }
    }
}

/// An object's single words share its first line, and so does a text with its label.
fn write_value(text: &mut String, value: &Value, indent: &str) {
    match value {
        Value::Object(fields) => {
            let label = fields.get("what");
            let others = fields.iter().filter(|(key, _)| label.is_none() || !matches!(key.as_str(), "what" | "text"));
            let (words, rest): (Vec<_>, Vec<_>) = others.partition(|(_, value)| is_word(value));
            text.extend(words.into_iter().map(|(key, value)| format!(" {key}={}", spelled(value))));
            text.extend(label.map(|label| format!(" {}", spelled(label))));
            text.extend(label.and(fields.get("text")).map(|labelled| format!(": {}", spelled(labelled))));
            write_fields(text, rest, &format!("{indent}  "));
        }
        Value::Array(items) => text.extend(items.iter().map(|item| format!(" {}", spelled(item)))),
        _ => text.extend([" ", &spelled(value)]),
    }
}

fn is_word(value: &Value) -> bool {
    value.as_str().map_or(!value.is_array() && !value.is_object(), |text| text.bytes().all(|it| it.is_ascii_graphic()))
}

fn spelled(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
