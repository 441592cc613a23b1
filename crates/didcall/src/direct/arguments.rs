//! A call's arguments, from `key=value`, `key=@file`, `@file` and `--args`.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};

use didcall_client::typing::Shape;
use didcall_diagnose::nearest;
use didcall_i18n::Text;
use serde_json::value::RawValue;

use super::WORDS;

const LARGEST_MEGABYTES: u64 = 64;

pub type Members = BTreeMap<String, Box<RawValue>>;

#[derive(Default)]
pub struct Arguments {
    /// Given as JSON, and sent as they are.
    exact: Members,
    typed: BTreeMap<String, Vec<String>>,
}

impl Arguments {
    /// Reads every file now, so that a slip costs no server start.
    pub fn parse<'w>(json: Option<&'w str>, words: impl IntoIterator<Item = &'w str>) -> Result<Self, Text> {
        let mut arguments = Self::default();
        json.into_iter().try_for_each(|json| arguments.add_json(json))?;
        for word in words {
            match word.split_once('=') {
                _ if word.starts_with(['@', '{']) => arguments.add_json(word)?,
                Some((name, text)) if !name.is_empty() => {
                    arguments.typed.entry(name.into()).or_default().push(content(text)?);
                }
                _ => return Err(WORDS.text("not-a-pair").with("word", word)),
            }
        }
        Ok(arguments)
    }

    fn add_json(&mut self, json: &str) -> Result<(), Text> {
        let members = serde_json::from_str::<Members>(content(json)?.trim_start_matches('\u{feff}'));
        self.exact.extend(members.map_err(|error| WORDS.text("not-an-object").with("error", error.to_string()))?);
        Ok(())
    }

    /// A name that the schema lacks, but that is close to one it has, is taken for a slip.
    pub fn for_schema(&self, schema: Shape<'_>) -> Result<Members, Text> {
        let mut members = self.exact.clone();
        for (name, texts) in &self.typed {
            let names = || schema.properties().map(|(known, _)| known);
            let unused = names().filter(|known| !self.typed.contains_key(*known) && !self.exact.contains_key(*known));
            if let Some(meant) = nearest(name, unused).filter(|_| names().all(|known| known != name)) {
                return Err(WORDS.text("argument-mistyped").with("name", name).with("nearest", meant));
            }
            members.insert(name.clone(), read(name, schema.property(name), texts)?);
        }
        Ok(members)
    }
}

pub fn read(name: &str, shape: Shape<'_>, texts: &[String]) -> Result<Box<RawValue>, Text> {
    shape.read(&texts.iter().map(String::as_str).collect::<Vec<_>>()).ok_or_else(|| {
        let key = if texts.len() > 1 { "wrong-types" } else { "wrong-type" };
        WORDS.text(key).with("name", name).with("types", shape.types().join(" | "))
    })
}

/// `@path` is a file's text, `@-` is stdin, and `@@` is an `@`.
fn content(text: &str) -> Result<String, Text> {
    let source: io::Result<Box<dyn Read>> = match text.strip_prefix('@') {
        None | Some("") => return Ok(text.into()),
        Some(escaped) if escaped.starts_with('@') => return Ok(escaped.into()),
        Some("-") => Ok(Box::new(io::stdin())),
        Some(path) => File::open(path).map(|file| Box::new(file) as _),
    };
    let about = |key| WORDS.text(key).with("file", &text[1..]);
    let content = source.and_then(|source| io::read_to_string(source.take((LARGEST_MEGABYTES << 20) + 1)));
    let content = content.map_err(|error| about("file-unreadable").with("error", error.to_string()))?;
    if content.len() as u64 > LARGEST_MEGABYTES << 20 {
        return Err(about("file-too-large").with("megabytes", LARGEST_MEGABYTES));
    }
    Ok(content.trim_start_matches('\u{feff}').into())
}
