//! The server turned a request down for its `Accept` or `Content-Type` header.

use super::prelude::*;

pub static RULE: Rule = rule!("accept-header-rejected", Connected, Host, [Exchange(check)]);

fn check<'l>(_: &Scene<'l>, exchange: &'l Exchange) -> Option<Finding> {
    let (status, request) = (exchange.status().filter(|_| exchange.purpose == Purpose::Post)?, &exchange.request);
    let (header, wanted, sent) = match status {
        406 => ("Accept", "application/json, text/event-stream", request.header("accept")),
        415 => ("Content-Type", "application/json", request.header("content-type")),
        _ => return None,
    };
    let right = sent.is_some_and(|sent| wanted.split(", ").all(|media_type| sent.contains(media_type)));
    let finding =
        if right { RULE.finding().advising("fix-on-the-way").blaming(Layer::Protocol) } else { RULE.finding() };
    let finding = finding
        .with("status", status)
        .with("header", header)
        .with("wanted", wanted)
        .with("sent", sent.unwrap_or("\"\""));
    let line = format!("{}: {}", header.to_lowercase(), sent.unwrap_or_default());
    Some(finding.citing(exchange.request_evidence().marking(&line)).citing(exchange.response_evidence()))
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn the_host_accepts_json_only() {
        let stage = Stage::default();
        let capture = &stage.server("im", Wire::Http).capture;
        let hello = r#"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{}}"#;
        capture.respond(capture.request("POST", "/mcp", &[("accept", "application/json")], hello), 406, &[], "");
        assert_eq!(stage.fires("accept-header-rejected", &["text/event-stream"]).layer, crate::Layer::Host);
    }

    #[test]
    fn a_host_that_sent_the_right_header_is_not_blamed() {
        let stage = Stage::default();
        stage.server("im", Wire::Http).hello().refuse(406, &[], "");
        assert_eq!(stage.fires("accept-header-rejected", &["changes"]).layer, crate::Layer::Protocol);
    }
}
