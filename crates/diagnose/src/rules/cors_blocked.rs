//! A browser keeps a page from talking to the server.

use super::prelude::*;

pub static RULE: Rule = rule!("cors-blocked", Connected, Server, [Exchange(check)]);

fn check<'l>(scene: &Scene<'l>, exchange: &'l Exchange) -> Option<Finding> {
    let (request, response) = (&exchange.request, exchange.response.as_ref()?);
    let origin = request.header("origin").filter(|origin| origin.split("://").nth(1) != request.header("host"))?;
    let lists = |header: &str, wanted: &str| {
        let mut values = response.headers().filter(|(name, _)| *name == header).flat_map(|(_, value)| value.split(','));
        values.any(|value| value.trim() == "*" || value.trim().eq_ignore_ascii_case(wanted))
    };
    let later = || {
        neighbours(scene, exchange)
            .filter(|it| it.request.origin.record > request.origin.record && it.purpose != Purpose::Preflight)
    };
    // A browser's own log also lists the requests that it held back.
    let left = |it: &Exchange| it.response.is_some() || scene.ledger.tap_at(it.request.origin).omitted.is_empty();
    let finding = || {
        RULE.finding()
            .with("origin", origin)
            .citing(exchange.request_evidence().marking(origin))
            .citing(exchange.response_evidence())
    };

    // didcall's own client sends an Origin when asked to stand in for a page, and goes on where a page could not.
    let server = &scene.ledger.servers[scene.ledger.connections[exchange.connection].server];
    let has_sessions = || scene.ledger.connections.pick(&server.connections).any(|it| it.session.is_some());
    let needed = |name: &str| !server.asked_directly || name != "mcp-session-id" || has_sessions();
    let hidden =
        response.header("mcp-session-id").is_some() && !lists("access-control-expose-headers", "mcp-session-id");

    if exchange.purpose == Purpose::Preflight && server.asked_directly && shuts_out_all_pages(scene, server) {
        return None;
    }
    if exchange.purpose == Purpose::Preflight {
        let mut asked = request.header("access-control-request-headers").unwrap_or_default().split(',').map(str::trim);
        let method = request.header("access-control-request-method");
        return match asked.find(|name| !name.is_empty() && needed(name) && !lists("access-control-allow-headers", name))
        {
            _ if method == Some("DELETE") || later().any(|it| Some(it.request.method()) == method && left(it)) => None,
            _ if response.status() >= 300 || !lists("access-control-allow-origin", origin) => {
                Some(finding().with("status", response.status()))
            }
            Some(header) => Some(finding().saying("message-header").advising("fix-header").with("header", header)),
            None => None,
        };
    }
    if server.asked_directly && response.status() < 300 {
        let finding = match lists("access-control-allow-origin", origin) {
            false => finding().saying("message-will-hide"),
            true => hidden.then(|| finding().saying("message-will-hide-session").advising("fix-session"))?,
        };
        return Some(finding.lasting());
    }
    // Only a browser enforces any of this, and programs send an Origin too.
    let from_a_browser = request.header("user-agent").is_some_and(|agent| agent.starts_with("Mozilla/"));
    let opens = request.header("mcp-session-id").is_none();
    if !from_a_browser || !opens || response.status() >= 300 {
        return None;
    }
    let went_on = scene.ledger.connections[exchange.connection]
        .exchanges
        .iter()
        .filter(|&&it| scene.ledger.exchanges[it].purpose != Purpose::Preflight)
        .nth(1)
        .is_some();
    if !lists("access-control-allow-origin", origin) && !went_on {
        return nothing_follows(scene, response.origin).then(|| finding().saying("message-response").lasting());
    }
    let next = later().next().filter(|_| hidden)?;
    next.request
        .header("mcp-session-id")
        .is_none()
        .then(|| finding().saying("message-session").advising("fix-session").lasting())
}

/// Then the real requests, which didcall sends first, already have their finding.
fn shuts_out_all_pages(scene: &Scene<'_>, server: &Server) -> bool {
    let exchanges = scene.ledger.connections.pick(&server.connections).flat_map(|it| &it.exchanges);
    let posts = exchanges.map(|&key| &scene.ledger.exchanges[key]).filter(|it| it.purpose == Purpose::Post);
    let mut served = posts.filter(|post| post.status().is_some_and(|status| status < 300));
    served.next_back().is_some_and(|post| post.response_header("access-control-allow-origin").is_none())
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    const PAGE: (&str, &str) = ("origin", "http://localhost:5173");
    const ALLOWED: (&str, &str) = ("access-control-allow-origin", "*");

    fn preflight(answer: &[(&str, &str)]) -> Stage {
        let stage = Stage::default();
        let capture = &stage.server("im", Wire::Http).capture;
        let asking = [
            PAGE,
            ("access-control-request-method", "POST"),
            ("access-control-request-headers", "content-type,mcp-session-id"),
        ];
        capture.respond(capture.request("OPTIONS", "/mcp", &asking, ""), 204, answer, "");
        stage
    }

    #[test]
    fn the_preflight_leaves_out_the_origin_or_a_header() {
        preflight(&[]).fires("cors-blocked", &["http://localhost:5173", "Access-Control-Allow-Origin"]);
        preflight(&[ALLOWED, ("access-control-allow-headers", "Content-Type")])
            .fires("cors-blocked", &["mcp-session-id"]);
    }

    #[test]
    fn the_session_id_is_not_exposed() {
        let stage = Stage::default();
        let capture = &stage.server("im", Wire::Http).capture;
        let headers = [PAGE, ("user-agent", "Mozilla/5.0"), ("content-type", "application/json")];
        let hello =
            capture.request("POST", "/mcp", &headers, r#"{"jsonrpc":"2.0","id":0,"method":"initialize","params":{}}"#);
        let answer = [ALLOWED, ("mcp-session-id", "s1"), ("content-type", "application/json")];
        capture.respond(hello, 200, &answer, r#"{"jsonrpc":"2.0","id":0,"result":{}}"#);
        let next =
            capture.request("POST", "/mcp", &headers, r#"{"jsonrpc":"2.0","method":"notifications/initialized"}"#);
        capture.respond(next, 400, &[ALLOWED], "Missing session ID");
        stage.fires("cors-blocked", &["Access-Control-Expose-Headers"]);
    }

    #[test]
    fn a_preflight_that_allows_it_all_is_fine() {
        preflight(&[ALLOWED, ("access-control-allow-headers", "Content-Type, Mcp-Session-Id")]).is_quiet();
    }
}
