//! Requests to a model and its replies, in one shape for every API.

mod answer;
mod apis;
mod body;
mod cache;
mod conversation;
mod draft;
mod echo;
mod socket;
mod step;
mod toolbox;
mod turn;

use std::sync::Arc;

use jiff::Timestamp;

pub use answer::{Answer, Words};
pub(crate) use apis::Route;
pub(crate) use body::ReplyBody;
pub(crate) use conversation::Memory;
pub(crate) use socket::Socket;
pub(crate) use turn::Turn;

use crate::Str;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Request {
    /// The API's name for people, such as `Chat Completions`.
    pub api: &'static str,
    pub model: Str,
    /// All system and developer text, joined by blank lines. Requests with the same text share its memory.
    pub system: Str,
    /// Every tool that the model may call: the request's own, in their order, then those that the history or stored
    /// state adds. Requests with the same tools share one list, so `Arc::ptr_eq` is a quick test for "unchanged".
    /// A tool whose loading is deferred to a search is included.
    pub tools: Arc<[Tool]>,
    /// The conversation without its system text. An item that an earlier request had is not decoded again.
    pub history: Vec<Arc<Item>>,
    /// The id of the reply that this request goes on from, where the provider keeps the history.
    pub continues: Option<Str>,
    /// Whether the provider holds state that no tap saw, so that prompt, tools and history may be incomplete.
    pub partial: bool,
    /// Whether the request forbids calls (`tool_choice: none`), or is a warm-up that generates nothing.
    pub forbids_calls: bool,
    /// Whether the provider may reach tools that are not in `tools`: hosted MCP, or its own tool search.
    pub hidden_tools: bool,
    /// Whether this API can mark a result as an error.
    pub has_error_flag: bool,
    pub max_output_tokens: Option<u64>,
    /// Tells concurrent requests on one WebSocket apart, and is repeated in the reply. 0 over HTTP.
    pub serial: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tool {
    pub raw: Str,
    /// With its namespace, if any, as `namespace__name`. A provider's own tool goes by its type if it has no name.
    /// The default namespace, `functions`, is left out.
    pub name: Str,
    pub description: Str,
    /// JSON text. A tool that takes free text, or that the provider defines, has none.
    pub schema: Option<Str>,
}

/// One step of a conversation. A message that holds text and several calls or results is several items.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// The message or block as it was sent.
    pub raw: Str,
    /// A hash of `content`, so it ignores spelling and cache markers that move from request to request.
    pub digest: u64,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Content {
    /// `media` counts images, sounds and files.
    User {
        text: Str,
        media: u32,
    },
    /// Never empty.
    Assistant {
        text: Str,
    },
    /// The host's copy of a call that the model made. `reasoning` is as in [`Reply::reasoning_state`].
    Call {
        id: Str,
        name: Str,
        arguments: Str,
        reasoning: bool,
    },
    Result(ToolResult),
    /// Reasoning, a provider-run tool, or a kind that didcall does not know.
    Other,
}

/// What a host tells the model about a call.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct ToolResult {
    /// Empty where the API or the host gives none. The same goes for `name`.
    pub call_id: Str,
    pub name: Str,
    /// Text parts joined by newlines. A lone `output`, `result`, `content` or `error` string of Gemini's `response`
    /// is unwrapped; any other object is its JSON text.
    pub text: Str,
    pub media: u32,
    /// Whether the API's error flag is set.
    pub is_error: bool,
    /// Whether the call stays open for a later result.
    pub interim: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reply {
    pub serial: u32,
    pub id: Str,
    /// When its first byte came. A host may start a call before the stream has ended.
    pub began: Timestamp,
    /// Of the first choice, like everything else here.
    pub text: Str,
    pub reasoning: Str,
    /// Whether it holds reasoning or a signature that a provider may demand back with the calls.
    pub reasoning_state: bool,
    /// That state in the API's own form, from an [`Answer`] only: the reply's blocks, items or parts in their order,
    /// or one object with the fields of a chat message.
    pub echo: Vec<serde_json::Value>,
    /// The calls that the host is to run.
    pub calls: Vec<Call>,
    /// The names of the tools that the provider ran itself.
    pub provider_calls: Vec<Str>,
    /// Tools that the provider's own search loaded during this reply.
    pub loaded_tools: Vec<Tool>,
    pub stop: Stop,
    /// The stop reason in the API's own words, such as `finish_reason: stop`. Empty if there was none.
    pub stop_reason: Str,
    /// All of them, cached ones included.
    pub input_tokens: Option<u64>,
    pub output_tokens: Option<u64>,
    /// Where the stream broke its own format and the decoder made up for it. The host may not have.
    pub quirks: Vec<Quirk>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Call {
    /// May be empty or repeated.
    pub id: Str,
    /// The id of the output item, in an API that has one.
    pub item_id: Str,
    /// Spelled as in [`Tool::name`].
    pub name: Str,
    /// As the model wrote them: JSON text unless `free_text`, and possibly empty, cut or malformed.
    pub arguments: Str,
    pub free_text: bool,
    /// Where each streamed piece of `arguments` ends. Empty if they came whole.
    pub fragment_ends: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    /// An ordinary end whose reason does not speak of calls.
    Finished,
    /// An ordinary end whose reason announces calls, in an API that has such a reason.
    ForCalls,
    /// An ordinary end in an API that has a reason for calls, and gave the other one.
    ForText,
    OutOfTokens,
    /// A content filter or a refusal.
    Filtered,
    /// The provider says that the model's call was malformed, and may not have passed it on.
    MalformedCall {
        detail: Str,
    },
    /// An HTTP error status, or an error event (status 200), with the provider's message and its raw body.
    Rejected {
        status: u16,
        message: Str,
        raw: Str,
    },
    /// No connection could be made.
    Unreachable {
        error: Str,
    },
    /// The far side ended the stream before its closing event.
    Cut,
    /// The host hung up before the closing event.
    Abandoned,
    /// A success status with a body that is no reply of this API, or is past a limit.
    Unreadable {
        body: Str,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quirk {
    /// A call's fragments have no index.
    IndexMissing,
    /// Distinct calls share an index.
    IndexShared,
    /// One call changes its index midway.
    IndexChanged,
    /// Later fragments repeat the name.
    NameRepeated,
    /// The name comes after the first fragment.
    NameLate,
    /// Later fragments have an empty id or name.
    EmptyIdentity,
    /// The whole arguments come again after their fragments.
    ArgumentsRepeated,
    /// Arguments are an object where the API has a string.
    ArgumentsAsObject,
    /// Distinct calls share an id.
    IdShared,
}
