//! The host sent the name that it had made up for the model, not the server's own.

use super::prelude::*;

pub static RULE: Rule = rule!("name-not-mapped-back", Resolved, Host, [Call(check)]);

fn check<'l>(scene: &Scene<'l>, call: &Call<'l>) -> Option<Finding> {
    let attempt = call.attempt().filter(|attempt| attempt.tool_unknown() && attempt.request.call().is_some())?;
    let (sent, listing) = (attempt.name(), scene.ledger.listing_for(attempt.request)?);
    // A name that the model made up is the model's fault, however close it comes.
    let invented = call
        .own_emission()
        .is_some_and(|it| it.offered.is_none() && it.route == Route::Direct && !it.turn.request.partial);
    if listing.tool(sent).is_some() || invented {
        return None;
    }
    let words = Words::of(sent);
    let listed =
        listing.names().filter(|listed| words.ends_with(&Words::of(listed))).max_by_key(|listed| listed.len())?;
    let prefix = words.prefix_before(&Words::of(listed))?;
    let plainly_a_prefix =
        sent.contains("__") || sent.contains("--") || prefix.contains(&Words::of(&attempt.server.name).run_together());
    let finding = match prefix.as_str() {
        "" => RULE.finding().saying("message-respelled"),
        _ if plainly_a_prefix || call.emitted.is_some() => RULE.finding(),
        _ => return None,
    };
    let finding = finding.on_tool(listed).with("sent", sent);
    Some(finding.citing(attempt.request.evidence().marking(sent)).citing(listing.evidence().marking(listed)))
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn the_prefix_is_still_on() {
        let (stage, im, mut chat) = asked(Wire::Stdio);
        chat.emit("im__send_text", MESSAGE);
        im.call("im__send_text", MESSAGE).fail("Unknown tool: im__send_text");
        chat.admit("Unknown tool: im__send_text");
        stage.fires("name-not-mapped-back", &["im__send_text", "prefix"]);
        assert_eq!(stage.calls(), ["send_text failed no"]);
    }

    #[test]
    fn the_dot_is_still_replaced() {
        let stage = Stage::default();
        let im = stage.server("im", Wire::Stdio).with_tool(tool("chats.export", "Export.", &[])).connect();
        im.call("chats_export", "{}").error(-32602, "Tool chats_export not found");
        stage.fires("name-not-mapped-back", &["chats_export", "chats.export"]);
    }

    #[test]
    fn a_server_that_takes_the_prefixed_name_is_fine() {
        let (stage, im, mut chat) = asked(Wire::Stdio);
        chat.emit("im__send_text", MESSAGE);
        im.call("im__send_text", MESSAGE).text("Delivered");
        chat.tell("Delivered").say("Sent.");
        stage.is_quiet();
    }
}
