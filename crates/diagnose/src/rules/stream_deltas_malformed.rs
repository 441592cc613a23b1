//! The provider's stream broke its own format, and the host could not make up for it.

use didcall_wire::model::Quirk;

use super::prelude::*;

pub static RULE: Rule = rule!("stream-deltas-malformed", Emitted, Model, [Call(check), Turn(announced)]);

fn check<'l>(_: &Scene<'l>, call: &Call<'l>) -> Option<Finding> {
    let emitted = call.own_emission()?;
    let several = emitted.reply.calls.len() > 1;
    let flaw = emitted.reply.quirks.iter().find_map(|quirk| match quirk {
        Quirk::IndexShared => Some("index-shared"),
        Quirk::IndexMissing if several => Some("index-missing"),
        Quirk::IndexChanged => Some("index-changed"),
        Quirk::ArgumentsRepeated => Some("arguments-repeated"),
        _ => None,
    })?;
    let (_, made) = emitted.call?;
    let came_out_wrong = match emitted.echo() {
        Some((name, arguments)) => {
            name != made.name
                || crate::join::arguments::parse(arguments) != crate::join::arguments::parse(&made.arguments)
        }
        None => emitted.turn.next.is_some(),
    };
    let went_well = call.attempt().is_some() && !emitted.loosely_joined;
    (came_out_wrong && !went_well)
        .then(|| RULE.finding().with("flaw", flaw).citing(emitted.evidence()).citing(emitted.echo_evidence()))
}

fn announced<'l>(_: &Scene<'l>, turn: &'l Turn) -> Option<Finding> {
    let reply = turn
        .reply
        .as_ref()
        .filter(|reply| reply.stop == Stop::ForCalls && reply.calls.is_empty() && reply.provider_calls.is_empty())?;
    let finding = RULE.finding().saying("message-announced").with("reason", reply.stop_reason.as_str());
    Some(finding.citing(Evidence::new(reply.origin, "model-error", reply.stop_reason.clone())))
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    const QUOTA: &str = r#"{"account_id":"acct_1"}"#;

    /// Two calls at one index.
    fn sharing_an_index(echoes: Value) -> (Stage, Server, Chat) {
        let (stage, im, mut chat) = asked(Wire::Stdio);
        let delta = |id, name, arguments| json!({"tool_calls": [{"index": 0, "id": id, "function": {"name": name, "arguments": arguments}}]});
        chat.stream(
            &[delta("call_0", "im__get_quota", QUOTA), delta("call_1", "im__send_text", MESSAGE)],
            "tool_calls",
        );
        chat.history.push(json!({"role": "assistant", "tool_calls": echoes}));
        (stage, im, chat)
    }

    #[test]
    fn the_host_glues_what_the_provider_put_at_one_index() {
        let glued =
            json!([{"id": "call_0", "function": {"name": "im__get_quota", "arguments": format!("{QUOTA}{MESSAGE}")}}]);
        let (stage, _, mut chat) = sharing_an_index(glued);
        chat.admit("Error: unexpected character after JSON");
        stage.fires("stream-deltas-malformed", &["same index"]);
    }

    #[test]
    fn a_host_that_copes_is_fine() {
        let (stage, im, _) = sharing_an_index(json!([]));
        im.call("get_quota", QUOTA).text("41");
        im.call("send_text", MESSAGE).text("Delivered");
        stage.is_quiet();
    }

    #[test]
    fn a_call_is_announced_and_never_comes() {
        let (stage, _, mut chat) = asked(Wire::Stdio);
        chat.stream(&[json!({"content": ""})], "tool_calls");
        stage.fires("stream-deltas-malformed", &["tool_calls"]);
    }
}
