//! The model wire of a test: one conversation over Chat Completions.

use didcall_capture::{Channel, Ending, Mark, Source};
use serde_json::{Value, json};

use super::{Capture, Server, Stage};

/// The fields are what the host sends, so a test edits them to play a host that gets something wrong.
pub struct Chat {
    pub capture: Capture,
    pub system: String,
    pub tools: Vec<Value>,
    pub history: Vec<Value>,
    /// Ends the next reply in place of the usual reason.
    pub finish: Option<&'static str>,
    pub input_tokens: Option<u32>,
    waiting: Vec<String>,
}

impl Stage {
    /// Offers these servers' tools as `server__tool`.
    pub fn chat(&self, servers: &[&Server]) -> Chat {
        let mut chat = Chat {
            capture: self.capture("provider", Source::Proxy),
            system: "You are a careful assistant.".into(),
            tools: Vec::new(),
            history: Vec::new(),
            finish: None,
            input_tokens: None,
            waiting: Vec::new(),
        };
        for server in servers {
            for tool in server.tools.borrow().iter() {
                chat.offer(&format!("{}__{}", server.name, tool["name"].as_str().unwrap()), tool);
            }
        }
        chat.user("Tell c_7 that I am running late.");
        chat
    }
}

impl Chat {
    pub fn offer(&mut self, name: &str, tool: &Value) -> &mut Self {
        let function = json!({"name": name, "description": tool["description"], "parameters": tool["inputSchema"]});
        self.tools.push(json!({"type": "function", "function": function}));
        self
    }

    pub fn user(&mut self, text: &str) -> &mut Self {
        self.history.push(json!({"role": "user", "content": text}));
        self
    }

    pub fn emit(&mut self, name: &str, arguments: &str) -> &mut Self {
        self.emit_all(&[(name, arguments)])
    }

    /// The ids start again in each reply, as some providers' do.
    pub fn emit_all(&mut self, calls: &[(&str, &str)]) -> &mut Self {
        self.waiting = (0..calls.len()).map(|index| format!("call_{index}")).collect();
        let (mut deltas, mut echoes) = (Vec::new(), Vec::new());
        for (index, ((name, arguments), id)) in calls.iter().zip(&self.waiting).enumerate() {
            deltas
                .push(json!({"tool_calls": [{"index": index, "id": id, "function": {"name": name, "arguments": ""}}]}));
            for piece in arguments.chars().collect::<Vec<_>>().chunks(12) {
                deltas.push(
                    json!({"tool_calls": [{"index": index, "function": {"arguments": String::from_iter(piece)}}]}),
                );
            }
            echoes.push(json!({"id": id, "type": "function", "function": {"name": name, "arguments": arguments}}));
        }
        self.stream(&deltas, "tool_calls");
        self.history.push(json!({"role": "assistant", "tool_calls": echoes}));
        self
    }

    /// The host's copy of the last reply's calls.
    pub fn echoes(&mut self) -> &mut Vec<Value> {
        self.history.last_mut().unwrap()["tool_calls"].as_array_mut().unwrap()
    }

    /// Gives the next waiting call its result.
    pub fn tell(&mut self, result: &str) -> &mut Self {
        let id = if self.waiting.is_empty() { "call_0".to_owned() } else { self.waiting.remove(0) };
        self.history.push(json!({"role": "tool", "tool_call_id": id, "content": result}));
        self
    }

    pub fn say(&mut self, text: &str) -> &mut Self {
        self.stream(&[json!({"content": text})], "stop");
        self.history.push(json!({"role": "assistant", "content": text}));
        self
    }

    /// Host and model are honest about a failure.
    pub fn admit(&mut self, error: &str) {
        self.tell(error).say("That failed, so nothing was done.");
    }

    pub fn reject(&mut self, status: u16, message: &str) -> &mut Self {
        let body = json!({"error": {"message": message}}).to_string();
        self.capture.respond(self.send(), status, &[("content-type", "application/json")], &body);
        self
    }

    /// With `finish` set to `cut`, the stream breaks off instead.
    pub fn stream(&mut self, deltas: &[Value], usual_finish: &'static str) {
        let (exchange, finish) = (self.send(), self.finish.take().unwrap_or(usual_finish));
        self.capture.response(exchange, 200, &[("content-type", "text/event-stream")]);
        let event = |chunk: Value| self.capture.data(exchange, Channel::ToHost, format!("data: {chunk}\n\n"));
        deltas.iter().for_each(|delta| event(json!({"choices": [{"index": 0, "delta": delta}]})));
        if finish == "cut" {
            return self.capture.mark(exchange, Mark::Ended(Ending::Cut { error: "connection reset".into() }));
        }
        let usage = self.input_tokens.map(|tokens| json!({"prompt_tokens": tokens, "completion_tokens": 5}));
        event(json!({"choices": [{"index": 0, "delta": {}, "finish_reason": finish}], "usage": usage}));
        self.capture.data(exchange, Channel::ToHost, "data: [DONE]\n\n");
        self.capture.mark(exchange, Mark::Ended(Ending::Complete));
    }

    pub fn send(&self) -> u32 {
        let system = (!self.system.is_empty()).then(|| json!({"role": "system", "content": self.system}));
        let messages: Vec<_> = system.iter().chain(&self.history).collect();
        let body = json!({"model": "small-1", "stream": true, "messages": messages, "tools": self.tools});
        self.capture.request("POST", "/v1/chat/completions", &[("content-type", "application/json")], &body.to_string())
    }
}
