//! A proxy carried requests to a model in an API that didcall cannot read.

use super::prelude::*;

pub static RULE: Rule = rule!("unknown-model-api", Emitted, Model, [Tap(check)]);

fn check<'l>(_: &Scene<'l>, tap: &'l Tap) -> Option<Finding> {
    let last = tap.unknown_api.last()?;
    let finding = RULE.finding().note().with("count", tap.unknown_api.len()).with("path", last.path());
    Some(finding.citing(Evidence::new(last.origin, "http-request", last.as_str()).marking(last.path())))
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    fn posting(path: &str, body: Value) -> Stage {
        let stage = Stage::default();
        let capture = stage.chat(&[]).capture;
        capture.respond(
            capture.request("POST", path, &[("content-type", "application/json")], &body.to_string()),
            200,
            &[],
            "{}",
        );
        stage
    }

    #[test]
    fn an_unread_api_is_never_taken_for_no_call() {
        let body = json!({"messages": [{"role": "user", "content": [{"text": "Hi"}]}], "toolConfig": {"tools": []}});
        posting("/model/m-1/converse", body).finds("unknown-model-api", &["/model/m-1/converse", "unobserved"]);
    }

    #[test]
    fn an_embedding_request_is_no_turn() {
        assert!(posting("/v1/embeddings", json!({"model": "e-1", "input": "Hi"})).findings().is_empty());
    }
}
