//! Output schemas, in few words.

use serde_json::{Map, Value, json};

/// An object of these strings and these other fields. Any may be left out.
pub fn object(strings: &[&str], others: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    let strings = strings.iter().map(|&name| (name, of_type("string")));
    let others = others.into_iter().map(|(name, schema)| (name.to_owned(), schema));
    let properties: Map<_, _> = strings.map(|(name, schema)| (name.to_owned(), schema)).chain(others).collect();
    json!({"type": "object", "properties": properties, "additionalProperties": false})
}

pub fn list(item: Value) -> Value {
    json!({"type": "array", "items": item})
}

pub fn of_type(name: &str) -> Value {
    json!({"type": name})
}

pub fn strings() -> Value {
    list(of_type("string"))
}

/// An object with any keys.
pub fn table(value: Value) -> Value {
    json!({"type": "object", "additionalProperties": value})
}
