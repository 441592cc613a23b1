//! A response, whole or as events. Finished items are taken as they are, and deltas stand in for the rest.

use foldhash::HashMap;

use super::items::Entry;
use super::tools;
use crate::Str;
use crate::json::Json;
use crate::model::apis::{Assembler, Flow};
use crate::model::draft::{Draft, Fragments};
use crate::model::step::Step;
use crate::model::toolbox::{self, Change};
use crate::model::{Call, Stop};

#[derive(Default)]
pub(super) struct Output {
    slots: Vec<Slot>,
    /// By `output_index`, or by id where a server leaves that out.
    by_key: HashMap<Str, usize>,
}

struct Slot {
    kind: Str,
    /// As last seen.
    item: Str,
    deltas: Fragments,
    done: bool,
}

impl Assembler for Output {
    fn take(&mut self, event: Json, draft: &mut Draft) -> Flow {
        let [kind, response, index, item_id, item, delta, output, error] =
            event.pick(["type", "response", "output_index", "item_id", "item", "delta", "output", "error"]);
        let kind = kind.str();
        let Some(step) = kind.strip_prefix("response.") else {
            if output.is_array() {
                self.conclude(event, "", draft);
            } else if kind == "error" || error.has_content() {
                draft.reject(event);
            } else {
                return Flow::Foreign;
            }
            return Flow::Done;
        };
        match step {
            "created" | "queued" | "in_progress" => draft.identify(response.get("id")),
            "output_item.added" | "output_item.done" => self.item(index, item, step == "output_item.done"),
            "output_text.delta" | "refusal.delta" => self.delta(index.or(item_id), "message", delta, draft),
            "reasoning_text.delta" | "reasoning_summary_text.delta" => {
                self.delta(index.or(item_id), "reasoning", delta, draft)
            }
            "function_call_arguments.delta" => self.delta(index.or(item_id), "function_call", delta, draft),
            "custom_tool_call_input.delta" => self.delta(index.or(item_id), "custom_tool_call", delta, draft),
            "function_call_arguments.done" => {
                if let Some(slot) = self.find(index.or(item_id)).filter(|slot| slot.deltas.is_empty()) {
                    slot.deltas.push(event.get("arguments"));
                }
            }
            "completed" | "incomplete" | "failed" | "cancelled" | "done" => {
                self.conclude(response, step, draft);
                return Flow::Done;
            }
            _ => {}
        }
        Flow::More
    }

    fn finish(self: Box<Self>, draft: &mut Draft) {
        let mut loaded = Step::default();
        // What a live reader was shown gives way to the finished items.
        (draft.text, draft.reasoning) = Default::default();
        for Slot { item, deltas, done, .. } in self.slots {
            let Some(entry) = Entry::new(Json::new(&item)) else { continue };
            if let Some(echo) = draft.echo.as_mut().filter(|_| done) {
                echo.add(Json::new(&item));
            }
            if let Some(call) = entry.call() {
                let stands =
                    !call.arguments.is_empty() && (deltas.is_empty() || (done && call.arguments != deltas.as_str()));
                draft.calls.push(if stands { call } else { deltas.into_arguments(call) });
                continue;
            }
            match &*entry.kind {
                "message" => say(&entry, &deltas, done, &mut draft.text),
                "reasoning" => say(&entry, &deltas, done, &mut draft.reasoning),
                "tool_search_output" | "additional_tools" => {
                    tools::define(&mut loaded, entry.get("tools"), Change::Add)
                }
                // The provider ran the shell itself after all.
                "shell_call_output" => {
                    let ran = |call: &mut Call| entry.get("call_id").is(&call.id);
                    draft.provider_calls.extend(draft.calls.pop_if(ran).map(|call| call.name));
                }
                "mcp_call" | "mcp_approval_request" => draft.provider_calls.push(entry.get("name").text()),
                "program" => draft.provider_calls.push("program".into()),
                kind => draft.provider_calls.extend(kind.strip_suffix("_call").map(Str::from)),
            }
            draft.reasoning_state |= entry.kind == "reasoning";
            if draft.stop == Some(Stop::Finished)
                && entry.get("content").items().any(|part| part.get("type").is("refusal"))
            {
                draft.stop = Some(Stop::Filtered);
            }
        }
        draft.loaded_tools = toolbox::apply(loaded.changes.iter());
    }
}

impl Output {
    fn find(&mut self, key: Json) -> Option<&mut Slot> {
        // A server that gives its items no keys sends them one after the other.
        let at = self.by_key.get(key.spelling()).copied().or(self.slots.len().checked_sub(1))?;
        Some(&mut self.slots[at]).filter(|slot| !slot.done)
    }

