//! A tool is no longer what the baseline says.

use foldhash::{HashMap, HashSet};
use serde_json::Value;

use super::prelude::*;

pub static RULE: Rule = rule!("tools-changed", Resolved, Server, [Forecast(foresee)]);

/// Deep enough to name a parameter and what about it changed.
const DEEPEST_PATH: usize = 4;
/// With more new or missing tools than this, none is taken for renamed.
const MOST_RENAMED: usize = 1000;

fn foresee<'l>(scene: &Scene<'l>, server: &'l Server, listing: &'l Listing) -> Vec<Finding> {
    let Some(saved) = scene.checkup.baseline.get(&server.name) else { return Vec::new() };
    let parsed: Vec<_> =
        listing.tools.iter().map(|it| didcall_wire::json::parse(&it.raw).unwrap_or_default()).collect();
    let now: HashMap<_, _> = listing.tools.iter().zip(&parsed).map(|it| (it.0.name.as_str(), it)).collect();
    let known: HashSet<_> = saved.iter().map(name).collect();
    let gone: Vec<_> = saved.iter().filter(|tool| !now.contains_key(name(tool))).collect();
    let mut added: Vec<_> = parsed.iter().filter(|tool| !known.contains(name(tool))).collect();
    let mut findings = Vec::new();
    for old in saved {
        let finding = RULE.finding().on_tool(name(old));
        if let Some((tool, new)) = now.get(name(old)) {
            let parts = differences(old, new, &[]);
            let Some(first) = parts.first() else { continue };
            let evidence = listing.tool_evidence(tool).marking(first.rsplit('.').next().unwrap_or_default());
            findings.push(finding.with("parts", some_of(parts.iter().map(String::as_str))).citing(evidence));
        } else if let Some(new) = successor(old, &gone, &added).map(|at| name(added.remove(at))) {
            let finding = finding.saying("message-renamed").advising("fix-gone").with("new", new).likely();
            findings.push(finding.citing(listing.evidence().marking(new)));
        } else {
            findings.push(finding.saying("message-removed").advising("fix-gone").citing(listing.evidence()));
        }
    }
    findings.extend(added.first().map(|first| {
        let finding = RULE.finding().saying("message-added").with("tools", some_of(added.iter().map(|it| name(it))));
        finding.note().citing(listing.evidence().marking(name(first)))
    }));
    findings
}

fn name(tool: &Value) -> &str {
    tool["name"].as_str().unwrap_or_default()
}

/// The one new tool with the description, or else the parameters, that no other missing tool had.
fn successor(old: &Value, gone: &[&Value], added: &[&Value]) -> Option<usize> {
    let is_telling = |part: &&Value| **part != "" && part.as_object().is_none_or(|fields| !fields.is_empty());
    let by = |path: &str| {
        let mark = old.pointer(path).filter(is_telling)?;
        let only = |tools: &[&Value]| {
            let mut alike = (0..tools.len()).filter(|&at| tools[at].pointer(path) == Some(mark));
            alike.next().filter(|_| alike.next().is_none())
        };
        only(gone).and(only(added))
    };
    let few = gone.len().max(added.len()) <= MOST_RENAMED;
    ["/description", "/inputSchema/properties"].into_iter().filter(|_| few).find_map(by)
}

/// The paths at which two definitions differ.
fn differences(old: &Value, new: &Value, path: &[&str]) -> Vec<String> {
    match (old, new) {
        _ if same(old, new, path.last().unwrap_or(&"")) => Vec::new(),
        (Value::Object(before), Value::Object(after)) if path.len() < DEEPEST_PATH => {
            let keys = before.keys().chain(after.keys().filter(|key| !before.contains_key(*key)));
            keys.flat_map(|key| differences(&old[key], &new[key], &[path, &[key]].concat())).collect()
        }
        _ => vec![path.join(".")],
    }
}

/// Some servers build these lists from sets, in another order each time.
fn same(old: &Value, new: &Value, key: &str) -> bool {
    let as_set = |items: &[Value]| items.iter().map(Value::to_string).collect::<HashSet<_>>();
    match (old, new) {
        (Value::Array(old), Value::Array(new)) if matches!(key, "required" | "enum" | "type") => {
            as_set(old) == as_set(new)
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| same(old, new, ""))
        }
        (Value::Object(old), Value::Object(new)) => {
            old.len() == new.len() && old.iter().all(|(key, old)| new.get(key).is_some_and(|new| same(old, new, key)))
        }
        _ => old == new,
    }
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    fn saved_as(edit: impl FnOnce(&mut Vec<Value>)) -> Stage {
        let stage = Stage::default();
        let mut tools = stage.server("im", Wire::Stdio).connect().tools.take();
        edit(&mut tools);
        stage.checking(Checkup { baseline: [("im".into(), tools)].into(), ..Checkup::default() })
    }

    #[test]
    fn a_tool_was_renamed_removed_or_changed() {
        let renamed = saved_as(|tools| tools[2]["name"] = json!("send_message"));
        renamed.fires("tools-changed", &["send_message", "now called send_text"]);
        assert_eq!(renamed.findings().len(), 1);
        saved_as(|tools| tools.push(tool("pin", "", &[]))).fires("tools-changed", &["no longer lists pin"]);
        saved_as(|tools| tools[1]["inputSchema"]["properties"]["query"]["type"] = json!("number"))
            .fires("tools-changed", &["search_contacts", "inputSchema.properties.query.type"]);
    }

    #[test]
    fn a_new_tool_is_a_note_and_order_is_nothing() {
        assert!(!saved_as(|tools| drop(tools.pop())).finds("tools-changed", &["send_text"]).is_alarm());
        let shuffled = saved_as(|tools| {
            tools[1] = tool("search_contacts", "Look people up by name.", &["query", "account_id"]);
            tools.reverse();
        });
        assert!(shuffled.findings().is_empty());
    }
}
