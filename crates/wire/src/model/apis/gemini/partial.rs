//! Vertex AI can stream a call's arguments as values at JSON paths such as `$.recipients[0].name`.

use serde_json::Value;

use crate::json::{self, Json};
use crate::model::Call;

/// Deeper paths are ignored, since writing and dropping a tree recurses.
const MAX_DEPTH: usize = 64;

pub(super) struct PartialCall {
    call: Call,
    arguments: Value,
}

impl PartialCall {
    pub fn new(call: Call) -> Self {
        Self { call, arguments: Value::Null }
    }

    pub fn add(&mut self, piece: Json) {
        let [path, text, number, flag] = piece.pick(["jsonPath", "stringValue", "numberValue", "boolValue"]);
        match locate(&mut self.arguments, &path.str()) {
            Some(Value::String(start)) => *start += &text.str(),
            Some(place) if text.is_string() => *place = text.str().into(),
            Some(place) => *place = json::parse(number.or(flag).spelling()).unwrap_or_default(),
            None => {}
        }
    }

    pub fn finish(self) -> Call {
        if self.arguments.is_null() {
            self.call
        } else {
            Call { arguments: self.arguments.to_string().into(), ..self.call }
        }
    }
}

/// Makes the objects and arrays on the way. An array only grows at its end.
fn locate<'a>(mut value: &'a mut Value, path: &str) -> Option<&'a mut Value> {
    let mut rest = path.strip_prefix('$')?;
    for _ in 0..MAX_DEPTH {
        let key;
        if rest.is_empty() {
            return Some(value);
        } else if let Some(dotted) = rest.strip_prefix('.') {
            (key, rest) = dotted.split_at(dotted.find(['.', '[']).unwrap_or(dotted.len()));
        } else if let Some(quoted) = rest.strip_prefix("['") {
            (key, rest) = quoted.split_once("']")?;
        } else if let Some(quoted) = rest.strip_prefix("[\"") {
            (key, rest) = quoted.split_once("\"]")?;
        } else {
            (key, rest) = rest.strip_prefix('[')?.split_once(']')?;
            value = item(value, key.parse().ok()?)?;
            continue;
        }
        if value.is_null() {
            *value = Value::Object(Default::default());
        }
        value = value.as_object_mut()?.entry(key).or_insert(Value::Null);
    }
    None
}

fn item(array: &mut Value, index: usize) -> Option<&mut Value> {
    if array.is_null() {
        *array = Value::Array(Vec::new());
    }
    let items = array.as_array_mut()?;
    if index == items.len() {
        items.push(Value::Null);
    }
    items.get_mut(index)
}
