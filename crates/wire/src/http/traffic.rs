//! What a request is for, where it holds neither a JSON-RPC message nor a request of a known model API.

use didcall_capture::Head;

use crate::Traffic;
use crate::json::Object;
use crate::model::Route;

/// How the paths of model APIs end that didcall cannot read.
const UNKNOWN_APIS: &[&str] = &[
    "/converse",
    "/converse-stream",
    "/invoke-with-response-stream",
    "/interactions",
    "/completions",
    "/completion",
    "/complete",
    "/api/generate",
    "/v1/chat",
    "/v2/chat",
    "-generation/generation",
    "/realtime",
    "BidiGenerateContent",
];

/// Parts of paths whose requests may hold a model, a prompt and even tools, and still are no turn of a conversation.
const NOT_TURNS: &[&str] = &[
    "token",
    "embed",
    "rerank",
    "batch",
    "/compact",
    "/moderations",
    "/images/",
    "/audio/",
    "/videos",
    "/api/show",
    "/apply-template",
];

pub(super) fn without_body(head: &Head) -> Traffic {
    let path = path(head);
    let upgrades = asks_for_a_socket(head);
    let is_mcp = match head.method() {
        "GET" if upgrades && is_unknown_api(path) => return Traffic::UnknownModelApi,
        "GET" if upgrades => false,
        // Model APIs resume their own streams with a GET.
        "GET" if path.contains("/responses/") || path.contains("/interactions/") => false,
        "GET" => accepts(head, "text/event-stream") || path.ends_with("/sse"),
        "DELETE" => head.header("mcp-session-id").is_some(),
        "OPTIONS" if head.header("access-control-request-method").is_some() && !path.contains("/.well-known/") => {
            let asked = head.header("access-control-request-headers").unwrap_or_default();
            asked.to_ascii_lowercase().contains("mcp-") || has_mcp_address(head)
        }
        _ => false,
    };
    if is_mcp { Traffic::Mcp } else { Traffic::Other }
}

pub(super) fn asks_for_a_socket(head: &Head) -> bool {
    head.header("upgrade").is_some_and(|to| to.eq_ignore_ascii_case("websocket"))
}

/// For a POST whose body is past a limit, or was not recorded whole.
pub(super) fn of_unread_body(head: &Head) -> Traffic {
    match path(head) {
        _ if has_mcp_headers(head) || has_mcp_address(head) => Traffic::Mcp,
        path if Route::of_path(path).is_some() => Traffic::Model,
        path if is_unknown_api(path) => Traffic::UnknownModelApi,
        _ if accepts(head, "text/event-stream") && accepts(head, "application/json") => Traffic::Mcp,
        _ => Traffic::Other,
    }
}

/// For a POST whose body is at hand. `fields` is set if that is a JSON object.
pub(super) fn of_unknown_body(head: &Head, fields: Option<&Object>, names_jsonrpc: bool) -> Traffic {
    let lower_path = path(head).to_ascii_lowercase();
    if NOT_TURNS.iter().any(|part| lower_path.contains(part)) && !has_mcp_address(head) {
        return Traffic::Other;
    }
    match (of_unread_body(head), fields) {
        (Traffic::Mcp, _) if has_mcp_headers(head) => Traffic::Mcp,
        (_, Some(fields)) if asks_a_model(fields) => Traffic::UnknownModelApi,
        _ if names_jsonrpc => Traffic::Mcp,
        // Other services have a `/messages` too.
        (Traffic::Model, Some(_)) => Traffic::Other,
        (traffic, _) => traffic,
    }
}

fn asks_a_model(fields: &Object) -> bool {
    let has = |key| fields.get(key).is_set();
    fields.get("messages").is_array()
        || fields.get("contents").is_array()
        || (has("model") && ["prompt", "input", "message"].into_iter().any(has))
}

fn path(head: &Head) -> &str {
    head.path().trim_end_matches('/')
}

fn is_unknown_api(path: &str) -> bool {
    UNKNOWN_APIS.iter().any(|end| path.ends_with(end))
}

fn accepts(head: &Head, media_type: &str) -> bool {
    head.headers().any(|(name, value)| name == "accept" && value.to_ascii_lowercase().contains(media_type))
}

fn has_mcp_headers(head: &Head) -> bool {
    ["mcp-session-id", "mcp-method"].iter().any(|name| head.header(name).is_some())
}

/// The usual paths, and the query of a legacy SSE endpoint.
fn has_mcp_address(head: &Head) -> bool {
    let query = &head.target()[head.path().len()..];
    ["/mcp", "/sse"].iter().any(|end| path(head).ends_with(end))
        || (path(head).contains("/message") && ["session_id=", "sessionId="].iter().any(|key| query.contains(key)))
}
