//! The host put the tool's name where the JSON-RPC method belongs.

use super::prelude::*;

pub static RULE: Rule = rule!("tool-name-as-method", Sent, Host, [Call(check)]);

fn check<'l>(_: &Scene<'l>, call: &Call<'l>) -> Option<Finding> {
    let attempt = call.attempt().filter(|attempt| attempt.request.call().is_none())?;
    let refused = attempt.request.rpc_error().is_some() || matches!(attempt.fate, Fate::Refused(_));
    let method = format!("\"{}\"", attempt.request.method);
    refused.then(|| {
        RULE.finding().citing(attempt.request.evidence().marking(&method)).citing(attempt.request.answer_evidence())
    })
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn a_hand_written_client() {
        let (stage, im, _) = asked(Wire::Stdio);
        im.request("get_quota", json!({"account_id": "acct_1"})).error(-32601, "Method not found");
        stage.fires("tool-name-as-method", &["get_quota", "tools/call"]);
        assert_eq!(stage.calls(), ["get_quota failed no"]);
    }

    #[test]
    fn a_method_that_is_no_tool_is_no_call() {
        let (stage, im, _) = asked(Wire::Stdio);
        im.request("shutdown", json!({})).error(-32601, "Method not found");
        assert!(stage.calls().is_empty() && stage.findings().is_empty());
    }
}
