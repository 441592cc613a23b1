//! Compares the arguments that a model wrote with those that a host passed on.

use serde_json::Value;

/// A change that is more than a host's tidying.
#[derive(Debug, PartialEq)]
pub(crate) struct Change {
    /// Such as `recipients[0].id`. Empty for the arguments as a whole.
    pub path: String,
    pub from: Value,
    /// `None` if the field was lost.
    pub to: Option<Value>,
}

/// Reads argument text, in which nothing at all means no arguments.
pub(crate) fn parse(text: &str) -> Option<Value> {
    didcall_wire::json::parse(if text.trim().is_empty() { "{}" } else { text }).ok()
}

/// Leaves out what hosts do on purpose: adding fields, dropping empty ones, and converting types without loss.
pub(crate) fn changes(written: &Value, passed: &Value) -> Vec<Change> {
    let mut changes = Vec::new();
    compare(written, passed, String::new(), &mut changes);
    changes
}

fn compare(written: &Value, passed: &Value, path: String, changes: &mut Vec<Change>) {
    match (written, passed) {
        (Value::Object(written), Value::Object(passed)) => {
            for (key, value) in written {
                let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
                match passed.get(key) {
                    Some(passed) => compare(value, passed, path, changes),
                    None if is_empty(value) => {}
                    None => changes.push(Change { path, from: value.clone(), to: None }),
                }
            }
        }
        (Value::Array(written), Value::Array(passed)) if written.len() == passed.len() => {
            for (index, (written, passed)) in written.iter().zip(passed).enumerate() {
                compare(written, passed, format!("{path}[{index}]"), changes);
            }
        }
        _ if written.is_null() || is_empty(written) && is_empty(passed) || same_scalar(written, passed) => {}
        (Value::String(text), _)
            if !passed.is_string() && decoded(text).is_some_and(|it| self::changes(&it, passed).is_empty()) => {}
        (_, Value::String(text))
            if !written.is_string()
                && let Some(inner) = decoded(text) =>
        {
            compare(written, &inner, path, changes);
        }
        (_, Value::Array(only)) if only.len() == 1 && only[0] == *written => {}
        _ => changes.push(Change { path, from: written.clone(), to: Some(passed.clone()) }),
    }
}

/// The value that a string holds as JSON text.
fn decoded(text: &str) -> Option<Value> {
    let text = if matches!(text, "True" | "False") { &text.to_lowercase() } else { text };
    didcall_wire::json::parse(text).ok().filter(|value| !value.is_string())
}

fn same_scalar(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::String(one), Value::String(other)) => one.trim().lines().eq(other.trim().lines()),
        (Value::Number(one), Value::Number(other)) => {
            // Through a float, 2^53 and 2^53 + 1 would be equal.
            let exact = |number: &serde_json::Number| {
                let whole_float = number.as_f64().filter(|float| float.fract() == 0.0 && float.abs() < 1e38);
                number.as_i128().or(whole_float.map(|float| float as i128))
            };
            one == other || exact(one).is_some() && exact(one) == exact(other)
        }
        _ => one == other,
    }
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.is_empty(),
        Value::Bool(_) | Value::Number(_) => false,
    }
}

/// How many top-level fields have the same value in both, and how many the larger one has.
pub(crate) fn overlap(one: &Value, other: &Value) -> (usize, usize) {
    let (Value::Object(one), Value::Object(other)) = (one, other) else { return (0, 0) };
    let same = one.iter().filter(|(key, value)| other.get(*key).is_some_and(|other| changes(value, other).is_empty()));
    (same.count(), one.len().max(other.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changed(written: &str, passed: &str) -> Vec<String> {
        changes(&parse(written).unwrap(), &parse(passed).unwrap()).into_iter().map(|change| change.path).collect()
    }

    #[test]
    fn tidying_is_no_change() {
        let written = r#"{"n": 1.0, "id": "7", "tags": "[\"a\"]", "note": null, "on": "true", "to": "c_1", "x": ""}"#;
        let passed = r#"{"on": true, "tags": ["a"], "id": 7, "n": 1, "limit": 20, "to": ["c_1"]}"#;
        assert_eq!(changed(written, passed), [""; 0]);
        assert_eq!(changed("", "{}"), [""; 0]);
        assert_eq!(changed(r#"{"text": "a\r\nb"}"#, r#"{"text": "a\nb"}"#), [""; 0]);
    }

    #[test]
    fn a_lost_or_different_value_is_named_by_its_path() {
        assert_eq!(changed(r#"{"to": [{"id": "a"}], "text": "Hi"}"#, r#"{"to": [{"id": "b"}]}"#), ["to[0].id", "text"]);
    }

    #[test]
    fn integers_are_compared_exactly() {
        assert_eq!(changed(r#"{"id": 9007199254740993}"#, r#"{"id": 9007199254740992}"#), ["id"]);
        assert_eq!(changed(r#"{"id": 9007199254740993}"#, r#"{"id": 9007199254740992.0}"#), ["id"]);
    }
}
