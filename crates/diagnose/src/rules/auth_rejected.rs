//! The server answered 401, and no request with a good credential followed.

use didcall_capture::Source;

use super::prelude::*;

pub static RULE: Rule = rule!("auth-rejected", Connected, Protocol, [Exchange(check)]);

fn check<'l>(scene: &Scene<'l>, exchange: &'l Exchange) -> Option<Finding> {
    if exchange.status() != Some(401) || exchange.purpose == Purpose::Preflight {
        return None;
    }
    let sent = credential(exchange);
    // A 403 to the next credential shows that this challenge was met, and that the fault is another.
    let forbidden = |it: &Exchange| it.status() == Some(403) && it.request.at() >= exchange.request.at();
    if let Some(next) = neighbours(scene, exchange).find(|next| forbidden(next) && credential(next) != sent) {
        return super::access_forbidden::check(scene, next);
    }
    let exchanges = &scene.ledger.connections[exchange.connection].exchanges;
    let earlier = exchanges.partition_point(|&it| scene.ledger.exchanges[it].request.at() < exchange.request.at());
    let mut recent = scene.ledger.exchanges.pick(&exchanges[..earlier]).rev().take(256);
    let worked = recent.any(|it| it.status().is_some_and(|it| it < 300) && credential(it) == sent);
    let oauth =
        exchange.response_header("www-authenticate").is_some_and(|challenge| challenge.contains("resource_metadata"));
    let header = &scene.ledger.tap_at(exchange.request.origin).header;
    let by_didcall = matches!(header.source, Source::Bridge | Source::HttpClient);
    let finding = match sent {
        None if by_didcall => RULE.finding().saying("message-login").advising("fix-login"),
        Some(_) if by_didcall => RULE.finding().saying("message-own").advising("fix-login"),
        // Browsers strip credentials from the files that they export.
        None if header.source == Source::Import => RULE.finding().saying("message-stripped"),
        None if oauth => RULE.finding().saying("message-none").advising("fix-oauth"),
        None => RULE.finding().saying("message-none").advising("fix-none"),
        Some(_) if worked => RULE.finding().saying("message-expired").advising("fix-expired"),
        Some(_) => RULE.finding(),
    };
    let finding = finding.with("url", plain_url(header.upstream.as_deref()));
    Some(finding.citing(exchange.request_evidence().marking("authorization")).citing(exchange.response_evidence()))
}

/// The server's URL if it can stand in a command as it is.
fn plain_url(upstream: Option<&str>) -> &str {
    let url = upstream.and_then(|url| url.split('?').next());
    url.filter(|url| pattern!(r"^https?://[[:word:]./:%@-]+$").is_match(url)).unwrap_or("URL")
}

/// The fingerprint of what the request authenticates with.
fn credential(exchange: &Exchange) -> Option<&str> {
    let authenticates = |name: &str| ["auth", "key", "token", "cookie"].iter().any(|word| name.contains(word));
    let in_url = || {
        exchange
            .request
            .target()
            .split_once('?')
            .map(|(_, query)| query)
            .filter(|query| authenticates(&query.to_lowercase()))
    };
    exchange.request.headers().find(|(name, _)| authenticates(name)).map(|(_, value)| value).or_else(in_url)
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn a_token_that_was_never_good() {
        let stage = Stage::default();
        stage.server("im", Wire::Http).hello().refuse(401, &[], "");
        stage.fires("auth-rejected", &["401", "from the first"]);
    }

    #[test]
    fn a_token_that_has_expired() {
        let (stage, _, _, request) = sending(Wire::Http);
        request.refuse(401, &[], "");
        assert_eq!(stage.fires("auth-rejected", &["401", "expired"]).checkpoint, crate::Checkpoint::Received);
    }

    #[test]
    fn oauth_through_a_proxy_points_to_the_bridge() {
        let stage = Stage::default();
        let challenge = ("www-authenticate", r#"Bearer resource_metadata="https://im.example/meta""#);
        let proxy = stage.capture("im", didcall_capture::Source::Proxy);
        let hello = r#"{"jsonrpc":"2.0","id":0,"method":"initialize","params":{}}"#;
        proxy.respond(
            proxy.request("POST", "/mcp", &[("content-type", "application/json")], hello),
            401,
            &[challenge],
            "",
        );
        stage.fires("auth-rejected", &["didcall login http://127.0.0.1:8000/mcp", "attach --remote"]);
    }

    #[test]
    fn a_login_that_is_then_forbidden_is_another_fault() {
        let stage = Stage::default();
        let im = stage.server("im", Wire::Http);
        let hello = r#"{"jsonrpc":"2.0","id":0,"method":"initialize","params":{}}"#;
        let asked = im.capture.request("POST", "/mcp", &[("content-type", "application/json")], hello);
        im.capture.respond(asked, 401, &[], "");
        im.hello().refuse(403, &[], "");
        assert_eq!(stage.alarms(), ["access-forbidden"]);
    }

    #[test]
    fn a_challenge_that_is_met_is_fine() {
        let stage = Stage::default();
        let im = stage.server("im", Wire::Http);
        im.hello().refuse(401, &[("www-authenticate", "Bearer")], "");
        im.connect();
        stage.is_quiet();
    }
}
