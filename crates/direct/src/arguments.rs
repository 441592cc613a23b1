//! A call's arguments: some given as JSON, and some as texts that the tool's schema gives a type.

use std::collections::BTreeMap;

use didcall_client::typing::Shape;
use didcall_diagnose::nearest;
use didcall_i18n::Text;
use serde_json::value::RawValue;

use crate::WORDS;

pub type Members = BTreeMap<String, Box<RawValue>>;

#[derive(Default)]
pub struct Arguments {
    /// Sent as they are.
    pub exact: Members,
    /// Several texts for one name make an array.
    pub typed: BTreeMap<String, Vec<String>>,
}

impl Arguments {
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

/// The value of one argument.
pub fn read(name: &str, shape: Shape<'_>, texts: &[String]) -> Result<Box<RawValue>, Text> {
    shape.read(&texts.iter().map(String::as_str).collect::<Vec<_>>()).ok_or_else(|| {
        let key = if texts.len() > 1 { "wrong-types" } else { "wrong-type" };
        WORDS.text(key).with("name", name).with("types", shape.types().join(" | "))
    })
}
