//! The model says that it did something, and it called no tool that could have done it.

use didcall_wire::model::Content;

use super::prelude::*;
use crate::ledger::Server;

pub static RULE: Rule = rule!("success-claimed-without-call", Emitted, Model, [Turn(check)]);

fn check<'l>(scene: &Scene<'l>, turn: &'l Turn) -> Option<Finding> {
    let (request, reply) = (&turn.request, turn.final_words()?);
    if request.tools.is_empty() || request.forbids_calls || request.partial {
        return None;
    }
    let mut boasts = Boast::all_in(turn).into_iter().filter(|boast| boast.claim.is_specific());
    let (boast, finding) = boasts.find_map(|boast| naming_a_tool_for(scene, turn, &boast).map(|it| (boast, it)))?;

    let opening = &scene.ledger.turns[turn.opening];
    let turns = std::iter::once(turn).chain(scene.ledger.preceding(turn));
    let provider_acted = turns.filter_map(Turn::answer).any(|reply| !reply.provider_calls.is_empty());
    // A host can also act on a call that was written as text, or by itself.
    let since = opening.previous.map_or(opening.origin.at, |previous| scene.ledger.turns[previous].origin.at);
    let host_acted = scene
        .calls_between(since, reply.at())
        .iter()
        .any(|call| call.emitted.as_ref().is_none_or(|it| it.call.is_none()));
    let mut history = turn.history.newest_first().map(|item| &item.content);
    let may_have_done_it = |content: &Content| matches!(content, Content::Call { name, .. } if !only_reads(name));
    let acted_just_now =
        history.by_ref().take_while(|content| !matches!(content, Content::User { .. })).any(may_have_done_it);
    let acted_earlier = acted_just_now || history.any(may_have_done_it);
    let asked_about_it = turn.last_user_message().is_some_and(|text| text.contains(['?', '？', '吗']));
    if provider_acted || host_acted || acted_just_now || acted_earlier && (asked_about_it || opening.key != turn.key) {
        return None;
    }

    let finding = finding.likely().with("claim", boast.quoted()).citing(boast.evidence());
    Some(if acted_earlier {
        finding.saying("message-perhaps-recap").note()
    } else if request.system.is_empty() {
        finding.saying("message-no-prompt").advising("fix-no-prompt")
    } else {
        finding
    })
}

/// A finding on the tool that would have done what is claimed: a server's if one fits, else the host's own.
fn naming_a_tool_for<'l>(scene: &Scene<'l>, turn: &'l Turn, boast: &Boast<'_>) -> Option<Finding> {
    let on = |server: &Server, tool: &str| RULE.finding().on_server(&server.name).on_tool(tool);
    let offered =
        || turn.request.tools.iter().enumerate().filter(|(_, tool)| boast.claim.fits(&tool.name, &tool.description));
    let deferred = || {
        scene.servers_at(turn.origin.at).filter(|_| turn.has_back_door()).find_map(|(server, listing)| {
            let tool = listing.tools.iter().find(|tool| boast.claim.fits(&tool.name, &tool.description))?;
            (turn.mentions(&tool.name) || turn.mentions(&format!("mcp__{}", server.name)))
                .then(|| on(server, &tool.name))
        })
    };
    let listed = offered().find_map(|(index, _)| scene.listed_as(turn, index));
    let own = || offered().next().map(|(_, tool)| RULE.finding().on_tool(&tool.name));
    listed.map(|target| on(target.server, &target.tool.name)).or_else(deferred).or_else(own)
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn a_claim_with_no_call() {
        let (stage, _, mut chat) = asked(Wire::Stdio);
        chat.say("好的，已为您发送消息给 c_7。");
        stage.fires("success-claimed-without-call", &["send_text", "已为您发送"]);
    }

    #[test]
    fn looking_the_contact_up_is_not_sending() {
        let (stage, im, mut chat) = asked(Wire::Stdio);
        let query = r#"{"account_id":"acct_1","query":"c_7"}"#;
        chat.emit("im__search_contacts", query);
        im.call("search_contacts", query).text("c_7 Front desk");
        chat.tell("c_7 Front desk").say("I've sent the message to the front desk.");
        stage.fires("success-claimed-without-call", &["send_text"]);
    }

    #[test]
    fn a_tool_behind_a_dispatcher_counts_too() {
        let (stage, _, mut chat) = asked(Wire::Stdio);
        (chat.system, chat.tools) = ("Deferred tools: mcp__im__send_text".into(), Vec::new());
        chat.offer("tool_call", &tool("tool_call", "Call a deferred tool.", &["name"])).say("I've sent your message.");
        stage.fires("success-claimed-without-call", &["send_text"]);
    }

    #[test]
    fn the_lack_of_a_system_prompt_is_pointed_out() {
        let (stage, _, mut chat) = asked(Wire::Stdio);
        chat.system.clear();
        chat.say("I've sent your message.");
        stage.fires("success-claimed-without-call", &["no system prompt"]);
    }

    #[test]
    fn a_recap_and_a_plan_are_no_claims() {
        let (stage, _, mut chat, request) = sending(Wire::Stdio);
        request.text("Delivered");
        chat.tell("Delivered").say("Sent.").user("Did it go out?").say("Yes, I've sent the message.");
        chat.user("And to c_8").say("I'll send it as soon as you confirm the text.");
        stage.is_quiet();
    }
}
