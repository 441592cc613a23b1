//! A request offers two tools under one name.

use super::prelude::*;

pub static RULE: Rule = rule!("name-collision", Offered, Host, [Turn(check)]);

fn check<'l>(scene: &Scene<'l>, turn: &'l Turn) -> Option<Finding> {
    let tools = &turn.request.tools;
    let rejection =
        Rejection::of_content(turn).filter(|it| pattern!("(?i-u:unique|duplicate)|重复").is_match(it.message));
    if rejection.is_none() && turn.previous.is_some_and(|previous| scene.ledger.turns[previous].request.tools == *tools)
    {
        return None;
    }
    let mut seen = foldhash::HashSet::default();
    let twice = tools.iter().filter(|tool| tool.schema.is_some()).find(|tool| !seen.insert(tool.name.as_str()))?;
    let offer = scene.offer(turn);
    let owners = tools
        .iter()
        .zip(offer.iter())
        .filter(|(tool, _)| tool.name == twice.name)
        .flat_map(|(_, candidates)| candidates);
    let owners: std::collections::BTreeSet<_> = owners.map(|candidate| candidate.target.server.name.as_str()).collect();
    let finding = RULE.finding().on_tool(&twice.name).with("owners", owners.len()).with("servers", some_of(owners));
    let finding = finding.citing(turn.tools_evidence().marking(&twice.name));
    Some(match rejection {
        Some(rejection) => rejection.explaining(finding.saying("message-rejected")),
        None => finding.warning(),
    })
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn two_servers_and_no_prefix() {
        let stage = Stage::default();
        let servers = ["im", "crm"].map(|name| stage.server(name, Wire::Stdio).connect());
        let mut chat = stage.chat(&[]);
        for server in &servers {
            chat.offer("search_contacts", &server.tools.borrow()[1]);
        }
        chat.reject(400, "Tool names must be unique.");
        stage.fires("name-collision", &["search_contacts", "crm, im"]);
    }

    #[test]
    fn prefixes_keep_them_apart() {
        let stage = Stage::default();
        let [im, crm] = ["im", "crm"].map(|name| stage.server(name, Wire::Stdio).connect());
        let mut chat = stage.chat(&[&im, &crm]);
        chat.emit("crm__send_text", MESSAGE);
        crm.call("send_text", MESSAGE).text("Delivered");
        chat.tell("Delivered").say("Sent.");
        stage.is_quiet();
        assert_eq!(stage.calls(), ["send_text ok yes"]);
    }
}
