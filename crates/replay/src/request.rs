//! The tool and the arguments to send.

use didcall_client::typing::Shape;
use didcall_client::{Error, Session};
use didcall_diagnose::{Attempt, Ran};
use didcall_i18n::Text;
use didcall_wire::json;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::{Destination, Original, WORDS, placeholders};

/// What the user wants changed.
#[derive(Default)]
pub struct Edits {
    pub tool: Option<String>,
    /// JSON text that takes the place of all the arguments.
    pub arguments: Option<String>,
    /// Each is `key=value`.
    pub set: Vec<String>,
    pub unset: Vec<String>,
}

pub struct Request {
    pub tool: String,
    /// On one line. Unless edited they keep their spelling, so that no number is rounded.
    pub arguments: Box<RawValue>,
    pub(crate) edited: bool,
}

impl Request {
    pub fn new(original: &Original<'_>, edits: &Edits) -> Result<Self, Text> {
        let (recorded_tool, recorded) = Self::recorded(original);
        let tool = edits.tool.clone().unwrap_or_else(|| recorded_tool.clone());
        let mut text = edits.arguments.as_ref().unwrap_or(&recorded).trim_start_matches('\u{feff}').to_owned();
        let not_json = |error: serde_json::Error| {
            let key = if edits.arguments.is_some() { "args-not-json" } else { "recorded-not-json" };
            WORDS.text(key).with("error", error.to_string())
        };
        let mut value = json::parse(&text).map_err(not_json)?;
        if !edits.set.is_empty() || !edits.unset.is_empty() {
            let schema = original.listed(&tool).and_then(|tool| json::parse(tool.input_schema.as_ref()?).ok());
            edits.apply(&mut value, &schema.unwrap_or_default())?;
            text = value.to_string();
        }
        let edited = tool != recorded_tool || json::parse(&recorded).ok() != Some(value);
        // Outside a string a line break is only spacing, and inside one it is escaped.
        let arguments =
            RawValue::from_string(text.split(['\n', '\r', '\t']).map(str::trim).collect()).map_err(not_json)?;
        Ok(Self { tool, arguments, edited })
    }

    /// The tool and the arguments that go out if nothing is edited. The arguments may not be JSON.
    pub fn recorded(original: &Original<'_>) -> (String, String) {
        let call = original.call;
        let (tool, arguments) = match (call.attempt(), call.own_emission()) {
            (Some(attempt), _) if !original.was_mangled() => (attempt.name(), sent_arguments(attempt)),
            (_, Some(emitted)) => {
                let tool = emitted.target.map_or(&emitted.name, |target| &target.tool.name);
                (tool.as_str(), if emitted.arguments.trim().is_empty() { "{}" } else { &emitted.arguments }.to_owned())
            }
            _ => (call.tool(), String::new()),
        };
        (tool.to_owned(), arguments)
    }

    /// Refuses to send what only stands for a secret.
    pub fn ensure_whole(&self, destination: &Destination) -> Result<(), Text> {
        destination.ensure_whole()?;
        if placeholders::any_in(self.arguments.get()) { Err(WORDS.text("arguments-hidden")) } else { Ok(()) }
    }

    /// Why the user has to agree first, if they do.
    pub fn risk(&self, original: &Original<'_>, destination: &Destination) -> Option<Text> {
        let read_only = original.listed(&self.tool).is_some_and(|tool| tool.read_only);
        let key = match original.call.standing.ran {
            _ if !original.is_own => "ask-foreign-call",
            _ if !destination.is_original => "ask-other-server",
            _ if read_only => return None,
            Ran::No => "ask-first-run",
            Ran::Maybe => "ask-maybe-ran",
            Ran::Yes | Ran::Twice => "ask-ran",
        };
        Some(WORDS.text(key).with("tool", &self.tool))
    }

    /// Without the user's word, it sends only if the server still marks the tool read-only.
    pub async fn send(&self, session: &Session, agreed: bool) -> Result<(), Error> {
        // A server that cannot list its tools may still run one.
        let tools = session.tools().await.unwrap_or_default();
        if !agreed && !tools.iter().any(|tool| tool.name == self.tool && tool.read_only) {
            return Err(Error::Other(WORDS.text("no-longer-read-only").with("tool", &self.tool)));
        }
        session.call_tool(&self.tool, Some(&self.arguments)).await.map(drop)
    }
}

/// A host that put the tool's name in place of the method has the arguments in `params`, or just below.
pub(crate) fn sent_arguments(attempt: &Attempt<'_>) -> String {
    if attempt.request.call().is_some() {
        return attempt.arguments().to_owned();
    }
    let message = json::parse(&attempt.request.raw).unwrap_or_default();
    let arguments = message["params"].get("arguments").or(message.get("params"));
    arguments.map_or_else(|| "{}".to_owned(), Value::to_string)
}

impl Edits {
    fn apply(&self, arguments: &mut Value, schema: &Value) -> Result<(), Text> {
        let fields = arguments.as_object_mut().ok_or_else(|| WORDS.text("not-an-object"))?;
        for key in &self.unset {
            fields.shift_remove(key).ok_or_else(|| WORDS.text("no-such-argument").with("key", key))?;
        }
        for pair in &self.set {
            let (key, text) = pair.split_once('=').ok_or_else(|| WORDS.text("not-a-pair").with("word", pair))?;
            let shape = Shape::of(schema).property(key);
            // With no schema to go by, a string stays one. A value that does not fit is sent, to see what the server says.
            let stays_text = shape.types().is_empty() && fields.get(key).is_some_and(Value::is_string);
            let typed = shape.read(&[text]).filter(|_| !stays_text).and_then(|value| json::parse(value.get()).ok());
            fields.insert(key.to_owned(), typed.unwrap_or_else(|| text.into()));
        }
        Ok(())
    }
}
