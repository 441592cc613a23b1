//! One reply in each API: reasoning, some text, and two calls.

use serde_json::{Value, json};

use crate::provider::response;

pub const ARGUMENTS: &str = r#"{"path":"笔记.txt"}"#;

pub fn framed(api: &str, events: &[Value]) -> String {
    let (media_type, before, after) =
        if api == "ollama" { ("application/x-ndjson", "", "\n") } else { ("text/event-stream", "data: ", "\n\n") };
    let body: String = events.iter().map(|event| format!("{before}{event}{after}")).collect();
    response(200, &format!("content-type: {media_type}"), &body)
}

pub fn reply(api: &str) -> String {
    framed(api, &events(api, ["a", "b"]))
}

pub fn events(api: &str, ids: [&str; 2]) -> Vec<Value> {
    let (arguments, (start, end)) = (json!({ "path": "笔记.txt" }), ARGUMENTS.split_at(4));
    match api {
        "chat" => {
            let delta = |delta| json!({ "choices": [{ "delta": delta }] });
            let detail = |text, signature| json!([{ "type": "reasoning.text", "index": 0, "text": text, "signature": signature }]);
            let call = |at: usize, arguments| json!({ "tool_calls": [{ "index": at, "id": ids[at], "function": { "name": "read", "arguments": arguments } }] });
            vec![
                delta(json!({ "reasoning_content": "Hm", "reasoning_details": detail("Hm", "") })),
                delta(json!({ "reasoning_content": "m.", "reasoning_details": detail("m.", "SIGNED") })),
                delta(json!({ "content": "On " })),
                delta(json!({ "content": "it." })),
                delta(call(0, start)),
                delta(json!({ "tool_calls": [{ "index": 0, "function": { "arguments": end } }] })),
                delta(call(1, ARGUMENTS)),
                delta(
                    json!({ "tool_calls": [{ "index": 0, "extra_content": { "google": { "thought_signature": "G" } } }] }),
                ),
                json!({ "choices": [{ "delta": {}, "finish_reason": "tool_calls" }] }),
            ]
        }
        "responses" => {
            let item = |step, at, item| json!({ "type": format!("response.output_item.{step}"), "output_index": at, "item": item });
            let delta = |kind, at, delta| json!({ "type": format!("response.{kind}.delta"), "output_index": at, "delta": delta });
            let call = |id| json!({ "type": "function_call", "call_id": id, "name": "read", "arguments": ARGUMENTS });
            let content = json!([{ "type": "output_text", "text": "On it." }]);
            vec![
                item("added", 0, json!({ "type": "reasoning", "id": "rs_1", "encrypted_content": "SIG" })),
                delta("reasoning_summary_text", 0, "Hmm."),
                item("done", 0, json!({ "type": "reasoning", "id": "rs_1", "encrypted_content": "SIGNED" })),
                delta("output_text", 1, "On "),
                delta("output_text", 1, "it."),
                item("done", 1, json!({ "type": "message", "role": "assistant", "content": content })),
                item("done", 2, call(ids[0])),
                item("done", 3, call(ids[1])),
                json!({ "type": "response.completed", "response": { "status": "completed" } }),
            ]
        }
        "anthropic" => {
            let block = |at, block| json!({ "type": "content_block_start", "index": at, "content_block": block });
            let delta = |at, delta| json!({ "type": "content_block_delta", "index": at, "delta": delta });
            let call = |id| json!({ "type": "tool_use", "id": id, "name": "read", "input": {} });
            vec![
                block(0, json!({ "type": "thinking", "thinking": "" })),
                delta(0, json!({ "thinking": "Hmm." })),
                delta(0, json!({ "signature": "SIGNED" })),
                block(1, json!({ "type": "text", "text": "On " })),
                delta(1, json!({ "text": "it." })),
                block(2, call(ids[0])),
                delta(2, json!({ "partial_json": start })),
                delta(2, json!({ "partial_json": end })),
                block(3, json!({ "type": "redacted_thinking", "data": "SEALED" })),
                block(4, call(ids[1])),
                delta(4, json!({ "partial_json": ARGUMENTS })),
                json!({ "type": "message_delta", "delta": { "stop_reason": "tool_use" } }),
            ]
        }
        "gemini" => {
            let part = |part| json!({ "candidates": [{ "content": { "parts": [part] } }] });
            let call = |id| json!({ "id": id, "name": "read", "args": arguments });
            vec![
                part(json!({ "text": "Hmm.", "thought": true })),
                part(json!({ "text": "On " })),
                part(json!({ "text": "it." })),
                part(json!({ "functionCall": call(ids[0]), "thoughtSignature": "SIGNED" })),
                part(json!({ "functionCall": call(ids[1]) })),
                json!({ "candidates": [{ "content": { "parts": [{ "text": "" }] }, "finishReason": "STOP" }] }),
            ]
        }
        _ => {
            let line = |message| json!({ "message": message, "done": false });
            let calls = ids.map(|id| json!({ "id": id, "function": { "name": "read", "arguments": arguments } }));
            vec![
                line(json!({ "thinking": "Hmm." })),
                line(json!({ "content": "On " })),
                line(json!({ "content": "it." })),
                line(json!({ "tool_calls": calls })),
                json!({ "done": true, "done_reason": "stop" }),
            ]
        }
    }
}
