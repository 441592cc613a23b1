//! Host and server have no MCP revision in common.

use super::prelude::*;
use crate::ledger::Request;

pub static RULE: Rule =
    rule!("protocol-version-mismatch", Connected, Protocol, [Connection(check), Exchange(over_http), Call(in_a_call)]);

fn check<'l>(scene: &Scene<'l>, connection: &'l Connection) -> Option<Finding> {
    let last = scene.ledger.requests.pick(&connection.requests).next_back().filter(|last| last.call().is_none())?;
    let finding = RULE.finding().with("asked", connection.client.revision.as_deref().unwrap_or("?"));
    if last.method == "server/discover" && last.rpc_error().is_some_and(|error| error.code != -32022) {
        return None;
    }
    if let Some(error) = refusal(last) {
        return Some(finding.with("error", error).citing(last.evidence()).citing(last.answer_evidence()));
    }
    let welcome =
        connection.welcome.as_ref().filter(|_| last.method == "initialize" && connection.initialized.is_none())?;
    let agreed = connection.revision().filter(|agreed| Some(*agreed) != connection.client.revision.as_deref())?;
    let finding = finding.saying("message-hung-up").with("agreed", agreed).likely();
    nothing_follows(scene, welcome.origin)
        .then(|| finding.citing(last.answer_evidence().map(|reply| reply.marking(agreed))))
}

fn over_http<'l>(scene: &Scene<'l>, exchange: &'l Exchange) -> Option<Finding> {
    let probe = scene.ledger.requests.pick(&exchange.carries).any(|request| request.method == "server/discover");
    if exchange.status() != Some(400) || probe || !says_so(exchange.body()) {
        return None;
    }
    let asked =
        exchange.request.header("mcp-protocol-version").or(scene.ledger.connections[exchange.connection].revision());
    Some(
        RULE.finding()
            .with("asked", asked.unwrap_or("?"))
            .with("error", complaint(exchange))
            .citing(exchange.response_evidence()),
    )
}

fn in_a_call<'l>(scene: &Scene<'l>, call: &Call<'l>) -> Option<Finding> {
    let attempt = call.attempt()?;
    let error = refusal(attempt.request)?;
    let finding = RULE.finding().at(Checkpoint::Received).with("error", error);
    Some(
        finding
            .with("asked", scene.connection(attempt).revision().unwrap_or("?"))
            .citing(attempt.request.answer_evidence()),
    )
}

fn refusal(request: &Request) -> Option<String> {
    let error =
        request.rpc_error().filter(|error| error.code == -32022 || request.is_hello() && says_so(&error.message))?;
    Some(quote(&format!("{} {}", error.message, error.data.as_deref().unwrap_or_default())))
}

fn says_so(error: &str) -> bool {
    pattern!(r"(?i-u)(?:unsupported|invalid|unknown|incompatible) (?:mcp[- ])?protocol[- ]?version|protocol version[ -~]{0,30}not supported").is_match(error)
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn the_server_refuses_the_hosts_revision() {
        let stage = Stage::default();
        stage.server("im", Wire::Http).hello().error(-32602, "Unsupported protocol version");
        stage.fires("protocol-version-mismatch", &["2025-06-18"]);
    }

    #[test]
    fn the_host_hangs_up_on_the_servers_revision() {
        let stage = Stage::default();
        let im = stage.server("im", Wire::Stdio);
        im.welcome(&im.hello(), "2025-11-25");
        im.dismiss();
        stage.fires("protocol-version-mismatch", &["2025-06-18", "2025-11-25"]);
    }

    #[test]
    fn an_older_revision_that_the_host_accepts_is_fine() {
        let stage = Stage::default();
        let im = stage.server("im", Wire::Stdio);
        im.welcome(&im.hello(), "2024-11-05");
        im.list();
        im.dismiss();
        stage.is_quiet();
    }
}
