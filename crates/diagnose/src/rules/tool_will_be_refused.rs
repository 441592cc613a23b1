//! A listed tool breaks a limit for which a provider refuses the request, or a host loses the tool.

use super::prelude::*;
use crate::fit::Effect;

pub static RULE: Rule = rule!("tool-will-be-refused", Offered, Server, [Forecast(foresee)]);

fn foresee<'l>(scene: &Scene<'l>, server: &'l Server, listing: &'l Listing) -> Vec<Finding> {
    let mut misfits = scene.checkup.misfits(server, listing);
    misfits.retain(|misfit| misfit.effect.is_fatal());
    let mut findings = Vec::new();
    while let Some(first) = misfits.first() {
        let kind = (first.flaw.name(), first.effect, first.tools[0]);
        let alike: Vec<_> = misfits.extract_if(.., |it| (it.flaw.name(), it.effect, it.tools[0]) == kind).collect();
        let (misfit, tool) = (&alike[0], kind.2);
        let finding = RULE.finding().saying(if misfit.effect == Effect::Lost { "message-lost" } else { "message" });
        let finding = finding.with("who", some_of(alike.iter().map(|it| it.consumer.name))).on_tool(&tool.name);
        let finding = finding.with("tools", some_of(misfit.tools.iter().map(|tool| tool.name.as_str())));
        let finding = finding.with("reason", misfit.reason()).with("remedy", misfit.fix()).caused_by(kind.0);
        findings.push(finding.likely().citing(listing.tool_evidence(tool).marking(&misfit.example)));
    }
    findings
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    fn listing(tools: impl IntoIterator<Item = Value>) -> Stage {
        let stage = Stage::default();
        tools.into_iter().fold(stage.server("im", Wire::Stdio), Server::with_tool).connect();
        stage.checking(Checkup::default())
    }

    fn taking(properties: Value) -> Value {
        json!({"name": "pin", "inputSchema": {"type": "object", "properties": properties}})
    }

    #[test]
    fn a_prediction_is_a_warning_in_a_check_and_otherwise_a_note() {
        let stage = Stage::default();
        stage.server("im", Wire::Stdio).with_tool(tool("chat.pin", "", &[])).connect();
        assert!(!stage.finds("tool-will-be-refused", &["chat.pin"]).is_alarm());
        let stage = stage.checking(Checkup::default());
        stage.fires("tool-will-be-refused", &["chat.pin", "OpenAI, Anthropic, DeepSeek, Bedrock"]);
        assert_eq!(stage.findings().len(), 1);
    }

    #[test]
    fn each_limit_names_only_those_who_have_it() {
        listing([tool(&"a".repeat(65), "", &[])]).fires("tool-will-be-refused", &["OpenAI, Bedrock", "64"]);
        listing([tool("pin", "", &["ids[]"])]).fires("tool-will-be-refused", &["by Anthropic", "ids[]"]);
        listing([taking(json!({"ids": {"type": "array"}}))]).fires("tool-will-be-refused", &["by OpenAI", "items"]);
        let either = json!({"name": "pin", "inputSchema": {"type": "object", "anyOf": [{"required": ["a"]}]}});
        listing([either]).fires("tool-will-be-refused", &["OpenAI, Anthropic", "anyOf"]);
        listing((0..98).map(|at| tool(&format!("t{at}"), "", &[]))).fires("tool-will-be-refused", &["Windsurf", "100"]);
    }

    #[test]
    fn a_host_that_cuts_two_names_to_one_loses_a_tool() {
        let named = |end: &str| tool(&format!("{}_{end}", "a".repeat(56)), "", &[]);
        listing([named("on"), named("off")]).fires("tool-will-be-refused", &["Roo Code", "_off"]);
    }

    #[test]
    fn what_is_only_altered_or_only_looks_like_a_keyword_is_fine() {
        let inner = json!({"oneOf": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": {"type": "array"}}});
        assert!(
            listing([taking(inner), tool("get-sum", "", &[]), tool(&"a".repeat(64), "", &[])]).findings().is_empty()
        );
    }
}
