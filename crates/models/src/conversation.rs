//! A conversation in one shape for every API.

use didcall_wire::model::Stop;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Copy, Debug, Default)]
pub struct Prompt<'a> {
    pub system: &'a str,
    pub tools: &'a [Tool],
    pub history: &'a [Step],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tool {
    /// Within the model's [`Limits`](crate::Limits).
    pub name: String,
    pub description: String,
    /// As the server lists it. What the provider would refuse is rewritten in the request.
    pub schema: Value,
}

/// A history may go on with another model, and may have gaps: a call with no result is sent as one that got none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    User(String),
    Assistant(Said),
    /// For the calls of the step before.
    Results(Vec<ToolResult>),
}

/// One reply of a model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Said {
    pub text: String,
    pub calls: Vec<Call>,
    pub stop: Ending,
    pub state: State,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Call {
    /// In a reply it is never empty, and no other call of the conversation has it.
    pub id: String,
    pub name: String,
    /// As the model wrote them, so possibly empty, cut or malformed.
    pub arguments: String,
}

/// How a reply that did arrive ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    #[default]
    Finished,
    /// The text or the last call may be cut.
    OutOfTokens,
    /// A content filter or a refusal.
    Filtered,
}

/// Reasoning and signatures that a provider wants back. They go only to the model that gave them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub(crate) owner: String,
    pub(crate) pieces: Vec<Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ToolResult {
    pub call_id: String,
    pub name: String,
    pub parts: Vec<Part>,
    pub is_error: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Text(String),
    Media { media_type: String, base64: String },
}

/// The next piece of a reply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Delta {
    Text(String),
    Reasoning(String),
}

impl From<&Stop> for Ending {
    fn from(stop: &Stop) -> Self {
        match stop {
            Stop::OutOfTokens => Self::OutOfTokens,
            Stop::Filtered => Self::Filtered,
            _ => Self::Finished,
        }
    }
}
