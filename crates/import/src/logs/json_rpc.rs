//! A home-made log: JSON-RPC messages, bare, after a prefix, inside a JSON record, or spread over several lines.
//!
//! Words such as "sent" depend on who kept the log, so the sender is left to be told from the message.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::{Event, Format, Line};
use crate::rpc::{Envelope, is_unfinished};
use crate::{PLAUSIBLE, pattern};

/// How many brackets of a line may turn out to open no message.
const FALSE_STARTS: usize = 16;
/// How deep in a record a message may lie.
const WRAPPINGS: usize = 3;
const SPREAD_BYTES: usize = 32 << 20;

#[derive(Default)]
pub struct JsonRpc {
    /// The lines so far of a value that was printed with indentation.
    spread: String,
}

impl Format for JsonRpc {
    fn name(&self) -> &'static str {
        "format-json-rpc"
    }

    fn read(&mut self, line: &str) -> Option<Line> {
        let indented = line.starts_with([' ', '\t']) || line.is_empty();
        if !self.spread.is_empty() && (indented || line.starts_with(['}', ']'])) && self.spread.len() < SPREAD_BYTES {
            self.spread += line.trim_start();
            return if indented { None } else { in_text(&std::mem::take(&mut self.spread)) };
        }
        let torn = std::mem::take(&mut self.spread);
        if line.ends_with(['{', '[']) {
            line.clone_into(&mut self.spread);
            return in_text(&torn);
        }
        in_text(line).or_else(|| in_text(&torn))
    }
}

fn in_text(text: &str) -> Option<Line> {
    let found = message_in(text, WRAPPINGS);
    let broken = || pattern!(r#"\{.*["']jsonrpc\\?["']"#).is_match(text).then_some(Event::Omitted);
    let (around, event) = match found {
        Some((spelling, message)) => (text.replacen(spelling, "", 1), Event::Message(None, message)),
        None => (text.split('{').next()?.to_owned(), broken()?),
    };
    Some(Line { at: time_in(&around), server: None, event })
}

/// The first message, as it is spelled in `text` and as it was sent.
fn message_in(text: &str, wrappings: usize) -> Option<(&str, String)> {
    let mut rest = text;
    for _ in 0..FALSE_STARTS {
        rest = &rest[rest.find(['{', '['])?..];
        match serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>().next()? {
            Ok(value) => match unwrapped(value, wrappings) {
                None => rest = &rest[value.get().len()..],
                found => return found,
            },
            // What lies inside a message that was cut short is no message.
            Err(_) if rest.starts_with("{\"") && is_unfinished(rest) => return None,
            Err(_) => rest = &rest[1..],
        }
    }
    None
}

fn unwrapped(value: &RawValue, wrappings: usize) -> Option<(&str, String)> {
    let text = value.get();
    let envelopes = Envelope::all_in(text);
    if envelopes.iter().any(|envelope| envelope.jsonrpc.is_some()) {
        return Some((text, text.to_owned()));
    }
    let wrappings = wrappings.checked_sub(1)?;
    if let Ok(inner) = serde_json::from_str::<String>(text) {
        return Some((text, message_in(&inner, wrappings)?.1));
    }
    let members = serde_json::from_str::<BTreeMap<String, &RawValue>>(text).ok()?;
    members.into_values().find_map(|member| unwrapped(member, wrappings))
}

/// A date with a time, or a field that counts seconds or milliseconds since 1970.
fn time_in(text: &str) -> Option<i64> {
    let dated = pattern!(
        r"[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}[T ][0-9]{2}:[0-9]{2}:[0-9]{2}([.,][0-9]{1,9})?(Z|[+-][0-9]{2}:?[0-9]{2})?"
    );
    if let Some(found) = dated.find(text) {
        return crate::nanoseconds(&found.as_str().replace('/', "-"));
    }
    let counted = pattern!(r#"(?:^\[?|"(?:t|ts|time|timestamp)": ?)(1[0-9]{9}(?:[0-9]{3})?(?:\.[0-9]+)?)(?-u:\b)"#);
    let count: f64 = counted.captures(text)?[1].parse().ok()?;
    let microseconds = if count < 1e11 { count * 1e6 } else { count * 1e3 };
    Some(microseconds.round() as i64 * 1000).filter(|at| PLAUSIBLE.contains(at))
}
