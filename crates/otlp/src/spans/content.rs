//! Prompts and replies, in the JSON shapes of the conventions.

use didcall_diagnose::ledger::Turn;
use didcall_wire::model::{Content, Item};
use serde_json::{Value, json};

use super::Scribe;
use crate::span::Span;

const MOST_MESSAGES: usize = 32;

impl Scribe<'_> {
    /// Only what is new since the model last spoke: whole histories would grow with the square of a conversation.
    pub(super) fn conversation(&self, span: &mut Span, asked: &Turn, answered: &Turn) {
        if self.veil.hides_content() {
            return;
        }
        let mut set = |key, parts: Vec<Value>| {
            span.attributes.set_some(key, (!parts.is_empty()).then(|| Value::from(parts).to_string()));
        };
        set("gen_ai.system_instructions", self.text_part(&asked.request.system).into_iter().collect());

        let is_the_models = |item: &Item| matches!(item.content, Content::Assistant { .. } | Content::Call { .. });
        let news = asked.history.newest_first().take_while(|item| !is_the_models(item));
        let mut input: Vec<_> = news.filter_map(|item| self.message(item)).take(MOST_MESSAGES).collect();
        input.reverse();
        set("gen_ai.input.messages", input);

        let output = answered.answer().map(|reply| {
            let calls = reply.calls.iter().take(MOST_MESSAGES).map(|call| {
                let (id, name) = (self.name(&call.id), self.name(&call.name).unwrap_or_default());
                json!({"type": "tool_call", "id": id, "name": name, "arguments": self.text(&call.arguments)})
            });
            let parts: Vec<_> = self.text_part(&reply.text).into_iter().chain(calls).collect();
            json!({"role": "assistant", "parts": parts, "finish_reason": self.finish_reason(reply).unwrap_or_default()})
        });
        set("gen_ai.output.messages", output.into_iter().collect());
    }

    fn message(&self, item: &Item) -> Option<Value> {
        let (role, part) = match &item.content {
            Content::User { text, .. } => ("user", self.text_part(text)?),
            Content::Result(result) => {
                let (id, response) = (self.name(&result.call_id), self.text(&result.text));
                ("tool", json!({"type": "tool_call_response", "id": id, "response": response}))
            }
            _ => return None,
        };
        Some(json!({"role": role, "parts": [part]}))
    }

    fn text_part(&self, text: &str) -> Option<Value> {
        (!text.is_empty()).then(|| json!({"type": "text", "content": self.text(text)}))
    }
}
