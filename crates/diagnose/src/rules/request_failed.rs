//! Reading a resource or getting a prompt failed.

use didcall_wire::mcp::Params;

use super::prelude::*;

pub static RULE: Rule = rule!("request-failed", Answered, Server, [Connection(check)]);

fn check<'l>(scene: &Scene<'l>, connection: &'l Connection) -> Option<Finding> {
    let mut settled = foldhash::HashSet::default();
    let mut failures = scene.ledger.requests.pick(&connection.requests).rev().filter_map(|request| {
        let Params::Subject(subject) = &request.params else { return None };
        let answer = request.answer.as_ref().filter(|_| !request.method.starts_with("tasks/"))?;
        let last_word = settled.insert(subject.as_str());
        (last_word && request.rpc_error()?.code != -32601).then_some((request, subject, answer))
    });
    let (request, subject, answer) = failures.next()?;
    let finding = RULE.finding().warning().with("method", request.method.as_str()).with("subject", quote(subject));
    let finding = finding.with("error", quote(&answer.error()?)).with("others", failures.count());
    Some(finding.citing(request.evidence().marking(subject)).citing(answer.evidence()))
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn a_resource_that_is_not_there() {
        let (stage, im, _) = asked(Wire::Stdio);
        im.request("resources/read", json!({"uri": "im://chats/7"})).error(-32002, "Resource not found");
        stage.fires("request-failed", &["resources/read", "im://chats/7", "not found"]);
    }

    #[test]
    fn one_that_works_the_second_time_is_fine() {
        let (stage, im, _) = asked(Wire::Stdio);
        im.request("prompts/get", json!({"name": "greet"})).error(-32602, "Missing argument");
        im.request("prompts/get", json!({"name": "greet"})).result(json!({"messages": []}));
        stage.is_quiet();
    }
}
