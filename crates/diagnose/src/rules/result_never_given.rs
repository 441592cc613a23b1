//! A server answered, and the conversation went on without the model hearing of it.

use didcall_wire::model::{Content, Item};

use super::prelude::*;
use crate::join::relay::relays;

pub static RULE: Rule = rule!("result-never-given", Reported, Host, [Report(check)]);

fn check<'l>(scene: &Scene<'l>, call: &Call<'l>, _: bool) -> Option<Finding> {
    let emitted = call.own_emission().filter(|it| it.call.is_some() && it.told().is_none())?;
    let (answer, next) = (call.answer()?, &scene.ledger.turns[emitted.turn.next?]);
    // Some hosts pass a result on as a message, or show it to the user themselves and keep it as the model's words.
    let passed_on = next.history.fresh.iter().any(|item| relays(&item.raw, answer));
    let is_the_hosts =
        |item: &Item| matches!(&item.content, Content::Assistant { text } if text.trim() != emitted.reply.text.trim());
    let answered_itself = emitted.echo().is_none() && next.history.fresh.iter().any(|item| is_the_hosts(item));
    let passed_on = passed_on || answered_itself;
    let after_the_answer = answer.origin.at < next.origin.at && !answer.text().trim().is_empty();
    (after_the_answer && !passed_on && !scene.ledger.taps[next.tap].has_gap(emitted.reply.at(), scene.now)).then(|| {
        RULE.finding().likely_if(emitted.echo().is_none()).citing(answer.evidence()).citing(emitted.echo_evidence())
    })
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn the_host_runs_the_call_and_keeps_the_result() {
        let (stage, _, mut chat, request) = sending(Wire::Stdio);
        request.text("Delivered as m_1");
        chat.user("Did it work?").say("I do not know.");
        stage.fires("result-never-given", &["send_text"]);
    }

    #[test]
    fn a_result_in_a_user_message_is_given() {
        let (stage, _, mut chat, request) = sending(Wire::Stdio);
        request.text("Delivered as m_1");
        chat.user("Tool output: Delivered as m_1").say("Sent.");
        stage.is_quiet();
    }

    #[test]
    fn a_host_may_answer_the_user_in_its_own_words() {
        let (stage, _, mut chat, request) = sending(Wire::Stdio);
        request.text("Delivered as m_1");
        *chat.history.last_mut().unwrap() = json!({"role": "assistant", "content": "c_7 knows now."});
        chat.user("Thanks.").say("You are welcome.");
        stage.is_quiet();
    }
}
