//! No connection to an HTTP server could be made.

use super::prelude::*;

pub static RULE: Rule = rule!("server-unreachable", Connected, Server, [Exchange(check)]);

fn check<'l>(scene: &Scene<'l>, exchange: &'l Exchange) -> Option<Finding> {
    let error = exchange.unreachable()?;
    let words = error.to_lowercase();
    // Windows words a refusal in the user's language, but keeps its code.
    let finding = if words.contains("refused") || words.contains("os error 10061") {
        RULE.finding()
    } else {
        RULE.finding()
            .advising(if words.contains("certificate") || words.contains("_cert") {
                "fix-certificate"
            } else {
                "fix-network"
            })
            .blaming(Layer::Protocol)
    };
    let upstream = scene.ledger.tap_at(exchange.request.origin).header.upstream.as_deref().unwrap_or_default();
    Some(finding.with("url", upstream).with("error", quote(error)).citing(exchange.end_evidence()))
}

#[cfg(test)]
mod tests {
    use didcall_capture::Ending;

    use crate::stage::*;

    fn refused() -> (Stage, Server) {
        let stage = Stage::default();
        let im = stage.server("im", Wire::Http);
        im.hello().end(Ending::Unreachable { error: "Connection refused (os error 111)".into() });
        (stage, im)
    }

    #[test]
    fn nothing_listens() {
        refused().0.fires("server-unreachable", &["127.0.0.1:8000", "refused", "running"]);
    }

    #[test]
    fn a_server_that_came_up_in_time_is_a_note() {
        let (stage, im) = refused();
        im.connect();
        stage.is_quiet();
    }
}
