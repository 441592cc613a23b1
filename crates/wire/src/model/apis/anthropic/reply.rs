//! A message, whole or block by block.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::Str;
use crate::json::Json;
use crate::model::apis::{Assembler, Flow};
use crate::model::draft::{Draft, Fragments};
use crate::model::{Call, Request, Stop, Tool};

pub(super) struct Blocks {
    offered: Arc<[Tool]>,
    /// The names of those that the provider's search has found.
    found: HashSet<Str>,
    calls: Vec<Use>,
    /// The call that each open block stands for.
    open: HashMap<Option<u64>, usize>,
}

struct Use {
    /// Its arguments are those of the block's start, which stand if no pieces follow.
    call: Call,
    pieces: Fragments,
    ended: bool,
}

impl Assembler for Blocks {
    fn take(&mut self, event: Json, draft: &mut Draft) -> Flow {
        let [kind, index, message, block, delta, usage, error] =
            event.pick(["type", "index", "message", "content_block", "delta", "usage", "error"]);
        match &*kind.str() {
            "message" => {
                self.message(event, draft);
                return Flow::Done;
            }
            "message_start" => self.message(message, draft),
            "content_block_start" => {
                self.open.remove(&index.count());
                if self.block(block, false, draft) {
                    self.open.insert(index.count(), self.calls.len() - 1);
                }
            }
            "content_block_delta" => {
                let [text, thinking, piece] = delta.pick(["text", "thinking", "partial_json"]);
                if let Some(echo) = &mut draft.echo {
                    ["text", "thinking", "signature"].into_iter().for_each(|key| echo.append(key, delta.get(key)));
                }
                draft.text.push(text);
                draft.reasoning.push(thinking);
                if let Some(&at) = self.open.get(&index.count()) {
                    self.calls[at].pieces.push(piece);
                }
            }
            "content_block_stop" => {
                if let Some(at) = self.open.remove(&index.count()) {
                    self.calls[at].ended = true;
                }
            }
            "message_delta" => conclude(delta.get("stop_reason"), usage, draft),
            "message_stop" => return Flow::Done,
            "ping" => {}
            kind if kind == "error" || error.has_content() => {
                draft.reject(event);
                return Flow::Done;
            }
            _ => return Flow::Foreign,
        }
        Flow::More
    }

    fn finish(self: Box<Self>, draft: &mut Draft) {
        draft.loaded_tools.extend(self.offered.iter().filter(|tool| self.found.contains(&tool.name)).cloned());
        let whole = draft.stop == Some(Stop::ForCalls);
        for Use { call, pieces, ended } in self.calls {
            draft.calls.push(if pieces.is_empty() && (ended || whole) { call } else { pieces.into_arguments(call) });
        }
    }
}

impl Blocks {
    pub fn new(request: &Request) -> Self {
        let offered = Arc::clone(&request.tools);
        Self { offered, found: HashSet::default(), calls: Vec::new(), open: HashMap::default() }
    }

    fn message(&mut self, message: Json, draft: &mut Draft) {
        let [id, content, reason, usage] = message.pick(["id", "content", "stop_reason", "usage"]);
        draft.identify(id);
        for block in content.items() {
            self.block(block, true, draft);
        }
        conclude(reason, usage, draft);
    }

    /// Tells whether the block is a call for the host.
    fn block(&mut self, block: Json, ended: bool, draft: &mut Draft) -> bool {
        let [kind, text, thinking, id, name, input, content] =
            block.pick(["type", "text", "thinking", "id", "name", "input", "content"]);
        if let Some(echo) = &mut draft.echo {
            echo.add(block);
        }
        match &*kind.str() {
            "text" => draft.text.push(text),
            "thinking" | "redacted_thinking" => {
                draft.reasoning.push(thinking);
                draft.reasoning_state = true;
            }
            "tool_use" => {
                self.calls.push(Use { call: Call::whole(id, name, input), pieces: Fragments::default(), ended })
            }
            "server_tool_use" | "mcp_tool_use" => draft.provider_calls.push(name.text()),
            "tool_search_tool_result" => {
                self.found.extend(content.get("tool_references").items().map(|found| found.get("tool_name").text()));
            }
            _ => {}
        }
        kind.is("tool_use")
    }
}

fn conclude(reason: Json, usage: Json, draft: &mut Draft) {
    let [output, inputs @ ..] =
        usage.pick(["output_tokens", "input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"]);
    // The counts only grow, and a later event may leave some of them out.
    let input = inputs.into_iter().filter_map(Json::count).reduce(u64::saturating_add);
    draft.count(input.max(draft.input_tokens), output.count());
    let stop = match &*reason.str() {
        "" => return,
        "tool_use" => Stop::ForCalls,
        "end_turn" | "stop_sequence" => Stop::ForText,
        "max_tokens" | "model_context_window_exceeded" => Stop::OutOfTokens,
        "refusal" => Stop::Filtered,
        "schema_enforcement_failed" => Stop::MalformedCall { detail: reason.text() },
        "server_timeout" => Stop::Cut,
        _ => Stop::Finished,
    };
    draft.stop(stop, "stop_reason", &reason.str());
}
