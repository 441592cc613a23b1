//! A result does not have the shape that MCP gives it.

use didcall_wire::mcp::OutputFlaw;

use super::prelude::*;
use crate::join::relay::relays;

pub static RULE: Rule = rule!("result-malformed", Answered, Tool, [Call(check)]);

fn check<'l>(_: &Scene<'l>, call: &Call<'l>) -> Option<Finding> {
    let (output, answer) = (call.success()?, call.answer()?);
    let (flaw, block) = match output.flaw? {
        OutputFlaw::NotAnObject | OutputFlaw::ContentMissing => ("no-content", 0),
        OutputFlaw::ContentNotAnArray => ("no-array", 0),
        OutputFlaw::UnknownBlock(index) => ("no-type", index + 1),
        OutputFlaw::TextNotAString(index) => ("no-text", index + 1),
    };
    let finding =
        RULE.finding().with("flaw", flaw).with("block", block).citing(answer.evidence().marking("\"content\""));
    let told_something = call.told().is_some_and(|told| relays(told.text(), answer))
        || matches!(call.told_gist(), Some(Gist::Data | Gist::Success));
    // The TypeScript client fills in an absent `content`, so beside structured content this may go unnoticed.
    let harmless_here = told_something || call.told().is_none() && flaw == "no-content" && output.structured.is_some();
    Some(if harmless_here { finding.warning() } else { finding.lasting() })
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn an_object_in_place_of_text() {
        let (stage, _, _, request) = sending(Wire::Stdio);
        request.result(json!({"content": [{"type": "text", "text": {"id": "m_1"}}]}));
        stage.fires("result-malformed", &["block 1"]);
        assert_eq!(stage.calls(), ["send_text failed yes"]);
    }

    #[test]
    fn empty_content_is_allowed() {
        let (stage, _, _, request) = sending(Wire::Stdio);
        request.result(json!({"content": []}));
        stage.is_quiet();
    }
}
