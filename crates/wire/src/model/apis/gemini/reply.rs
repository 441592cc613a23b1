//! The first candidate of a response. A stream is a series of whole responses, and only its end says that it is over.

use super::partial::PartialCall;
use crate::json::Json;
use crate::model::apis::{Assembler, Flow};
use crate::model::draft::Draft;
use crate::model::{Call, Stop};

#[derive(Default)]
pub(super) struct Candidate {
    partial: Option<PartialCall>,
}

impl Assembler for Candidate {
    fn take(&mut self, event: Json, draft: &mut Draft) -> Flow {
        let [wrapped, error] = event.pick(["response", "error"]);
        if error.has_content() {
            draft.reject(event);
            return Flow::Done;
        }
        let [id, candidates, feedback, usage] =
            wrapped.or(event).pick(["responseId", "candidates", "promptFeedback", "usageMetadata"]);
        if !candidates.or(feedback).or(usage).is_set() {
            return Flow::Foreign;
        }
        draft.identify(id);
        let [input, outputs @ ..] = usage.pick(["promptTokenCount", "candidatesTokenCount", "thoughtsTokenCount"]);
        draft.count(input.count(), outputs.into_iter().filter_map(Json::count).reduce(u64::saturating_add));
        let blocked = feedback.get("blockReason");
        if blocked.has_content() {
            draft.stop(Stop::Filtered, "blockReason", &blocked.shown());
        }
        if let Some(first) = candidates.items().find(|candidate| candidate.get("index").count().unwrap_or(0) == 0) {
            let [content, reason, detail] = first.pick(["content", "finishReason", "finishMessage"]);
            content.get("parts").items().for_each(|part| self.part(part, draft));
            if let Some(stop) = stop_for(reason, detail) {
                draft.stop(stop, "finishReason", &reason.shown());
            }
        }
        Flow::More
    }

    fn finish(self: Box<Self>, draft: &mut Draft) {
        draft.calls.extend(self.partial.map(PartialCall::finish));
    }
}

impl Candidate {
    fn part(&mut self, part: Json, draft: &mut Draft) {
        let [text, thought, signature, call, hosted, code] =
            part.pick(["text", "thought", "thoughtSignature", "functionCall", "toolCall", "executableCode"]);
        if thought.is_true() { &mut draft.reasoning } else { &mut draft.text }.push(text);
        draft.reasoning_state |= signature.has_content();
        if let Some(echo) = &mut draft.echo {
            // Plain text is joined again. A signature must stay on the very part that it came with.
            let is_plain = text.is_string() && !thought.is_true() && !signature.has_content();
            match echo.0.last().and_then(|last| last.as_object()) {
                Some(last) if is_plain && last.keys().eq(["text"]) => echo.append("text", text),
                _ => echo.add(part),
            }
        }
        draft.provider_calls.extend(hosted.is_set().then(|| hosted.get("toolType").text()));
        draft.provider_calls.extend(code.is_set().then(|| "codeExecution".into()));
        if !call.is_object() {
            return;
        }
        let [id, name, arguments, pieces, goes_on] = call.pick(["id", "name", "args", "partialArgs", "willContinue"]);
        if name.has_content() {
            draft.calls.extend(
                self.partial.replace(PartialCall::new(Call::whole(id, name, arguments))).map(PartialCall::finish),
            );
        }
        if let Some(partial) = &mut self.partial {
            pieces.items().for_each(|piece| partial.add(piece));
        }
        if !goes_on.is_true() {
            draft.calls.extend(self.partial.take().map(PartialCall::finish));
        }
    }
}

fn stop_for(reason: Json, detail: Json) -> Option<Stop> {
    Some(match &*reason.shown() {
        "" | "FINISH_REASON_UNSPECIFIED" => return None,
        "MAX_TOKENS" => Stop::OutOfTokens,
        "MALFORMED_FUNCTION_CALL" | "UNEXPECTED_TOOL_CALL" | "TOO_MANY_TOOL_CALLS" | "MALFORMED_RESPONSE" => {
            Stop::MalformedCall { detail: detail.or(reason).text() }
        }
        // The fault is the request's, although the status is a success.
        "MISSING_THOUGHT_SIGNATURE" => {
            Stop::Rejected { status: 200, message: detail.or(reason).text(), raw: reason.raw() }
        }
        "BLOCKLIST" | "SPII" | "LANGUAGE" | "MODEL_ARMOR" => Stop::Filtered,
        other if ["SAFETY", "RECITATION", "PROHIBITED_CONTENT"].iter().any(|end| other.ends_with(end)) => {
            Stop::Filtered
        }
        _ => Stop::Finished,
    })
}
