//! A conversation had a system prompt, and a later request of it has none.

use super::prelude::*;

pub static RULE: Rule = rule!("system-prompt-missing", Prompt, Host, [Turn(check)]);

fn check<'l>(scene: &Scene<'l>, turn: &'l Turn) -> Option<Finding> {
    let previous = &scene.ledger.turns[turn.previous?];
    // A user may clear the prompt between messages, but not between a call and its result.
    let dropped =
        turn.request.system.is_empty() && !previous.request.system.is_empty() && turn.opening == previous.opening;
    (dropped && !turn.request.partial).then(|| {
        let finding = RULE.finding().warning().with("characters", previous.request.system.chars().count());
        finding
            .advising(if turn.request.continues.is_some() { "fix-stored" } else { "fix" })
            .citing(previous.system_evidence())
    })
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn the_request_with_the_result_has_no_prompt() {
        let (stage, _, mut chat, request) = sending(Wire::Stdio);
        request.text("Delivered");
        chat.system.clear();
        chat.tell("Delivered").say("Sent.");
        stage.fires("system-prompt-missing", &["28 characters"]);
    }

    #[test]
    fn a_conversation_needs_none() {
        let (stage, im, mut chat) = asked(Wire::Stdio);
        chat.system.clear();
        chat.emit("im__send_text", MESSAGE);
        im.call("send_text", MESSAGE).text("Delivered");
        chat.tell("Delivered").say("Sent.");
        stage.is_quiet();
    }
}
