//! Reads the arguments of a written call into a JSON object.

use serde_json::{Map, Value};

use crate::words::markup::{Arguments, PAIRS, PYTHON_ARGUMENT};

type Object = Map<String, Value>;

/// The arguments that open `text`, if they can be read, and how many bytes they take.
pub fn read(text: &str, form: Arguments) -> (Option<Object>, usize) {
    match form {
        Arguments::Json => json(text),
        Arguments::Python => python(text),
        Arguments::Opaque(closer) => (None, text.find(closer).map_or(0, |at| at + closer.len())),
        Arguments::Pairs(_) if text.trim_start().starts_with('{') => json(text),
        Arguments::Pairs(closer) => match text.split_once(closer) {
            Some((body, _)) => (Some(pairs(body)), body.len() + closer.len()),
            None => (None, 0),
        },
    }
}

fn json(text: &str) -> (Option<Object>, usize) {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    match values.next() {
        Some(Ok(Value::Object(object))) => (Some(object), values.byte_offset()),
        // As in OpenAI's own format.
        Some(Ok(Value::String(encoded))) => (serde_json::from_str(&encoded).ok(), values.byte_offset()),
        _ => (None, 0),
    }
}

/// These forms have no types, so a value that reads as JSON is taken for it, as the servers' parsers do.
fn pairs(body: &str) -> Object {
    let found = PAIRS.iter().flat_map(|pair| pair.regex().captures_iter(body));
    found
        .map(|pair| {
            let value = pair["value"].trim_matches(['\r', '\n']);
            let typed = serde_json::from_str(value).ok().filter(|_| pair.name("string").is_none());
            (pair["key"].trim().to_owned(), typed.unwrap_or_else(|| value.into()))
        })
        .collect()
}

fn python(text: &str) -> (Option<Object>, usize) {
    let mut object = Some(Object::new());
    let mut length = 0;
    while let Some(pair) = PYTHON_ARGUMENT.regex().captures(&text[length..]) {
        length += pair[0].len();
        object = object.zip(python_value(&pair["value"])).map(|(mut object, value)| {
            object.insert(pair["key"].to_owned(), value);
            object
        });
    }
    (object.filter(|_| text[length..].trim_start().starts_with(')')), length)
}

fn python_value(literal: &str) -> Option<Value> {
    match literal {
        "True" => Some(true.into()),
        "False" => Some(false.into()),
        "None" => Some(Value::Null),
        _ if literal.starts_with('\'') => Some(literal.trim_matches('\'').into()),
        _ => serde_json::from_str(literal).ok(),
    }
}
