//! As much of OpenTelemetry's data model as didcall uses.

use jiff::Timestamp;

use crate::ids::Context;

pub(crate) struct Span {
    pub context: Context,
    pub parent: Option<u64>,
    pub link: Option<Context>,
    pub name: String,
    pub kind: Kind,
    pub start: Timestamp,
    pub end: Timestamp,
    pub attributes: Attributes,
    pub events: Vec<Event>,
    /// The description of a status of `ERROR`.
    pub error: Option<String>,
}

/// The numbers are OTLP's.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Internal = 1,
    Client = 3,
}

pub(crate) struct Event {
    pub name: &'static str,
    pub at: Timestamp,
    pub attributes: Attributes,
}

#[derive(Default)]
pub(crate) struct Attributes(pub Vec<(String, Value)>);

pub(crate) enum Value {
    Text(String),
    Number(i64),
    Flag(bool),
    List(Vec<Value>),
}

impl Attributes {
    /// Replaces an earlier value.
    pub fn set(&mut self, key: impl Into<String>, value: impl Into<Value>) {
        let key = key.into();
        self.0.retain(|(other, _)| *other != key);
        self.0.push((key, value.into()));
    }

    pub fn set_some(&mut self, key: &str, value: Option<impl Into<Value>>) {
        value.into_iter().for_each(|value| self.set(key, value));
    }

    fn bytes(&self) -> usize {
        let length = |value: &Value| if let Value::Text(text) = value { text.len() } else { 0 };
        self.0.iter().map(|(key, value)| key.len() + length(value)).sum()
    }
}

impl Span {
    /// Roughly.
    pub fn bytes(&self) -> usize {
        self.attributes.bytes() + self.events.iter().map(|event| event.attributes.bytes()).sum::<usize>()
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<u64> for Value {
    fn from(number: u64) -> Self {
        Self::Number(number.try_into().unwrap_or(i64::MAX))
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

/// OTLP has no time before 1970.
pub(crate) fn nanoseconds(moment: Timestamp) -> u64 {
    moment.as_nanosecond().try_into().unwrap_or(0)
}
