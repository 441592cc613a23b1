//! The spans of a turn and of each request to a model.

use didcall_diagnose::ledger::Turn;
use didcall_wire::model::Stop;

use super::{Scribe, upstream};
use crate::span::{Kind, Span, Value};

/// The conventions' names for providers, by how their hosts end.
const PROVIDERS: &[(&str, &str)] = &[
    (".openai.azure.com", "azure.ai.openai"),
    ("aiplatform.googleapis.com", "gcp.vertex_ai"),
    ("api.anthropic.com", "anthropic"),
    ("api.deepseek.com", "deepseek"),
    ("api.groq.com", "groq"),
    ("api.mistral.ai", "mistral_ai"),
    ("api.perplexity.ai", "perplexity"),
    ("api.x.ai", "x_ai"),
];

impl Scribe<'_> {
    pub(super) fn turn(&self, span: &mut Span, first: &Turn, last: &Turn) {
        span.name = "invoke_agent".into();
        span.attributes.set("gen_ai.operation.name", "invoke_agent");
        span.attributes.set("gen_ai.provider.name", self.provider(first));
        span.attributes.set_some("gen_ai.request.model", self.name(&first.request.model));
        self.conversation(span, first, last);
    }

    pub(super) fn request(&self, span: &mut Span, turn: &Turn) {
        let (request, attributes) = (&turn.request, &mut span.attributes);
        let operation = if request.api == "Gemini" { "generate_content" } else { "chat" };
        attributes.set("gen_ai.operation.name", operation);
        attributes.set("gen_ai.provider.name", self.provider(turn));
        attributes.set_some("gen_ai.request.model", self.name(&request.model));
        attributes.set_some("gen_ai.request.max_tokens", request.max_output_tokens);
        attributes.set("didcall.tools_offered", request.tools.len() as u64);
        if let Some(reply) = &turn.reply {
            attributes.set_some("gen_ai.response.id", self.name(&reply.id));
            let reasons = self.finish_reason(reply).map(|reason| Value::List(vec![reason.into()]));
            attributes.set_some("gen_ai.response.finish_reasons", reasons);
            attributes.set_some("gen_ai.usage.input_tokens", reply.input_tokens);
            attributes.set_some("gen_ai.usage.output_tokens", reply.output_tokens);
            if let Stop::Rejected { status: status @ 300.., .. } = reply.stop {
                attributes.set("error.type", status.to_string());
                span.error.get_or_insert_default();
            }
        }
        (span.name, span.kind) = (self.title(operation, &request.model), Kind::Client);
        self.locate(span, &self.ledger.taps[turn.tap]);
        self.conversation(span, turn, turn);
    }

    /// In the provider's own word.
    pub(super) fn finish_reason(&self, reply: &didcall_wire::model::Reply) -> Option<String> {
        self.name(reply.stop_reason.split_once(": ")?.1)
    }

    /// An unknown host goes by the API that it speaks, as the conventions allow.
    fn provider(&self, turn: &Turn) -> &'static str {
        let upstream = upstream(&self.ledger.taps[turn.tap]);
        let host = upstream.as_ref().and_then(|url| url.host_str()).unwrap_or_default();
        match (PROVIDERS.iter().find(|(end, _)| host.ends_with(end)), turn.request.api) {
            (Some((_, name)), _) => name,
            (_, "Anthropic Messages") => "anthropic",
            (_, "Gemini") => "gcp.gemini",
            (_, "Ollama") => "ollama",
            _ => "openai",
        }
    }
}
