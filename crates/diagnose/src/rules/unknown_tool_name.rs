//! A call names a tool that was neither offered nor listed.

use super::prelude::*;

pub static RULE: Rule = rule!("unknown-tool-name", Resolved, Model, [Call(check)]);

fn check<'l>(scene: &Scene<'l>, call: &Call<'l>) -> Option<Finding> {
    let (finding, name, known): (_, _, Vec<&str>) = match call.attempt() {
        Some(attempt) => {
            let listing = scene.ledger.listing_for(attempt.request);
            if !attempt.tool_unknown() || listing.is_some_and(|listing| listing.tool(attempt.name()).is_some()) {
                return None;
            }
            // With the MCP wire alone there is no telling whether the model or the host chose the name.
            let finding = RULE.finding().saying("message-sent").likely_if(call.emitted.is_none() || listing.is_none());
            let finding = finding
                .citing(attempt.request.evidence().marking(attempt.name()))
                .citing(attempt.request.answer_evidence());
            (finding, attempt.name(), listing.into_iter().flat_map(|listing| listing.names()).collect())
        }
        None => {
            let (name, emitted) = (unoffered_name(scene, call)?, call.own_emission()?);
            let listed = scene.servers_at(emitted.turn, call.at).flat_map(|(_, listing)| listing.names());
            let offered = emitted.turn.request.tools.iter().map(|tool| tool.name.as_str());
            let finding =
                RULE.finding().citing(emitted.evidence().marking(name)).citing(call.told().map(|told| told.evidence()));
            let known = if emitted.route == Route::Direct && emitted.offered.is_none() {
                offered.collect()
            } else {
                listed.collect()
            };
            (finding.on_tool(name), name, known)
        }
    };
    // The prefix that all offered names share would make any of them look near.
    let bare = |name: &'l str| name.rsplit("__").next().unwrap_or(name);
    let near = nearest(name.rsplit("__").next()?, known.iter().map(|name| bare(name)));
    Some(match near.and_then(|near| known.iter().find(|name| bare(name) == near)) {
        Some(near) => finding.with("nearest", *near),
        None => finding.advising("fix-none-near").with("count", known.len()).with("tools", some_of(known)),
    })
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn the_model_makes_a_name_up() {
        let (stage, _, mut chat) = asked(Wire::Stdio);
        chat.emit("im__send_sms", MESSAGE).admit("Error: im__send_sms is not a valid tool");
        stage.fires("unknown-tool-name", &["im__send_sms", "im__send_text"]);
        assert_eq!(stage.calls(), ["im__send_sms failed no"]);
    }

    #[test]
    fn the_server_alone_shows_it_too() {
        let (stage, im, _) = asked(Wire::Stdio);
        im.call("weather", "{}").error(-32602, "Tool weather not found");
        stage.fires("unknown-tool-name", &["weather", "get_quota, search_contacts, send_text"]);
    }

    #[test]
    fn a_tool_that_the_host_loaded_some_other_way_is_fine() {
        let (stage, _, mut chat) = asked(Wire::Stdio);
        chat.emit("calendar_today", "{}").tell("Two meetings, at 9 and at 14").say("You have two meetings.");
        stage.is_quiet();
    }

    #[test]
    fn the_right_name_on_the_next_try_makes_it_a_note() {
        let (stage, im, mut chat) = asked(Wire::Stdio);
        chat.emit("im__send_sms", MESSAGE).tell("Unknown tool: im__send_sms").emit("im__send_text", MESSAGE);
        im.call("send_text", MESSAGE).text("Delivered");
        stage.is_quiet();
    }

    #[test]
    fn a_tool_that_a_search_turned_up_is_known_although_it_fails() {
        let stage = Stage::default();
        let mut chat = stage.chat(&[]);
        chat.offer("tool_search", &tool("tool_search", "Find tools.", &[])).emit("tool_search", "{}");
        chat.tell("Found: send_fax").emit("send_fax", "{}").admit("Error: the line is busy");
        stage.is_quiet();
    }

    #[test]
    fn the_right_tool_makes_up_for_an_invented_one_of_any_name() {
        let (stage, im, mut chat) = asked(Wire::Stdio);
        chat.emit("im__notify", "{}").tell("No such tool: im__notify").emit("im__send_text", MESSAGE);
        im.call("send_text", MESSAGE).text("Delivered");
        assert!(stage.finds("unknown-tool-name", &[]).made_good);
    }
}
