//! The span of a tool call.

use didcall_diagnose::ledger::{Reply, Transport};
use didcall_diagnose::{Attempt, Call};

use super::Scribe;
use crate::ids::Context;
use crate::span::{Kind, Span};

const METHOD: &str = "tools/call";

impl Scribe<'_> {
    pub(super) fn call(&self, span: &mut Span, call: &Call<'_>) {
        let attributes = &mut span.attributes;
        attributes.set("gen_ai.operation.name", "execute_tool");
        attributes.set_some("gen_ai.tool.name", self.name(call.tool()));
        let emitted = call.own_emission();
        attributes.set_some("gen_ai.tool.call.id", emitted.and_then(|it| self.name(&it.call?.1.id)));
        let arguments = call.attempt().map(Attempt::arguments).or(emitted.map(|it| it.arguments.as_str()));
        attributes.set_some("gen_ai.tool.call.arguments", arguments.and_then(|text| self.text(text)));
        let result = call.answer().filter(|answer| answer.success().is_some());
        attributes.set_some("gen_ai.tool.call.result", result.and_then(|answer| self.text(&answer.text())));

        attributes.set("didcall.call", call.id.to_string());
        attributes.set_some("didcall.server", call.server().and_then(|server| self.name(&server.name)));
        attributes.set("didcall.outcome", call.standing.outcome.name());
        attributes.set("didcall.ran", call.standing.ran.name());
        attributes.set("didcall.attempts", call.attempts.len() as u64);
        for (checkpoint, state) in call.standing.checkpoints() {
            attributes.set(format!("didcall.checkpoints.{}", checkpoint.name()), state.name());
        }
        span.name = self.title(if call.attempts.is_empty() { "execute_tool" } else { METHOD }, call.tool());
        call.attempt().into_iter().for_each(|attempt| self.attempt(span, attempt));
    }

    fn attempt(&self, span: &mut Span, attempt: &Attempt<'_>) {
        let (request, attributes) = (attempt.request, &mut span.attributes);
        let connection = &self.ledger.connections[request.connection];
        attributes.set_some("mcp.method.name", self.name(&request.method));
        attributes.set_some("mcp.protocol.version", connection.revision().and_then(|it| self.name(it)));
        attributes.set_some("jsonrpc.request.id", self.name(request.id.0.trim_matches('"')));
        let is_stdio = connection.transport == Transport::Stdio;
        attributes.set("network.transport", if is_stdio { "pipe" } else { "tcp" });
        attributes.set_some("network.protocol.name", (!is_stdio).then_some("http"));

        let code = request.rpc_error().map(|error| error.code.to_string());
        attributes.set_some("rpc.response.status_code", code.clone());
        if span.error.is_some() {
            let is_tool_error = |reply: &Reply| matches!(reply, Reply::Output(output) if output.is_error);
            let of_tool = attempt.answer().filter(|answer| is_tool_error(&answer.reply)).map(|_| "tool_error".into());
            attributes.set_some("error.type", code.or(of_tool));
        }
        span.kind = Kind::Client;
        self.locate(span, &self.ledger.taps[connection.tap]);
    }

    /// `_meta` comes first: one HTTP request may carry several messages.
    pub(super) fn traceparent(&self, Attempt { request, .. }: &Attempt<'_>) -> Option<Context> {
        let in_meta = || {
            let message = request.raw.contains("traceparent").then(|| didcall_wire::json::parse(&request.raw))?.ok()?;
            Context::parse(message["params"]["_meta"]["traceparent"].as_str()?)
        };
        let in_head = || Context::parse(self.ledger.exchanges[request.exchange?].request.header("traceparent")?);
        in_meta().or_else(in_head)
    }
}
