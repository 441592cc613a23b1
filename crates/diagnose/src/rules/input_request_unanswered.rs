//! The server asked the host for something during a call, and the host never answered.

use super::prelude::*;
use crate::ledger::{Answer, Reply};

pub static RULE: Rule = rule!("input-request-unanswered", Answered, Host, [Call(check)]);

fn check<'l>(scene: &Scene<'l>, call: &Call<'l>) -> Option<Finding> {
    let attempt = call.attempt().filter(|attempt| attempt.success().is_none())?;
    if matches!(call.told_gist(), Some(Gist::Denial | Gist::Interruption)) {
        return None;
    }
    if let Some(answer @ Answer { reply: Reply::InputRequired { asks, .. }, .. }) = attempt.answer() {
        let finding = RULE.finding().saying("message-round").advising("fix-round").with("asks", asks.len());
        return call.told().map(|told| {
            finding
                .with("method", some_of(asks.iter().map(|it| it.as_str())))
                .citing(answer.evidence())
                .citing(told.evidence())
        });
    }
    let over = attempt.fate.at().or(call.told().map(|told| told.origin.at))?;
    let during = |at| (attempt.request.origin.at..over).contains(&at);
    let ask = scene
        .connection(attempt)
        .asks
        .iter()
        .rfind(|ask| ask.answer.is_none() && ask.method != "ping" && during(ask.origin.at))?;
    // A person who quits or cancels at the question is no fault. A clock that runs out on it is.
    let reason = attempt.request.cancelled().and_then(|(_, reason)| reason);
    let error = call.error();
    let timed_out =
        [reason, error.as_deref(), call.told().map(|told| told.text())].into_iter().flatten().any(prose::says_timeout);
    let finding =
        RULE.finding().likely().with("method", ask.method.as_str()).with("waited", between(ask.origin.at, over));
    timed_out.then(|| finding.citing(Evidence::new(ask.origin, "server-output", ask.raw.clone()).marking(&ask.method)))
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    fn asking_first() -> (Stage, Server, Chat) {
        let (stage, im, chat, request) = sending(Wire::Stdio);
        let asks = json!({"q": {"method": "elicitation/create", "params": {}}});
        request.result(json!({"resultType": "input_required", "inputRequests": asks, "requestState": "s1"}));
        (stage, im, chat)
    }

    #[test]
    fn the_server_waits_for_roots_until_the_call_times_out() {
        let (stage, _, _, request) = sending(Wire::Stdio);
        request.say(json!({"jsonrpc": "2.0", "id": 0, "method": "roots/list"}));
        stage.wait(60.0);
        request.cancel("Request timed out");
        stage.fires("input-request-unanswered", &["roots/list", "60 s"]);
    }

    #[test]
    fn the_host_takes_an_input_round_for_the_result() {
        let (stage, _, mut chat) = asking_first();
        chat.tell("").say("I got no answer.");
        stage.fires("input-request-unanswered", &["elicitation/create", "input_required"]);
    }

    #[test]
    fn the_rounds_of_a_call_are_one_call() {
        let (stage, im, mut chat) = asking_first();
        assert_eq!(stage.calls(), ["send_text pending maybe"]);
        let arguments: Value = serde_json::from_str(MESSAGE).unwrap();
        im.request("tools/call", json!({"name": "send_text", "arguments": arguments, "requestState": "s1"}))
            .text("Delivered");
        chat.tell("Delivered").say("Sent.");
        stage.is_quiet();
        assert_eq!(stage.calls(), ["send_text ok yes"]);
    }
}
