//! A call failed in a way that no other rule knows. It still gets its checkpoint and its raw error.

use super::prelude::*;

pub static RULE: Rule = rule!("unexplained-failure", Received, Protocol, [Call(check)]);

fn check<'l>(scene: &Scene<'l>, call: &Call<'l>) -> Option<Finding> {
    let attempt = call.attempt()?;
    let (checkpoint, layer, evidence) = match attempt.fate {
        Fate::Answered(answer) if answer.error().is_some() => (Checkpoint::Received, Layer::Server, answer.evidence()),
        Fate::Refused(exchange) | Fate::Unreachable(exchange) => {
            (Checkpoint::Received, Layer::Protocol, exchange.response_evidence()?)
        }
        Fate::Cut(exchange) => (Checkpoint::Answered, Layer::Protocol, exchange.end_evidence()?),
        Fate::Garbled(stray) => (Checkpoint::Answered, Layer::Protocol, stray.evidence()),
        Fate::Died(tap) => {
            (Checkpoint::Answered, Layer::Server, tap.exit_evidence().unwrap_or_else(|| tap.command_evidence()))
        }
        // The host gave up on a server that it could still have heard from.
        Fate::Waiting | Fate::GivenUp(_) if !scene.connection(attempt).asks.iter().any(|ask| ask.answer.is_some()) => {
            let told = call.told_failure().filter(|told| attempt.fate.at().is_none_or(|over| told.origin.at < over))?;
            (Checkpoint::Answered, Layer::Host, told.evidence())
        }
        _ => return None,
    };
    let finding =
        RULE.finding().at(checkpoint).blaming(layer).with("error", quote(&evidence.text)).caused_by(&evidence.text);
    Some(finding.citing(attempt.request.evidence()).citing(evidence))
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn an_odd_status_keeps_its_raw_error() {
        let (stage, _, _, request) = sending(Wire::Http);
        request.refuse(418, &[], "No coffee here");
        stage.fires("unexplained-failure", &["418", "No coffee here"]);
        assert_eq!(stage.calls(), ["send_text failed no"]);
    }

    #[test]
    fn a_call_that_the_user_stopped_did_not_fail() {
        let (stage, _, mut chat, request) = sending(Wire::Stdio);
        request.cancel("User requested cancellation");
        chat.tell("Interrupted by the user").say("Stopped.");
        stage.is_quiet();
        assert_eq!(stage.calls(), ["send_text cancelled maybe"]);
    }
}
