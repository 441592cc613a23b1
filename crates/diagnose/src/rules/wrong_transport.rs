//! The host speaks one HTTP transport to a URL that serves the other.

use super::prelude::*;

pub static RULE: Rule = rule!("wrong-transport", Connected, Host, [Exchange(check)]);

fn check<'l>(scene: &Scene<'l>, exchange: &'l Exchange) -> Option<Finding> {
    let (status, path) = (exchange.status()?, exchange.request.path());
    let connection = &scene.ledger.connections[exchange.connection];
    let (finding, other_way) = match (exchange.purpose, status) {
        _ if connection.last_success.is_some() || connection.endpoint.is_some() => return None,
        (Purpose::OpenStream, 400 | 405 | 406) => (RULE.finding(), Purpose::Post),
        (Purpose::Post, 404 | 405) if status == 405 || path.trim_end_matches('/').ends_with("/sse") => {
            (RULE.finding().saying("message-post").advising("fix-post"), Purpose::OpenStream)
        }
        _ => return None,
    };
    let tried_both = neighbours(scene, exchange).any(|other| other.purpose == other_way);
    let finding = finding.likely().with("status", status).with("path", path);
    (!tried_both).then(|| finding.citing(exchange.request_evidence()).citing(exchange.response_evidence()))
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn a_legacy_host_at_a_streamable_url() {
        let stage = Stage::default();
        let capture = &stage.server("im", Wire::Sse).capture;
        capture.respond(
            capture.request("GET", "/mcp", &[("accept", "text/event-stream")], ""),
            400,
            &[],
            "Missing session ID",
        );
        stage.fires("wrong-transport", &["/mcp", "Streamable HTTP"]);
    }

    #[test]
    fn a_host_that_falls_back_is_fine() {
        let stage = Stage::default();
        let im = stage.server("im", Wire::Sse);
        im.request("initialize", json!({})).refuse(405, &[], "");
        im.connect().capture.close();
        assert!(stage.findings().is_empty());
    }
}
