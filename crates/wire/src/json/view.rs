//! Reads the wanted fields of JSON text in place, without building a tree.
//!
//! A field that is missing or has the wrong type reads as empty, so it never spoils its neighbours. Nothing here
//! recurses, so any depth of nesting is safe.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{BOM, unquote};
use crate::Str;

/// One value as it was spelled, or the absence of one.
#[derive(Clone, Copy)]
pub(crate) struct Json<'a> {
    owner: &'a Str,
    spelling: &'a str,
}

impl<'a> Json<'a> {
    /// Does not check the text. If it is malformed, it has no members and no items.
    pub fn new(owner: &'a Str) -> Self {
        Self { owner, spelling: owner.trim_start_matches(BOM).trim_ascii() }
    }

    pub fn is_valid(self) -> bool {
        serde_json::from_str::<IgnoredAny>(self.spelling).is_ok()
    }

    /// Visits an object's members, and tells whether it was a well-formed object.
    pub fn members(self, mut visit: impl FnMut(Cow<'a, str>, Self)) -> bool {
        let mut parser = serde_json::Deserializer::from_str(self.spelling);
        let visitor = Members(|key, value| visit(unquote(key), self.part(value)));
        self.is_object() && parser.deserialize_map(visitor).is_ok() && parser.end().is_ok()
    }

    /// The values of `keys`, in one pass. Of a repeated key the last counts, as in JavaScript and Python.
    pub fn pick<const N: usize>(self, keys: [&str; N]) -> [Self; N] {
        let absent = [self.part(""); N];
        let mut values = absent;
        let valid = self.members(|key, value| {
            if let Some(at) = keys.iter().position(|wanted| *wanted == key) {
                values[at] = value;
            }
        });
        if valid { values } else { absent }
    }

    pub fn get(self, key: &str) -> Self {
        self.pick([key])[0]
    }

    pub fn items(self) -> impl Iterator<Item = Self> {
        let items = self.is_array().then(|| serde_json::from_str::<Vec<&RawValue>>(self.spelling).ok());
        items.flatten().into_iter().flatten().map(move |item| self.part(item.get()))
    }

    /// An array's items, or a value that stands alone where an array belongs.
    pub fn one_or_many(self) -> impl Iterator<Item = Self> {
        self.items().chain((self.is_set() && !self.is_array()).then_some(self))
    }

    pub fn or(self, other: Self) -> Self {
        if self.is_set() { self } else { other }
    }

    pub fn exists(self) -> bool {
        !self.spelling.is_empty()
    }

    /// Present and not null.
    pub fn is_set(self) -> bool {
        self.exists() && self.spelling != "null"
    }

    /// Set, and neither false nor an empty string, array or object.
    pub fn has_content(self) -> bool {
        self.is_set() && !matches!(self.spelling, "false" | "\"\"" | "[]" | "{}")
    }

    pub fn is_true(self) -> bool {
        self.spelling == "true"
    }

    pub fn is_false(self) -> bool {
        self.spelling == "false"
    }

    pub fn is_string(self) -> bool {
        self.spelling.starts_with('"')
    }

    pub fn is_object(self) -> bool {
        self.spelling.starts_with('{')
    }

    pub fn is_array(self) -> bool {
        self.spelling.starts_with('[')
    }

    pub fn is(self, text: &str) -> bool {
        self.is_string() && self.str() == text
    }

    pub fn count(self) -> Option<u64> {
        self.spelling.parse().ok()
    }

    pub fn spelling(self) -> &'a str {
        self.spelling
    }

    /// A string's text.
    pub fn str(self) -> Cow<'a, str> {
        unquote(self.spelling)
    }

    /// A string's text, which shares the owner's memory unless it has escapes.
    pub fn text(self) -> Str {
        match self.str() {
            Cow::Borrowed(text) => self.owner.substr_from(text),
            Cow::Owned(text) => text.into(),
        }
    }

    pub fn text_if_string(self) -> Option<Str> {
        self.is_string().then(|| self.text())
    }

    /// A string's text, or the spelling of any other value but null.
    pub fn shown(self) -> Str {
        self.text_if_string().or_else(|| self.raw_if_set()).unwrap_or_default()
    }

    pub fn raw(self) -> Str {
        self.owner.substr_from(self.spelling)
    }

    pub fn raw_if_set(self) -> Option<Str> {
        self.is_set().then(|| self.raw())
    }

    fn part(self, spelling: &'a str) -> Self {
        Self { owner: self.owner, spelling }
    }
}

/// An object that is too large to pass over once for each question.
pub(crate) struct Object<'a> {
    members: Vec<(Cow<'a, str>, Json<'a>)>,
    absent: Json<'a>,
}

impl<'a> Object<'a> {
    pub fn new(json: Json<'a>) -> Option<Self> {
        let mut members = Vec::new();
        json.members(|key, value| members.push((key, value))).then_some(Self { members, absent: json.part("") })
    }

    pub fn get(&self, key: &str) -> Json<'a> {
        self.members.iter().rfind(|(name, _)| name == key).map_or(self.absent, |(_, value)| *value)
    }
}

struct Members<F>(F);

impl<'a, F: FnMut(&'a str, &'a str)> Visitor<'a> for Members<F> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<(), A::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            self.0(key.get(), value.get());
        }
        Ok(())
    }
}
