//! A stateless request's routing headers are missing or disagree with its body.

use super::prelude::*;

pub static RULE: Rule = rule!("routing-header-mismatch", Received, Protocol, [Exchange(check)]);

fn check<'l>(scene: &Scene<'l>, exchange: &'l Exchange) -> Option<Finding> {
    let mut requests = scene.ledger.requests.pick(&exchange.carries);
    let coded = requests.any(|request| request.rpc_error().is_some_and(|error| error.code == -32020));
    let finding =
        || RULE.finding().with("error", complaint(exchange)).citing(exchange.request_evidence().marking("mcp-"));
    (coded || exchange.status() == Some(400) && exchange.body().contains("-32020"))
        .then(|| finding().citing(exchange.response_evidence()))
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    fn refused_with(code: i32) -> Stage {
        let (stage, _, _, request) = sending(Wire::Http);
        let error =
            json!({"jsonrpc": "2.0", "id": request.id, "error": {"code": code, "message": "Mcp-Name is missing"}});
        request.refuse(400, &[("content-type", "application/json")], &error.to_string());
        stage
    }

    #[test]
    fn a_header_is_missing() {
        refused_with(-32020).fires("routing-header-mismatch", &["Mcp-Name is missing"]);
    }

    #[test]
    fn another_code_is_another_fault() {
        assert!(!refused_with(-32603).alarms().contains(&"routing-header-mismatch"));
    }
}
