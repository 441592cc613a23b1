//! Tool definitions, in namespaces or not, and the items that change them midway.

use crate::Str;
use crate::json::Json;
use crate::model::Tool;
use crate::model::step::Step;
use crate::model::toolbox::Change;

/// Where a tool with no namespace is. Its calls may name this or leave it out.
const DEFAULT_NAMESPACE: &str = "functions";

pub(super) fn qualified(namespace: Json, name: Json) -> Str {
    match &*namespace.str() {
        "" | DEFAULT_NAMESPACE => name.text(),
        _ if !name.has_content() => Str::new(),
        namespace => format!("{namespace}__{}", name.str()).into(),
    }
}

pub(super) fn define(step: &mut Step, list: Json, change: fn(Tool) -> Change) {
    for entry in list.one_or_many() {
        let [kind, name, members, execution, namespace] =
            entry.pick(["type", "name", "tools", "execution", "namespace"]);
        step.hides_tools |= kind.is("mcp") || (kind.is("tool_search") && !execution.is("client"));
        if kind.is("namespace") {
            step.changes.extend(members.items().map(|member| change(tool(member, name))));
        } else {
            step.changes.push(change(tool(entry, namespace)));
        }
    }
}

fn tool(entry: Json, namespace: Json) -> Tool {
    let [kind, name, description, schema] = entry.pick(["type", "name", "description", "parameters"]);
    Tool::new(entry, qualified(namespace, name.or(kind)), description, schema)
}

/// Reads the `tools` of a `configuration_update`.
pub(super) fn update(step: &mut Step, update: Json) {
    let [add, remove, replace] = update.pick(["add", "remove", "replace"]);
    step.changes.extend(replace.is_array().then_some(Change::DisableAll));
    step.changes
        .extend(remove.items().filter_map(|entry| referent(entry.get("reference").or(entry))).map(Change::Disable));
    for entry in add.items().chain(replace.items()) {
        let [definition, reference] = entry.pick(["definition", "reference"]);
        define(step, definition, Change::Add);
        step.changes.extend(referent(reference).map(Change::Enable));
    }
}

/// The name of a tool, or the prefix of a namespace's tools.
fn referent(reference: Json) -> Option<Str> {
    let [kind, name, namespace] = reference.pick(["type", "name", "namespace"]);
    match &*kind.str() {
        "" | "mcp" => None,
        "namespace" => Some(format!("{}__", name.str()).into()),
        _ => Some(qualified(namespace, name.or(kind))),
    }
}
