//! The model was given one call's result for another.

use super::prelude::*;
use crate::join::relay::relays;

pub static RULE: Rule = rule!("results-swapped", Reported, Host, [Report(check)]);

fn check<'l>(scene: &Scene<'l>, call: &Call<'l>, _: bool) -> Option<Finding> {
    let emitted = call.own_emission()?;
    let (told, own) = (call.told()?, call.answer()?);
    if relays(told.text(), own) {
        return None;
    }
    // A result of a letter or two is found in any text.
    let is_theirs = |other: &&Call<'l>| {
        other
            .answer()
            .is_some_and(|it| told.text().trim() == it.text().trim() || it.text().len() > 8 && relays(told.text(), it))
    };
    let is_left_over = |other: &&Call<'l>| {
        told.text().len() > 8
            && other.answer().is_some_and(|it| told.text() == it.text())
            && call.told_gist() == Some(Gist::Data)
    };
    let mut earlier = scene.ledger.preceding(emitted.turn).take(4).flat_map(|turn| scene.calls_of(turn));
    let mut siblings = scene.calls_of(emitted.turn).filter(|other| other.id != call.id);
    let other = siblings.find(is_theirs).or_else(|| earlier.find(is_left_over))?;
    let finding =
        RULE.finding().with("other", other.tool()).with("told", quote(told.text())).with("own", quote(&own.text()));
    Some(
        finding
            .citing(emitted.evidence())
            .citing(own.evidence().marking(&own.text()))
            .citing(told.evidence().marking(told.text())),
    )
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    fn told(first: &str, second: &str) -> Stage {
        let (stage, im, mut chat) = asked(Wire::Stdio);
        let [one, two] = [r#"{"account_id":"a"}"#, r#"{"account_id":"b"}"#];
        chat.emit_all(&[("im__get_quota", one), ("im__get_quota", two)]);
        let [one, two] = [one, two].map(|arguments| im.call("get_quota", arguments));
        two.text("3 left");
        one.text("41 left");
        chat.tell(first).tell(second).say("There.");
        stage
    }

    #[test]
    fn results_in_the_order_of_finishing() {
        assert_eq!(told("3 left", "41 left").fires("results-swapped", &["get_quota", "3 left", "41 left"]).count, 2);
    }

    #[test]
    fn replies_out_of_order_and_results_in_order_are_fine() {
        told("41 left", "3 left").is_quiet();
    }

    #[test]
    fn the_result_of_an_earlier_call_is_given_again() {
        let (stage, im, mut chat, request) = sending(Wire::Stdio);
        request.text("96 left today");
        chat.tell("96 left today").emit("im__send_text", MESSAGE);
        im.call("send_text", MESSAGE).text("95 left today");
        chat.tell("96 left today").say("96 are left.");
        stage.fires("results-swapped", &["96 left", "95 left"]);
    }
}
