//! A request came on a connection whose handshake was not done, or without the session that it gave.

use super::prelude::*;
use crate::ledger::Request;

pub static RULE: Rule = rule!("call-before-initialize", Received, Host, [Call(in_a_call), Connection(check)]);

fn in_a_call<'l>(scene: &Scene<'l>, call: &Call<'l>) -> Option<Finding> {
    premature(scene, call.attempt().filter(|attempt| attempt.success().is_none())?.request)
}

fn check<'l>(scene: &Scene<'l>, connection: &'l Connection) -> Option<Finding> {
    let mut requests = scene.ledger.requests.pick(&connection.requests).take(8).filter(|it| it.method == "tools/list");
    Some(requests.find_map(|request| premature(scene, request))?.at(Checkpoint::Connected))
}

fn premature<'l>(scene: &Scene<'l>, request: &'l Request) -> Option<Finding> {
    let connection = &scene.ledger.connections[request.connection];
    let exchange = request.exchange.map(|key| &scene.ledger.exchanges[key]);
    let (error, refusal) = match scene.ledger.fate(request, scene.now) {
        Fate::Answered(answer) => (request.rpc_error()?.message.to_string(), answer.evidence()),
        Fate::Refused(exchange) if exchange.status() == Some(400) => {
            (complaint(exchange), exchange.response_evidence()?)
        }
        _ => return None,
    };
    let says_so = pattern!("(?i-u)(?:server|session) not initialized|before initializ|(?:missing|no valid) session|during session initializ").is_match(&error);
    let seen_whole = connection.transport != Transport::StreamableHttp && scene.tap(connection).losses.is_empty();
    let stateless = request.extras().is_some_and(|extras| extras.client.is_some());
    let greeted = connection.welcome.as_ref().is_some_and(|welcome| welcome.at() < request.origin.at);
    // Version 1 of the Python SDK gives this text for a missing handshake too.
    let misleading = error.starts_with("Invalid request parameters") && seen_whole && !stateless && !greeted;
    let lost_session =
        connection.session.is_some() && exchange.is_some_and(|it| it.request.header("mcp-session-id").is_none());
    let finding = match lost_session {
        _ if !says_so && !misleading => return None,
        true => RULE.finding().saying("message-session").advising("fix-session"),
        false => RULE.finding(),
    };
    Some(
        finding
            .with("method", request.method.as_str())
            .with("error", quote(&error))
            .citing(request.evidence())
            .citing(refusal),
    )
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn a_misleading_error_for_a_missing_handshake() {
        let stage = Stage::default();
        stage.server("im", Wire::Stdio).call("send_text", MESSAGE).error(-32602, "Invalid request parameters");
        stage.fires("call-before-initialize", &["initialize", "not at fault"]);
        assert_eq!(stage.calls(), ["send_text failed no"]);
    }

    #[test]
    fn a_server_that_needs_no_handshake_is_fine() {
        let stage = Stage::default();
        stage.server("im", Wire::Stdio).call("send_text", MESSAGE).text("Delivered");
        stage.is_quiet();
    }
}