    fn open(&mut self, key: Json, item: Str, done: bool) -> &mut Slot {
        self.by_key.extend(key.is_set().then(|| (key.spelling().into(), self.slots.len())));
        self.slots.push_mut(Slot::new(item, done))
    }

    fn item(&mut self, index: Json, item: Json, done: bool) {
        let [kind, id, call_id] = item.pick(["type", "id", "call_id"]);
        let key = index.or(id).or(call_id);
        match self.find(key).filter(|slot| done && slot.is_a(&kind.str())) {
            Some(slot) => (slot.item, slot.done) = (item.raw(), true),
            None => drop(self.open(key, item.raw(), done)),
        }
    }

    fn delta(&mut self, key: Json, kind: &str, delta: Json, draft: &mut Draft) {
        if draft.echo.is_some() && matches!(kind, "message" | "reasoning") {
            let shown = if kind == "message" { &mut draft.text } else { &mut draft.reasoning };
            if !shown.is_empty() && delta.has_content() && self.find(key).is_none_or(|slot| slot.deltas.is_empty()) {
                shown.push_str("\n");
            }
            shown.push(delta);
        }
        let is_known = self.by_key.contains_key(key.spelling());
        match self.find(key).filter(|slot| is_known || slot.is_a(kind)) {
            Some(slot) => slot.deltas.push(delta),
            None if is_known => {}
            None => self.open(key, format!(r#"{{"type":"{kind}","name":""}}"#).into(), false).deltas.push(delta),
        }
        if !is_known && key.is_set() {
            self.by_key.insert(key.spelling().into(), self.slots.len() - 1);
        }
    }

    fn conclude(&mut self, response: Json, event: &str, draft: &mut Draft) {
        let [id, status, output, details, usage] =
            response.pick(["id", "status", "output", "incomplete_details", "usage"]);
        draft.identify(id);
        let [input_tokens, output_tokens] = usage.pick(["input_tokens", "output_tokens"]);
        draft.count(input_tokens.count(), output_tokens.count());
        self.settle(output.items().collect());

        let (status, reason) = (status.str(), details.get("reason").str());
        let status = if status.is_empty() { event } else { &status };
        match (status, &*reason) {
            ("failed", _) => draft.reject(response),
            // A background response is fetched later, in requests that are no turns.
            ("queued" | "in_progress", _) => draft.stop(Stop::Unreadable { body: response.raw() }, "status", status),
            ("cancelled", _) => draft.stop(Stop::Abandoned, "status", status),
            ("incomplete", reason) if !reason.is_empty() => {
                let stop = match reason {
                    "content_filter" => Stop::Filtered,
                    "steered" => Stop::Abandoned,
                    "max_output_tokens" | "max_tokens" | "length" => Stop::OutOfTokens,
                    _ => Stop::Finished,
                };
                draft.stop(stop, "incomplete_details.reason", reason);
            }
            ("", _) => draft.stop = Some(Stop::Finished),
            _ => draft.stop(Stop::Finished, "status", status),
        }
    }

    /// Takes the closing event's items, unless it leaves some out, as servers do that have streamed them already.
    fn settle(&mut self, items: Vec<Json>) {
        if items.len() < self.slots.len()
            || (items.len() == self.slots.len() && self.slots.iter().all(|slot| slot.done))
        {
            return;
        }
        let mut streamed = std::mem::take(&mut self.slots).into_iter().peekable();
        for item in items {
            let deltas = streamed.next_if(|slot| slot.is_a(&item.get("type").str())).map(|slot| slot.deltas);
            self.slots.push(Slot { deltas: deltas.unwrap_or_default(), ..Slot::new(item.raw(), true) });
        }
    }
}

impl Slot {
    fn new(item: Str, done: bool) -> Self {
        Self { kind: Json::new(&item).get("type").text(), item, deltas: Fragments::default(), done }
    }

    fn is_a(&self, kind: &str) -> bool {
        self.kind == kind
    }
}

/// Adds the text of a message or of reasoning. Each item is a paragraph.
fn say(entry: &Entry, deltas: &Fragments, done: bool, text: &mut Fragments) {
    let parts = entry.get("summary").items().chain(entry.get("content").one_or_many());
    let whole: String = parts.map(|part| part.get("text").or(part.get("refusal")).or(part).str()).collect();
    let own = if deltas.is_empty() || (done && !whole.is_empty()) { &whole } else { deltas.as_str() };
    if !text.is_empty() && !own.is_empty() {
        text.push_str("\n");
    }
    text.push_str(own);
}
