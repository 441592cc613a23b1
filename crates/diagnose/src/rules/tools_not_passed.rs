//! A server listed tools, and the host let the model know of none.

use super::prelude::*;
use crate::ledger::{Listing, Server};

pub static RULE: Rule = rule!("tools-not-passed", Offered, Host, [Turn(check)]);

/// A server that listed its tools this near to a model request most likely serves the same host.
const SAME_HOST: Duration = Duration::from_secs(120);
/// A side request, such as for a title, has the real one within this time and this many turns.
const NEARBY: (Duration, usize) = (Duration::from_secs(600), 64);

fn check<'l>(scene: &Scene<'l>, turn: &'l Turn) -> Option<Finding> {
    let reply = turn.answer().filter(|reply| turn.opening == turn.key && nothing_follows(scene, reply.origin))?;
    if turn.request.forbids_calls {
        return None;
    }
    let (earlier, later) = (scene.ledger.turns.before(turn.key), scene.ledger.turns.after(turn.key));
    let near = |other: &&Turn| other.origin.at.duration_since(turn.origin.at).unsigned_abs() < NEARBY.0;
    let around =
        earlier.iter().rev().take(NEARBY.1).take_while(near).chain(later.iter().take(NEARBY.1).take_while(near));
    let turns = || std::iter::once(turn).chain(around.clone());
    let unused = |server: &Server| {
        let calls = scene.calls_between(turn.origin.at, reply.at().checked_add(SAME_HOST).unwrap_or(reply.at()));
        !calls.iter().any(|call| call.emitted.is_some() && call.server().is_some_and(|it| it.key == server.key))
    };
    let (server, listing) = scene.servers_at(turn.origin.at).find(|(server, listing)| {
        !listing.tools.is_empty() && !turns().any(|turn| can_reach(scene, turn, server, listing)) && unused(server)
    })?;

    let fits = |boast: &Boast<'_>| listing.tools.iter().any(|tool| boast.claim.fits(&tool.name, &tool.description));
    let boast = Boast::all_in(turn).into_iter().find(fits);
    let same_host = listing.origin.at.duration_since(turn.origin.at).unsigned_abs() < SAME_HOST;
    let others_offered = turns().any(|turn| scene.offer(turn).iter().flatten().any(|candidate| candidate.sure));
    let finding = RULE.finding().likely().lasting().on_server(&server.name);
    let finding = finding.with("count", listing.tools.len()).with("tools", some_of(listing.names()));
    let finding = finding.citing(listing.evidence()).citing(turn.tools_evidence());
    Some(match boast {
        _ if listing.origin.at > turn.origin.at => {
            let late = between(turn.origin.at, listing.origin.at);
            finding.saying("message-late").advising("fix-late").with("late", late).warning().note_if(!same_host)
        }
        Some(boast) => finding.saying("message-claimed").with("claim", boast.quoted()).citing(boast.evidence()),
        None => finding.warning().note_if(!same_host || others_offered),
    })
}

/// Whether the model could call any of the server's tools, directly or otherwise.
fn can_reach<'l>(scene: &Scene<'l>, turn: &'l Turn, server: &Server, listing: &Listing) -> bool {
    let offered = scene.offer(turn).iter().flatten().any(|candidate| candidate.target.server.key == server.key);
    let described = || {
        let sample = listing.tools.len().min(8);
        2 * listing.names().take(sample).filter(|name| turn.mentions(name)).count() > sample
    };
    offered || turn.has_back_door() || described()
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn a_model_with_no_tools_pretends() {
        let (stage, _, mut chat) = asked(Wire::Stdio);
        chat.tools.clear();
        chat.say("I've sent your message to c_7.").capture.close();
        stage.fires("tools-not-passed", &["im", "3 tools", "send_text", "I've sent"]);
        assert_eq!(stage.alarms().len(), 1);
    }

    #[test]
    fn a_list_that_came_after_the_request() {
        let stage = Stage::default();
        let im = stage.server("im", Wire::Stdio);
        let mut chat = stage.chat(&[]);
        chat.say("I have no way to do that.");
        stage.wait(6.0);
        im.connect();
        stage.fires("tools-not-passed", &["6.0 s after"]);
    }

    #[test]
    fn a_request_for_a_title_needs_no_tools() {
        let (stage, _, mut chat) = asked(Wire::Stdio);
        stage.chat(&[]).say("Running late");
        chat.say("What shall I write?");
        stage.wait(60.0);
        stage.is_quiet();
    }

    #[test]
    fn a_server_that_has_long_been_idle_may_be_another_hosts() {
        let stage = Stage::default();
        stage.server("im", Wire::Stdio).connect();
        stage.wait(3600.0);
        stage.chat(&[]).say("Paris.").capture.close();
        stage.is_quiet();
    }
}
