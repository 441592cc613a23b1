//! The model called a tool of a server that had not come up.

use super::prelude::*;

pub static RULE: Rule = rule!("server-not-ready", Connected, Server, [Call(check)]);

/// A server that failed to start longer ago than this belongs to another run of the host.
const SAME_RUN: Duration = Duration::from_secs(3600);

fn check<'l>(scene: &Scene<'l>, call: &Call<'l>) -> Option<Finding> {
    let (ledger, emitted) = (scene.ledger, call.own_emission().filter(|_| call.attempts.is_empty())?);
    let refused = || call.told_failure().is_some_and(|_| call.target().is_some() && emitted.offered.is_none());
    let name = unoffered_name(scene, call).or_else(|| refused().then_some(&emitted.name))?;
    let words = Words::of(name);
    let connection = ledger
        .servers_beside(emitted.turn.origin)
        .filter(|server| words.holds(&Words::of(&server.name)))
        .find_map(|server| {
            let connection =
                ledger.connection_at(server, call.at).filter(|it| between(it.opened.at, call.at) < SAME_RUN)?;
            let listed = ledger
                .listing_at(&connection.listings, call.at)
                .is_some_and(|listing| listing.origin.at < emitted.turn.origin.at);
            let whole = scene.tap(connection).omitted.is_empty();
            (whole && !listed && connection.last_success.is_none_or(|at| at > emitted.turn.origin.at))
                .then_some(connection)
        })?;
    let tap = scene.tap(connection);
    let finding = RULE
        .finding()
        .likely()
        .on_server(tap.name())
        .on_tool(name)
        .with("waited", between(connection.opened.at, emitted.turn.origin.at));
    Some(finding.citing(emitted.evidence().marking(name)).citing(call.told().map(|told| told.evidence())))
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    fn called_too_soon() -> (Stage, Server) {
        let stage = Stage::default();
        let im = stage.server("im", Wire::Stdio);
        im.hello();
        stage.wait(2.0);
        let mut chat = stage.chat(&[]);
        chat.offer("shell", &tool("shell", "Run a command.", &["command"]));
        chat.emit("mcp__im__send_text", MESSAGE).admit("unsupported call: mcp__im__send_text");
        (stage, im)
    }

    #[test]
    fn the_model_is_not_blamed_for_a_slow_server() {
        called_too_soon().0.fires("server-not-ready", &["im", "2.0 s"]);
    }

    #[test]
    fn once_the_cause_is_known_the_call_folds_into_it() {
        let (stage, im) = called_too_soon();
        im.log("ValueError: bad settings\n");
        im.exit(1);
        assert_eq!(stage.alarms(), ["server-dies-at-startup"]);
        assert_eq!(stage.calls(), ["mcp__im__send_text failed no"]);
    }

    #[test]
    fn a_server_that_is_up_is_not_blamed_for_a_made_up_name() {
        let (stage, _, mut chat) = asked(Wire::Stdio);
        chat.emit("im__send_fax", MESSAGE).admit("Unknown tool: im__send_fax");
        assert_eq!(stage.alarms(), ["unknown-tool-name"]);
    }
}
