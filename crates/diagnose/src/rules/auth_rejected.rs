//! The server answered 401, and no request with a good credential followed.

use didcall_capture::Source;

use super::prelude::*;

pub static RULE: Rule = rule!("auth-rejected", Connected, Protocol, [Exchange(check)]);

/// How long a person is given to sign in: after a challenge alone, and after the host was seen to take it up.
const TIME_TO_SIGN_IN: [Duration; 2] = [Duration::from_secs(120), Duration::from_secs(300)];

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
    let tap = scene.ledger.tap_at(exchange.request.origin);
    let header = &tap.header;
    let by_didcall = matches!(header.source, Source::Bridge | Source::HttpClient);
    let finding = match sent {
        None if by_didcall => RULE.finding().saying("message-login").advising("fix-login"),
        Some(_) if by_didcall => RULE.finding().saying("message-own").advising("fix-login"),
        _ if (sent.is_none() || worked) && may_be_signing_in(scene, tap, exchange, oauth) => {
            RULE.finding().saying("message-signing-in").advising("fix-signing-in").awaiting_repair()
        }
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

fn may_be_signing_in(scene: &Scene<'_>, tap: &Tap, refused: &Exchange, asks_for_oauth: bool) -> bool {
    let at = refused.request.at();
    let steps = [asks_for_oauth.then_some(at), tap.signing_in.filter(|&step| step >= at)];
    let is_recent = |(step, time): (Option<_>, _)| step.is_some_and(|step| between(step, scene.now) < time);
    tap.is_live() && steps.into_iter().zip(TIME_TO_SIGN_IN).any(is_recent)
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
    fn an_oauth_sign_in_is_given_time_and_then_pointed_to_the_bridge() {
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
        stage.is_quiet();
        stage.finds("auth-rejected", &["sign-in", "didcall login http://127.0.0.1:8000/mcp"]);
        stage.wait(100.0);
        proxy.respond(proxy.request("GET", "/.well-known/oauth-protected-resource", &[], ""), 200, &[], "{}");
        stage.wait(200.0);
        stage.is_quiet();
        stage.wait(200.0);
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
