//! The server, or a gateway before it, would not take a request for its size or for the load.

use super::prelude::*;

pub static RULE: Rule = rule!("request-turned-away", Received, Protocol, [Exchange(check)]);

fn check<'l>(scene: &Scene<'l>, exchange: &'l Exchange) -> Option<Finding> {
    let finding = match exchange.status()? {
        413 => {
            let bytes: usize = scene.ledger.requests.pick(&exchange.carries).map(|request| request.raw.len()).sum();
            RULE.finding().with("bytes", bytes)
        }
        429 => RULE.finding().saying("message-rate").advising("fix-rate"),
        503 => RULE.finding().saying("message-unavailable").advising("fix-unavailable"),
        _ => return None,
    };
    Some(finding.with("error", complaint(exchange)).citing(exchange.response_evidence()))
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn a_body_that_is_too_large() {
        let (stage, _, _, request) = sending(Wire::Sse);
        request.refuse(413, &[("content-type", "text/html")], "<h1>413 Request Entity Too Large</h1>");
        stage.fires("request-turned-away", &["413", "client_max_body_size"]);
        assert_eq!(stage.calls(), ["send_text failed no"]);
    }

    #[test]
    fn a_retry_after_a_rate_limit_is_fine() {
        let (stage, im, _, request) = sending(Wire::Http);
        request.refuse(429, &[], "");
        im.call("send_text", MESSAGE).text("Delivered");
        stage.is_quiet();
    }
}
