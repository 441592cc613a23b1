//! The parts of a reply that a provider wants back, in its API's own form. Only a live reader keeps them.

use serde_json::{Map, Value};

use crate::json::{self, Json};

#[derive(Default)]
pub(super) struct Echo(pub Vec<Value>);

impl Echo {
    pub fn add(&mut self, piece: Json) {
        self.0.extend(value(piece).filter(Value::is_object));
    }

    /// Lengthens a string of the latest piece.
    pub fn append(&mut self, key: &str, more: Json) {
        if more.is_string() {
            lengthen(self.last().entry(key).or_insert(Value::Null), &more.str());
        }
    }

    /// The latest piece. An API that wants fields of a message back has only one.
    pub fn last(&mut self) -> &mut Map<String, Value> {
        if self.0.is_empty() {
            self.0.push(Map::new().into());
        }
        self.0.last_mut().and_then(Value::as_object_mut).expect("pieces are objects")
    }

    /// A list in the latest piece.
    pub fn list(&mut self, key: &str) -> &mut Vec<Value> {
        self.last().entry(key).or_insert(Value::Array(Vec::new())).as_array_mut().expect("the key holds only lists")
    }
}

pub(super) fn value(piece: Json) -> Option<Value> {
    json::parse(piece.spelling()).ok()
}

pub(super) fn lengthen(text: &mut Value, more: &str) {
    match text {
        Value::String(text) => text.push_str(more),
        other => *other = more.into(),
    }
}
