//! Calls one tool or fetches one prompt, once its name and arguments have been held against the server's list.

use didcall_client::typing::Shape;
use didcall_client::{Error, Session};
use didcall_diagnose::nearest;
use didcall_i18n::Text;
use didcall_wire::{Str, json};
use serde_json::{Map, Value};

use crate::{Arguments, WORDS};

const MOST_NAMES: usize = 20;

/// The server's result, or why the user's request was not sent.
pub type Asked = Result<Result<Str, Text>, Error>;

/// With `unlisted`, a name that the server does not list is sent all the same.
pub async fn tool(session: &Session, name: &str, arguments: &Arguments, unlisted: bool) -> Asked {
    let tools = match session.tools().await {
        Err(error) if unlisted && error.rpc().is_some() => Vec::new(),
        tools => tools?,
    };
    let schema = match tools.iter().find(|tool| tool.name == name) {
        Some(tool) if !session.can_call(tool) => return Ok(Err(WORDS.text("unusable").with("tool", name))),
        Some(tool) => tool.input_schema.as_deref().and_then(|schema| json::parse(schema).ok()).unwrap_or_default(),
        None if unlisted => Value::Null,
        None => return Ok(Err(not_listed(name, tools.iter().map(|tool| &*tool.name).collect()))),
    };
    match arguments.for_schema(Shape::of(&schema)) {
        Ok(members) => session.call_tool(name, serde_json::value::to_raw_value(&members).ok().as_deref()).await.map(Ok),
        Err(problem) => Ok(Err(problem)),
    }
}

pub async fn prompt(session: &Session, name: &str, arguments: &Arguments, unlisted: bool) -> Asked {
    let prompts = session.prompts().await?;
    if !unlisted && !prompts.iter().any(|prompt| prompt["name"] == name) {
        return Ok(Err(not_listed(name, prompts.iter().filter_map(|prompt| prompt["name"].as_str()).collect())));
    }
    // A prompt's arguments are all strings.
    let declared = prompts.iter().filter(|it| it["name"] == name).filter_map(|it| it["arguments"].as_array());
    let names = declared.flatten().filter_map(|argument| argument["name"].as_str());
    let strings: Map<_, _> = names.map(|name| (name.to_owned(), serde_json::json!({"type": "string"}))).collect();
    match arguments.for_schema(Shape::of(&serde_json::json!({"properties": strings}))) {
        Ok(members) => session.get_prompt(name, serde_json::to_value(members).unwrap_or_default()).await.map(Ok),
        Err(problem) => Ok(Err(problem)),
    }
}

fn not_listed(name: &str, mut listed: Vec<&str>) -> Text {
    let words = match nearest(name, listed.iter().copied()) {
        Some(meant) => WORDS.text("mistyped").with("nearest", meant),
        None if listed.is_empty() => WORDS.text("none-listed"),
        None => {
            listed.truncate(MOST_NAMES + 1);
            listed.iter_mut().skip(MOST_NAMES).for_each(|more| *more = "…");
            WORDS.text("not-listed").with("names", listed.join(", "))
        }
    };
    words.with("name", name)
}
