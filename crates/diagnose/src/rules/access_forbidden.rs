//! The server, or a gateway before it, answered 403.

use super::prelude::*;

pub static RULE: Rule = rule!("access-forbidden", Received, Protocol, [Exchange(check)]);

pub(super) fn check<'l>(_: &Scene<'l>, exchange: &'l Exchange) -> Option<Finding> {
    let response =
        exchange.response.as_ref().filter(|it| it.status() == 403 && exchange.purpose != Purpose::Preflight)?;
    let challenge = response.header("www-authenticate").filter(|challenge| challenge.contains("insufficient_scope"));
    let scope = challenge.and_then(|challenge| challenge.split("scope=\"").nth(1)?.split('"').next());
    let finding = match scope {
        Some(scope) => RULE.finding().saying("message-scope").advising("fix-scope").with("scope", scope),
        None if response.carries("text/html") => RULE.finding().advising("fix-gateway"),
        None => RULE.finding(),
    };
    Some(finding.with("error", complaint(exchange)).citing(exchange.response_evidence()))
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    const CHALLENGE: (&str, &str) =
        ("www-authenticate", r#"Bearer error="insufficient_scope", scope="messages:write""#);

    #[test]
    fn the_token_lacks_a_scope() {
        let (stage, _, _, request) = sending(Wire::Http);
        request.refuse(403, &[CHALLENGE], "");
        stage.fires("access-forbidden", &["messages:write"]);
    }

    #[test]
    fn stepping_up_is_fine() {
        let (stage, im, _, request) = sending(Wire::Http);
        request.refuse(403, &[CHALLENGE], "");
        im.call("send_text", MESSAGE).text("Delivered");
        stage.is_quiet();
    }
}
