//! The server's protection against DNS rebinding turned the request down.

use super::prelude::*;

pub static RULE: Rule = rule!("host-header-rejected", Connected, Protocol, [Exchange(check)]);

fn check<'l>(scene: &Scene<'l>, exchange: &'l Exchange) -> Option<Finding> {
    let status = exchange.status().filter(|status| matches!(status, 400 | 403 | 421))?;
    let origin = exchange.request.header("origin").filter(|_| pattern!(r"(?i-u)\borigin\b").is_match(exchange.body()));
    let names_host =
        pattern!(r"(?i-u)(?:invalid|bad|forbidden) host|host (?:header|not allowed)").is_match(exchange.body());
    let (header, value) = match origin {
        Some(origin) if exchange.purpose != Purpose::Preflight => ("Origin", origin),
        // The server saw the upstream's name, which the proxy put in place of its own.
        _ if names_host || status == 421 => {
            ("Host", scene.ledger.tap_at(exchange.request.origin).header.upstream.as_deref()?.split('/').nth(2)?)
        }
        _ => return None,
    };
    Some(
        RULE.finding()
            .with("status", status)
            .with("header", header)
            .with("value", value)
            .citing(exchange.response_evidence()),
    )
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn the_host_name_is_not_on_the_servers_list() {
        let stage = Stage::default();
        stage.server("im", Wire::Http).hello().refuse(421, &[], "Invalid Host header");
        stage.fires("host-header-rejected", &["Host: 127.0.0.1:8000"]);
    }

    #[test]
    fn another_403_is_not_this() {
        let stage = Stage::default();
        stage.server("im", Wire::Http).hello().refuse(403, &[], "This plan has no API access");
        assert_eq!(stage.alarms(), ["access-forbidden"]);
    }
}
