//! While one tool ran, the server answered nothing else.

use super::prelude::*;

pub static RULE: Rule = rule!("blocked-event-loop", Answered, Tool, [Call(check)]);

/// A ping or a list takes milliseconds.
const STALL: Duration = Duration::from_secs(2);
const JUST_AFTER: Duration = Duration::from_millis(500);

fn check<'l>(scene: &Scene<'l>, call: &Call<'l>) -> Option<Finding> {
    let attempt = call.attempt()?;
    let (sent, done) = (attempt.request.origin.at, attempt.request.answer.as_ref()?.origin.at);
    if between(sent, done) < STALL {
        return None;
    }
    let meanwhile =
        scene.ledger.requests.after(attempt.request.key).iter().take(256).take_while(|it| it.origin.at < done);
    let mut light = meanwhile.filter(|it| {
        scene.ledger.connections[it.connection].tap == scene.connection(attempt).tap
            && (it.method == "ping" || it.method == "tools/list")
    });
    let (held, waited) = light.find_map(|request| {
        let answered = request.answer.as_ref()?.origin.at;
        let waited = between(request.origin.at, answered);
        (waited >= STALL && answered.duration_since(done).unsigned_abs() < JUST_AFTER).then_some((request, waited))
    })?;
    let finding = RULE.finding().likely().warning().with("method", held.method.as_str()).with("waited", waited);
    Some(finding.citing(attempt.request.evidence()).citing(held.evidence()))
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn a_ping_waits_for_the_tool() {
        let (stage, im, _, request) = sending(Wire::Stdio);
        let ping = im.request("ping", json!({}));
        stage.wait(9.0);
        request.text("Delivered");
        ping.result(json!({}));
        stage.fires("blocked-event-loop", &["ping", "9.0 s"]);
        assert_eq!(stage.calls(), ["send_text ok yes"]);
    }

    #[test]
    fn a_slow_tool_beside_a_quick_ping_is_fine() {
        let (stage, im, _, request) = sending(Wire::Stdio);
        im.request("ping", json!({})).result(json!({}));
        stage.wait(9.0);
        request.text("Delivered");
        stage.is_quiet();
    }
}
