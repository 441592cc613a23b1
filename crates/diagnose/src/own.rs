//! Recognises `didcall mcp`, whose traffic is about the user's calls and is never one of them.
//!
//! Users and hosts name it as they like, so it is known by what it says: its `serverInfo`, and a [`SIGN`] in its tools'
//! descriptions and answers. The sign also reaches the model wire, and survives a gateway.

use didcall_wire::model::{Call, Content};

use crate::join::names::Words;
use crate::ledger::{Key, Ledger, Tap, Turn};
use crate::{Attempt, Emitted, Route};

/// The name in its `serverInfo`.
pub const NAME: &str = "didcall";
/// Each of its tools' descriptions and answers has this.
pub const SIGN: &str = "[didcall]";
pub const TOOLS: [&str; 6] =
    ["find_failures", "read_call", "search_traffic", "explain_rule", "check_server", "replay_call"];

/// As it stands in a handshake, and in the `_meta` of each result where there is none.
const INTRODUCTION: &str = r#"serverInfo":{"name":"didcall","#;

/// Whether a server's first result says that it is didcall.
pub(crate) fn introduces_itself(result: &str) -> bool {
    result.contains(INTRODUCTION)
}

impl Ledger {
    /// Makes a stdio tap one that has no connection, and takes no more messages.
    pub(crate) fn leave_out(&mut self, tap: Key<Tap>) {
        if self.takes_didcall_as_any_server(&self.taps[tap]) {
            return;
        }
        self.taps[tap].is_didcall = true;
        let server = &mut self.servers[self.taps[tap].server];
        for connection in std::mem::take(&mut self.taps[tap].connections) {
            server.connections.retain(|&other| other != connection);
            server.listings.retain(|listing| !self.connections[connection].listings.contains(listing));
        }
    }

    fn takes_didcall_as_any_server(&self, tap: &Tap) -> bool {
        self.is_of_one_job && tap.header.source.is_own_client()
    }

    pub(crate) fn went_to_didcall(&self, attempt: &Attempt<'_>) -> bool {
        let (request, name) = (attempt.request, attempt.name());
        let connection = &self.connections[request.connection];
        let is_signed = || match self.listing_for(request).and_then(|listing| listing.tool(name)) {
            Some(tool) => tool.description.contains(SIGN),
            None => request.answer.as_ref().map_or(connection.welcome.is_none(), |answer| answer.raw.contains(SIGN)),
        };
        let tap = &self.taps[connection.tap];
        tap.is_didcall || TOOLS.contains(&name) && is_signed() && !self.takes_didcall_as_any_server(tap)
    }

    pub(crate) fn was_meant_for_didcall(&self, emitted: &Emitted<'_>) -> bool {
        let definition = emitted.offered.filter(|_| emitted.route == Route::Direct);
        // With neither a definition nor an answer yet, the name is all there is. It may be the call that is asking now.
        let is_signed = || match (definition, emitted.told()) {
            (Some(tool), _) if !tool.description.is_empty() => tool.description.contains(SIGN),
            (_, Some(told)) => told.text().contains(SIGN),
            _ => emitted.target.is_none(),
        };
        names_a_tool(&emitted.name) && is_signed() && !self.takes_didcall_as_any_server(&self.taps[emitted.turn.tap])
    }
}

impl Turn {
    /// Whether these words of the model's may be about what didcall showed it, such as another model's false claim.
    pub(crate) fn may_quote_didcall(&self, words: &str) -> bool {
        let mut same_errand = true;
        self.history.newest_first().any(|item| {
            same_errand &= !matches!(item.content, Content::User { .. });
            let Content::Result(result) = &item.content else { return false };
            result.text.contains(SIGN) && (same_errand || result.text.contains(words))
        })
    }

    /// Whether the model calls one of didcall's tools in this turn, perhaps through a dispatcher, as far as names tell.
    pub fn asks_didcall(&self) -> bool {
        let dispatches =
            |call: &Call| call.name.contains("tool") && call.arguments.split('"').take(8).any(names_a_tool);
        self.reply.iter().flat_map(|reply| &reply.calls).any(|call| names_a_tool(&call.name) || dispatches(call))
    }
}

/// Hosts put a prefix before a name, and some change its separators.
fn names_a_tool(name: &str) -> bool {
    let ends_alike = |tool: &&&str| name.as_bytes().ends_with(&tool.as_bytes()[tool.len() - 3..]);
    TOOLS.iter().filter(ends_alike).any(|tool| Words::of(name).ends_with(&Words::of(tool)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stage::*;

    const ANSWER: &str = "[didcall] Error: the model wrote «I've sent your message.»";

    fn signed() -> Value {
        tool("find_failures", "[didcall] Say what failed.", &[])
    }

    #[test]
    fn a_tapped_didcall_is_known_by_its_handshake_under_any_name() {
        for (name, alarms) in [(NAME, 0), ("didcall-notes", 1)] {
            let stage = Stage::default();
            let server = stage.server("notes", Wire::Stdio);
            server
                .hello()
                .result(json!({"protocolVersion": "2025-06-18", "serverInfo": {"name": name, "version": "1"}}));
            server.list();
            server.call("send_text", MESSAGE).fail("The account is suspended");
            assert_eq!((stage.alarms().len().min(1), stage.calls().len()), (alarms, alarms), "{name}");
        }
    }

    #[test]
    fn behind_a_gateway_only_its_own_tools_are_left_out() {
        let stage = Stage::default();
        let gateway = stage.server("didcall", Wire::Http).with_tool(signed());
        let gateway = gateway.with_tool(tool("read_call", "Read a phone call's transcript.", &[])).connect();
        gateway.call("find_failures", "{}").fail(ANSWER);
        gateway.call("read_call", "{}").fail("The account is suspended");
        assert_eq!((stage.alarms(), stage.calls().len()), (vec!["tool-error"], 1));
    }

    #[test]
    fn a_model_that_retells_its_answer_claims_nothing_itself() {
        let leaked = format!(r#"<tool_call>{{"name": "im__send_text", "arguments": {MESSAGE}}}</tool_call>"#);
        for words in ["I've sent your message.", &leaked] {
            let (stage, _, mut chat) = asked(Wire::Stdio);
            chat.offer("x__find_failures", &signed()).user("Why did nothing arrive?").emit("x__find_failures", "{}");
            chat.tell(ANSWER).say(words).capture.close();
            assert!(stage.findings().is_empty() && stage.calls().is_empty(), "{words}");
        }
    }

    #[test]
    fn a_later_claim_of_its_own_still_counts() {
        let (stage, _, mut chat) = asked(Wire::Stdio);
        chat.offer("x__find_failures", &signed()).emit("x__find_failures", "{}").tell(ANSWER).say("It failed.");
        chat.user("Now tell c_82.").say("I've sent the message to c_82.");
        stage.fires("success-claimed-without-call", &["c_82"]);
    }

    #[test]
    fn a_call_through_a_dispatcher_is_left_out_before_and_after_its_answer() {
        let (stage, _, mut chat) = asked(Wire::Stdio);
        chat.offer("use_tool", &tool("use_tool", "Call a tool.", &["tool_name"]));
        chat.emit("use_tool", r#"{"tool_name":"x__search_traffic","arguments":{"query":"late"}}"#);
        assert_eq!(stage.calls(), [""; 0]);
        chat.tell(ANSWER).say("It failed.");
        assert_eq!(stage.calls(), [""; 0]);
    }
}
