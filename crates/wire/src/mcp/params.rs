//! The parameters of requests and notifications.

use super::{CallExtras, CallParams, Client, Id, Params, Peer, TaskState};
use crate::json::Json;

const REVISION: &str = "io.modelcontextprotocol/protocolVersion";
const CLIENT_INFO: &str = "io.modelcontextprotocol/clientInfo";

/// No revision has a field for the model's call id, so hosts use keys of their own. These are how they end, in
/// lower-case letters alone: `claudecode/toolUseId`, Codex's `callId` and `itemId`, goose's
/// `agent-tool-call-request-id`.
const MODEL_ID_KEYS: &[&str] = &["tooluseid", "callid", "itemid", "toolcallrequestid"];

impl Params {
    pub(super) fn read(method: &str, params: Json) -> Self {
        match method {
            "tools/call" => Self::Call(call(params)),
            "tools/list" => Self::List { cursor: params.get("cursor").text_if_string() },
            "initialize" | "server/discover" => {
                let [revision, info, meta] = params.pick(["protocolVersion", "clientInfo", "_meta"]);
                let [meta_revision, meta_info] = meta.pick([REVISION, CLIENT_INFO]);
                Self::Hello(Box::new(client(revision.or(meta_revision), info.or(meta_info))))
            }
            "resources/read" => Self::Subject(params.get("uri").shown()),
            "prompts/get" => Self::Subject(params.get("name").shown()),
            "notifications/cancelled" => {
                let [request, reason] = params.pick(["requestId", "reason"]);
                Self::Cancelled { request: Id::read(request), reason: reason.is_set().then(|| reason.shown()) }
            }
            "notifications/progress" => Self::Progress { token: Id::read(params.get("progressToken")) },
            "notifications/message" => {
                let [level, data] = params.pick(["level", "data"]);
                Self::Log { level: level.shown(), text: data.shown() }
            }
            "notifications/tasks" | "notifications/tasks/status" => {
                TaskState::read(params).map_or(Self::Other, |task| Self::Task(Box::new(task)))
            }
            _ if method.starts_with("tasks/") => {
                params.get("taskId").text_if_string().map_or(Self::Other, Self::Subject)
            }
            _ => Self::Other,
        }
    }
}

impl Peer {
    pub(super) fn read(info: Json) -> Option<Self> {
        let [name, version] = info.pick(["name", "version"]);
        info.is_object().then(|| Self { name: name.shown(), version: version.shown() })
    }
}

fn client(revision: Json, info: Json) -> Client {
    Client { revision: revision.is_set().then(|| revision.shown()), info: Peer::read(info) }
}

fn call(params: Json) -> CallParams {
    let [name, arguments, meta, responses, state] =
        params.pick(["name", "arguments", "_meta", "inputResponses", "requestState"]);
    let continues = responses.is_set() || state.is_set();
    let extras = (continues || meta.is_object())
        .then(|| CallExtras { continues, request_state: state.text_if_string(), ..from_meta(meta) })
        .filter(|extras| *extras != CallExtras::default());
    CallParams {
        name: name.shown(),
        arguments: arguments.exists().then(|| arguments.raw()),
        extras: extras.map(Box::new),
    }
}

fn from_meta(meta: Json) -> CallExtras {
    let mut extras = CallExtras::default();
    let (mut revision, mut info) = (None, None);
    meta.members(|key, value| match &*key {
        _ if !value.has_content() => {}
        "progressToken" => extras.progress_token = Some(Id::read(value)),
        REVISION => revision = Some(value.shown()),
        CLIENT_INFO => info = Peer::read(value),
        key if value.is_string() && names_a_model_id(key) => extras.model_ids.push(value.text()),
        _ => {}
    });
    extras.client = (revision.is_some() || info.is_some()).then_some(Client { revision, info });
    extras
}

fn names_a_model_id(key: &str) -> bool {
    let backwards = || key.bytes().rev().filter(u8::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase());
    MODEL_ID_KEYS.iter().any(|end| backwards().take(end.len()).eq(end.bytes().rev()))
}
