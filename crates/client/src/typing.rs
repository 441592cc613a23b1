//! Turns what a person types into the JSON that a schema asks for.

use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value};

/// How many subschemas are looked at for one value, so that a schema that refers to itself ends.
const MOST_BRANCHES: usize = 256;

/// A part of a schema, with the whole that its `$ref`s point into.
#[derive(Clone, Copy)]
pub struct Shape<'s> {
    root: &'s Value,
    pub own: &'s Value,
}

impl<'s> Shape<'s> {
    pub fn of(root: &'s Value) -> Self {
        Self { root, own: root }
    }

    pub fn properties(self) -> impl Iterator<Item = (&'s str, Self)> {
        let properties = self.keyword("properties").filter_map(Value::as_object).flat_map(Map::iter);
        properties.map(move |(name, own)| (name.as_str(), Self { own, ..self }))
    }

    /// One that the schema does not know takes any value.
    pub fn property(self, name: &str) -> Self {
        Self { own: self.keyword("properties").find_map(|it| it.get(name)).unwrap_or(&Value::Null), ..self }
    }

    pub fn required(self) -> impl Iterator<Item = &'s str> {
        self.own["required"].as_array().into_iter().flatten().filter_map(Value::as_str)
    }

    /// The JSON types that it allows, or none if it does not say.
    pub fn types(self) -> Vec<&'s str> {
        let named = self.keyword("type").flat_map(one_or_many).filter_map(Value::as_str);
        let mut types: Vec<_> = named.chain(self.choices().map(|choice| -> &'s str { type_of(choice) })).collect();
        types.sort_by_key(|name| (*name == "null", *name));
        types.dedup();
        types
    }

    /// Its own, or else that of what it refers to.
    pub fn description(self) -> Option<&'s str> {
        self.keyword("description").find_map(Value::as_str)
    }

    pub fn choices(self) -> impl Iterator<Item = &'s Value> {
        self.keyword("enum").flat_map(one_or_many).chain(self.keyword("const"))
    }

    /// Takes the texts that were given for one name. Several make an array. `None` if they do not fit.
    pub fn read(self, texts: &[&str]) -> Option<Box<RawValue>> {
        let whole = if let [text] = texts { self.read_one(text) } else { None };
        let items = Self { own: self.keyword("items").next().unwrap_or(&Value::Null), ..self };
        let listed = || {
            let is_broken_array = matches!(texts, [text] if text.trim_start().starts_with('['));
            let may_be_array = self.types().is_empty() || self.types().contains(&"array");
            let items: Option<Vec<_>> = texts.iter().map(|text| items.read_one(text)).collect();
            to_raw_value(&items.filter(|_| may_be_array && !is_broken_array)?).ok()
        };
        whole.or_else(listed)
    }

    fn read_one(self, text: &str) -> Option<Box<RawValue>> {
        let types = self.types();
        let word = ["true", "false", "null"].into_iter().find(|word| word.eq_ignore_ascii_case(text.trim()));
        let json = word.unwrap_or(text.trim().trim_start_matches('\u{feff}'));
        let kind = didcall_wire::json::parse(json).ok().as_ref().map(type_of).filter(|kind| *kind != "string");
        let fits = |kind| types.is_empty() || types.contains(&kind) || kind == "integer" && types.contains(&"number");
        if kind.is_some_and(fits) {
            RawValue::from_string(json.to_owned()).ok()
        } else {
            to_raw_value(text).ok().filter(|_| fits("string"))
        }
    }

    /// The keyword's values here and in all that this refers to or combines.
    fn keyword(self, name: &'static str) -> impl Iterator<Item = &'s Value> {
        let (mut branches, mut next) = (vec![self.own], 0);
        while let Some(&schema) = branches.get(next) {
            let referred = schema["$ref"].as_str().and_then(|path| self.root.pointer(path.strip_prefix('#')?));
            let combined = ["anyOf", "oneOf", "allOf"].into_iter().filter_map(|it| schema[it].as_array()).flatten();
            for branch in referred.into_iter().chain(combined).take(MOST_BRANCHES - branches.len()) {
                if !branches.iter().any(|seen| std::ptr::eq(*seen, branch)) {
                    branches.push(branch);
                }
            }
            next += 1;
        }
        branches.into_iter().filter_map(move |schema| schema.get(name))
    }
}

fn one_or_many(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.as_f64().is_some_and(|number| number.fract() == 0.0) => "integer",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

#[test]
fn the_schema_decides_what_a_text_means() {
    for (schema, texts, expected) in [
        (r#"{"type":"string"}"#, &["007"][..], Some(r#""007""#)),
        (r#"{"type":"string"}"#, &["true"], Some(r#""true""#)),
        (r#"{"type":"string"}"#, &["a", "b"], None),
        (r#"{"type":"integer"}"#, &["12345678901234567890123"], Some("12345678901234567890123")),
        (r#"{"type":"integer"}"#, &["1.5"], None),
        (r#"{"type":"number"}"#, &[" 2 "], Some("2")),
        (r#"{"type":"boolean"}"#, &["True"], Some("true")),
        (r#"{"anyOf":[{"type":"string"},{"type":"null"}]}"#, &["12"], Some(r#""12""#)),
        (r#"{"enum":["1","2"]}"#, &["1"], Some(r#""1""#)),
        (r#"{"type":"array","items":{"type":"string"}}"#, &["1", "b"], Some(r#"["1","b"]"#)),
        (r#"{"type":"array"}"#, &["[1,2]"], Some("[1,2]")),
        (r#"{"type":"array"}"#, &["[1,"], None),
        (r##"{"$ref":"#/$defs/a","$defs":{"a":{"anyOf":[{"$ref":"#"},{"type":"integer"}]}}}"##, &["3"], Some("3")),
        ("{}", &["hello"], Some(r#""hello""#)),
    ] {
        let read = Shape::of(&schema.parse().unwrap()).read(texts);
        assert_eq!(read.as_deref().map(RawValue::get), expected, "{schema} {texts:?}");
    }
}
