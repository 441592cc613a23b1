//! A completion, whole or in chunks.

use super::calls::Calls;
use super::{Piece, is_signed};
use crate::json::Json;
use crate::model::Stop;
use crate::model::apis::{Assembler, Flow};
use crate::model::draft::Draft;

#[derive(Default)]
pub(super) struct Chunks {
    calls: Calls,
    streamed: bool,
    refused: bool,
}

impl Assembler for Chunks {
    fn take(&mut self, event: Json, draft: &mut Draft) -> Flow {
        let [id, choices, usage, error] = event.pick(["id", "choices", "usage", "error"]);
        if error.has_content() {
            draft.reject(event);
            return Flow::Done;
        }
        if !choices.is_array() && !usage.get("prompt_tokens").exists() {
            return Flow::Foreign;
        }
        draft.identify(id);
        let mut flow = Flow::More;
        for choice in choices.items() {
            let [index, delta, message, reason, own_usage] =
                choice.pick(["index", "delta", "message", "finish_reason", "usage"]);
            if index.count().is_some_and(|index| index > 0) {
                continue;
            }
            // Some streams repeat the whole message beside or after their deltas.
            if message.is_object() && !delta.has_content() && !self.streamed {
                self.message(message, false, draft);
                flow = Flow::Done;
            } else {
                self.streamed = true;
                self.message(delta, true, draft);
            }
            if reason.has_content() {
                let reason = reason.shown();
                draft.stop(self.stop_for(&reason, event), "finish_reason", &reason);
            }
            count(own_usage, draft);
        }
        count(usage, draft);
        flow
    }

    fn finish(self: Box<Self>, draft: &mut Draft) {
        draft.calls.extend(self.calls.finish());
    }
}

impl Chunks {
    fn message(&mut self, message: Json, is_delta: bool, draft: &mut Draft) {
        let [content, refusal, thought, other_thought, details, calls, legacy_call] = message.pick([
            "content",
            "refusal",
            "reasoning_content",
            "reasoning",
            "reasoning_details",
            "tool_calls",
            "function_call",
        ]);
        for part in content.one_or_many() {
            let [text, thinking] = part.pick(["text", "thinking"]);
            draft.text.push(text.or(part));
            thinking.one_or_many().for_each(|part| draft.reasoning.push(part.get("text").or(part)));
        }
        draft.text.push(refusal);
        self.refused |= refusal.has_content();
        let thought = if thought.has_content() { thought } else { other_thought };
        draft.reasoning.push(thought);
        draft.reasoning_state |= thought.has_content() || details.has_content();

        for entry in calls.one_or_many() {
            draft.reasoning_state |= is_signed(entry);
            self.calls.add(&Piece::of(entry), is_delta, draft);
        }
        if legacy_call.is_object() && !calls.has_content() {
            self.calls.add(&Piece { index: Some(0), ..Piece::of(legacy_call) }, is_delta, draft);
        }
    }

    fn stop_for(&self, reason: &str, event: Json) -> Stop {
        match reason.to_ascii_lowercase().as_str() {
            "tool_calls" | "function_call" => Stop::ForCalls,
            "stop" if self.refused => Stop::Filtered,
            "stop" => Stop::ForText,
            "length" | "max_tokens" | "model_length" | "model_context_window_exceeded" => Stop::OutOfTokens,
            "sensitive" => Stop::Filtered,
            "error" | "network_error" | "insufficient_system_resource" => {
                Stop::Rejected { status: 200, message: reason.into(), raw: event.raw() }
            }
            reason if reason.starts_with("content_filter") => Stop::Filtered,
            lower if lower.contains("malformed_function_call") => Stop::MalformedCall { detail: reason.into() },
            _ => Stop::Finished,
        }
    }
}

fn count(usage: Json, draft: &mut Draft) {
    let [input, output] = usage.pick(["prompt_tokens", "completion_tokens"]);
    draft.count(input.count(), output.count());
}
