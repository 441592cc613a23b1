//! A call's arguments, as models really write them: with nulls and blanks for what they leave out.

use std::collections::BTreeMap;
use std::str::FromStr;

use didcall_i18n::Text;
use serde_json::Value;

use crate::WORDS;
use crate::pen::MARKS;
use crate::tools::Tool;

pub struct Arguments(BTreeMap<String, String>);

impl Arguments {
    pub fn of(given: &Value, tool: &Tool) -> Result<Self, Text> {
        let names = || tool.parameters.iter().map(|parameter| parameter.name);
        let wrong = |key| WORDS.text(key).with("tool", tool.name).with("names", names().collect::<Vec<_>>().join(", "));
        if !given.is_object() && !given.is_null() {
            return Err(wrong("arguments-not-object"));
        }
        let mut arguments = BTreeMap::new();
        for (name, value) in given.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
            if names().all(|known| known != name) {
                return Err(wrong("argument-unknown").with("name", name));
            }
            let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().trim_matches(MARKS).into());
            arguments.extend((!text.is_empty()).then(|| (name.clone(), text)));
        }
        Ok(Self(arguments))
    }

    pub fn get(&self, name: &str) -> Option<String> {
        self.0.get(name).cloned()
    }

    pub fn required(&self, name: &str) -> Result<String, Text> {
        self.get(name).ok_or_else(|| WORDS.text("argument-missing").with("name", name))
    }

    pub fn cursor<T: FromStr>(&self) -> Result<Option<T>, Text> {
        self.get("cursor").map(|cursor| cursor.parse().map_err(|_| bad_cursor())).transpose()
    }
}

pub fn bad_cursor() -> Text {
    WORDS.text("bad-cursor")
}

/// The items from `start` on, at most `most` of them, and where the next page starts if there is one.
pub fn page<T>(items: &[T], start: usize, most: usize) -> Result<(&[T], Option<usize>), Text> {
    let rest = items.get(start..).ok_or_else(bad_cursor)?;
    Ok((&rest[..rest.len().min(most)], (rest.len() > most).then_some(start + most)))
}
