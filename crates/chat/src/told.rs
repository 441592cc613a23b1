//! What the model is told of a call. These words are for models, so they are in English whatever the user reads.

use didcall_i18n::{Lang, Text};
use didcall_models::Part;
use didcall_wire::mcp::RpcError;
use didcall_wire::{Str, json};
use serde_json::Value;

const MAY_HAVE_RUN: &str = "It may have run. Do not repeat it before you have checked, or asked the user.";
const DID_NOT_RUN: &str = "The tool did not run.";

pub struct Told {
    pub parts: Vec<Part>,
    pub is_error: bool,
}

impl Told {
    /// Every block, and the structured content unless a block already says the same.
    pub fn result(raw: &Str) -> Self {
        let result = json::parse(raw).unwrap_or_default();
        let is_error = result["isError"] == true;
        let Some(blocks) = result["content"].as_array() else {
            return Self { parts: vec![Part::Text(raw.to_string())], is_error };
        };
        let mut parts: Vec<_> = blocks.iter().map(part).collect();
        let structured = &result["structuredContent"];
        if !structured.is_null() && !parts.iter().any(|part| matches!(part, Part::Text(it) if spells(it, structured))) {
            // As the server wrote it, so that no large number is rounded.
            let exact = match didcall_wire::mcp::CallResult::parse(raw) {
                didcall_wire::mcp::CallResult::Complete(output) => output.structured,
                _ => None,
            };
            parts.extend(exact.map(|text| Part::Text(text.to_string())));
        }
        if parts.is_empty() {
            parts.push(Part::Text("(no content)".into()));
        }
        Self { parts, is_error }
    }

    pub fn refusal(RpcError { code, message, data }: &RpcError) -> Self {
        let data = data.as_ref().map(|data| format!("\n{data}")).unwrap_or_default();
        Self::error(format!("Error {code} from the server: {message}{data}"))
    }

    pub fn no_answer(problem: &Text, may_have_run: bool) -> Self {
        Self::error(format!("Error: {} {}", problem.render(Lang::English), fate(may_have_run)))
    }

    pub fn disconnected(state: &Text) -> Self {
        Self::error(format!("Error: the server is not connected. {DID_NOT_RUN} {}", state.render(Lang::English)))
    }

    pub fn unknown_tool<'n>(name: &str, offered: impl Iterator<Item = &'n str> + Clone) -> Self {
        let unprefixed = offered.clone().find(|it| it.strip_suffix(name).is_some_and(|rest| rest.ends_with("__")));
        let meant = unprefixed.or_else(|| didcall_diagnose::nearest(name, offered));
        let hint = meant.map_or("Use one of the tools that you were given.".into(), |it| format!("Did you mean {it}?"));
        Self::error(format!("Error: unknown tool {name}. Nothing ran. {hint}"))
    }

    pub fn bad_arguments(problem: &str) -> Self {
        Self::error(format!("Error: invalid arguments: {problem}. {DID_NOT_RUN} Correct them and call it again."))
    }

    /// For a call in a reply that was ended by a limit or a filter.
    pub fn unfinished(looks_whole: bool) -> Self {
        let opening = if looks_whole { "The tool call was interrupted." } else { "Error: the arguments are cut off." };
        Self::error(format!(
            "{opening}\nYour reply was ended early, so none of its calls ran. Make fewer or shorter calls."
        ))
    }

    pub fn denied() -> Self {
        Self::error(format!("The user denied this tool call. {DID_NOT_RUN} Do not try it again unless they ask."))
    }

    pub fn cancelled(may_have_run: bool) -> Self {
        Self::error(format!("The tool call was cancelled by the user. {}", fate(may_have_run)))
    }

    /// For people.
    pub fn text(&self) -> String {
        let shown = self.parts.iter().map(|part| match part {
            Part::Text(text) => text.clone(),
            Part::Media { media_type, .. } => format!("[{media_type}]"),
        });
        shown.collect::<Vec<_>>().join("\n")
    }

    fn error(text: String) -> Self {
        Self { parts: vec![Part::Text(text)], is_error: true }
    }
}

fn fate(may_have_run: bool) -> &'static str {
    if may_have_run { MAY_HAVE_RUN } else { DID_NOT_RUN }
}

/// A link, or a block of a kind that is not known, goes as its JSON.
fn part(block: &Value) -> Part {
    let (holder, data) = if block["type"] == "resource" { (&block["resource"], "blob") } else { (block, "data") };
    match (holder["text"].as_str(), holder[data].as_str()) {
        (Some(text), _) => Part::Text(text.into()),
        (_, Some(base64)) => {
            let media_type = holder["mimeType"].as_str().unwrap_or("application/octet-stream");
            Part::Media { media_type: media_type.into(), base64: base64.into() }
        }
        _ => Part::Text(block.to_string()),
    }
}

/// Whether the text is this value, or the one member that SDKs wrap a plain result in.
fn spells(text: &str, value: &Value) -> bool {
    let only = value.as_object().filter(|members| members.len() == 1).and_then(|members| members.values().next());
    only.is_some_and(|only| only == text) || json::parse(text).is_ok_and(|it| it == *value || Some(&it) == only)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(result: &str) -> String {
        Told::result(&result.into()).text()
    }

    #[test]
    fn every_kind_of_block_reaches_the_model() {
        let blocks = r#"{"content":[{"type":"text","text":"one"},{"type":"image","data":"AA==","mimeType":"image/png"},
            {"type":"resource","resource":{"uri":"a:b","text":"two"}},{"type":"resource","resource":{"uri":"a:c","blob":"AA=="}},
            {"type":"resource_link","uri":"a:d"}]}"#;
        let link = r#"{"type":"resource_link","uri":"a:d"}"#;
        assert_eq!(shown(blocks), format!("one\n[image/png]\ntwo\n[application/octet-stream]\n{link}"));
        assert_eq!(shown(r#"{"content":"bare"}"#), r#"{"content":"bare"}"#);
    }

    #[test]
    fn structured_content_is_given_once_and_exactly() {
        let beside = |text: &str, data: &str| {
            shown(&format!(
                r#"{{"content":[{{"type":"text","text":{}}}],"structuredContent":{data}}}"#,
                Value::from(text)
            ))
        };
        assert_eq!(beside("hi", r#"{"result":"hi"}"#), "hi");
        assert_eq!(beside(r#"{ "a": 1 }"#, r#"{"a":1}"#), r#"{ "a": 1 }"#);
        assert_eq!(beside("Done", r#"{"id":123456789012345678901234}"#), "Done\n{\"id\":123456789012345678901234}");
    }
}
