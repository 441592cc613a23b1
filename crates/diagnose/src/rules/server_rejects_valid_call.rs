//! The server's dispatcher or validator disagrees with its own `tools/list`.

use super::prelude::*;
use crate::schema::Validity;

pub static RULE: Rule = rule!("server-rejects-valid-call", Received, Server, [Call(check)]);

fn check<'l>(scene: &Scene<'l>, call: &Call<'l>) -> Option<Finding> {
    let (attempt, answer, error) = (call.attempt()?, call.answer()?, call.error()?);
    let tool = scene.listed(attempt)?;
    let finding = if attempt.tool_unknown() {
        // A tool that passes on another server's or an API's "not found" has been found itself.
        let about_it = attempt.request.rpc_error().is_some() || error.contains(tool.name.as_str());
        about_it.then(|| RULE.finding())?
    } else {
        // A tool may refuse values for reasons that no schema can hold. An SDK's validator has only the schema.
        let by_the_sdk = pattern!(r"(?i-u)input validation error|validation errors? for [!-~]*(?:Arguments|call\[)|invalid (?:request|tools/call) ").is_match(&error);
        let valid = by_the_sdk
            && matches!(scene.schemas.check(tool.input_schema.as_ref()?, attempt.arguments()), Validity::Valid);
        valid.then(|| RULE.finding().saying("message-arguments").advising("fix-arguments"))?
    };
    let finding = finding.likely_if(attempt.request.rpc_error().is_none()).with("error", quote(&error));
    let listing = scene.ledger.listing_for(attempt.request)?;
    Some(finding.citing(answer.evidence().marking(&answer.text())).citing(listing.evidence().marking(&tool.name)))
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn a_listed_tool_is_not_found() {
        let (stage, _, _, request) = sending(Wire::Stdio);
        request.error(-32601, "Method not found");
        stage.fires("server-rejects-valid-call", &["lists send_text", "Method not found"]);
        assert_eq!(stage.calls(), ["send_text failed no"]);
    }

    #[test]
    fn the_validator_wants_more_than_the_schema_says() {
        let (stage, _, _, request) = sending(Wire::Stdio);
        request.fail(
            "MCP error -32602: Input validation error: Invalid arguments for tool send_text: channel is required",
        );
        stage.fires("server-rejects-valid-call", &["fit the listed schema"]);
    }

    #[test]
    fn a_tool_may_refuse_a_value() {
        let (stage, _, _, request) = sending(Wire::Stdio);
        request.error(-32602, "Contact c_7 does not exist");
        assert_eq!(stage.alarms(), ["tool-error"]);
    }
}
