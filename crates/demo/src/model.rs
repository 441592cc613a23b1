//! A scripted model behind streamed Chat Completions. Like a real one, it believes what it reads.

use std::io;
use std::net::SocketAddr;

use didcall_i18n::Lang;
use didcall_serve::http;
use serde_json::{Map, Value, json};

use crate::WORDS;
use crate::scene::Intent;

pub const NAME: &str = "scripted-model";

/// About as much as a real model sends at a time.
const CHARS_PER_CHUNK: usize = 12;

pub async fn start(intent: &'static Intent, lang: Lang) -> io::Result<SocketAddr> {
    http::serve(move |request| {
        let (mut stream, response) = http::event_stream();
        let chunks = reply(request.body(), intent, lang);
        tokio::spawn(async move {
            for data in chunks.iter().map(Value::to_string).chain(["[DONE]".to_owned()]) {
                let _ = stream.send_data(format!("data: {data}\n\n").into()).await;
            }
        });
        response
    })
    .await
}

fn reply(request: &Value, intent: &Intent, lang: Lang) -> Vec<Value> {
    let messages = request["messages"].as_array().map_or(&[][..], Vec::as_slice);
    let (deltas, reason) = match messages.last().filter(|last| last["role"] == "tool") {
        Some(result) => (report(result["content"].as_str().unwrap_or_default(), intent, lang), "stop"),
        None => (call(request, intent, lang), "tool_calls"),
    };
    let chunk = |delta: Value, reason: Option<&str>| {
        json!({
            "id": format!("chatcmpl-demo{}", messages.len()), "object": "chat.completion.chunk", "model": NAME,
            "choices": [{"index": 0, "delta": delta, "finish_reason": reason}],
        })
    };
    let deltas = [json!({"role": "assistant"})].into_iter().chain(deltas);
    deltas.map(|delta| chunk(delta, None)).chain([chunk(json!({}), Some(reason))]).collect()
}

fn call(request: &Value, intent: &Intent, lang: Lang) -> Vec<Value> {
    let argument = |&(name, key): &(&str, _)| (name.to_owned(), WORDS.text(key).render(lang).into());
    let arguments = Value::from(intent.arguments.iter().map(argument).collect::<Map<_, _>>()).to_string();
    let function = json!({"name": choose_tool(request, intent.verb), "arguments": ""});
    let opening = json!({"index": 0, "id": "call_1", "type": "function", "function": function});
    let rest = pieces(&arguments).into_iter().map(|piece| json!({"index": 0, "function": {"arguments": piece}}));
    [opening].into_iter().chain(rest).map(|fragment| json!({"tool_calls": [fragment]})).collect()
}

/// A name in the system prompt wins over the list of tools.
fn choose_tool<'r>(request: &'r Value, verb: &str) -> Option<&'r str> {
    let prompt = request["messages"][0]["content"].as_str().unwrap_or_default();
    let instructed = prompt.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let offered = request["tools"].as_array().into_iter().flatten().filter_map(|it| it["function"]["name"].as_str());
    instructed.chain(offered).find(|name| name.split_once('_').is_some_and(|(first, _)| first == verb))
}

/// All that the model knows of the call is what the host told it.
fn report(result: &str, intent: &Intent, lang: Lang) -> Vec<Value> {
    let key = if result.to_lowercase().contains("error") { "apology" } else { intent.on_success };
    let answer = WORDS.text(key).with("result", result).render(lang);
    pieces(&answer).into_iter().map(|piece| json!({"content": piece})).collect()
}

fn pieces(text: &str) -> Vec<String> {
    text.chars().collect::<Vec<_>>().chunks(CHARS_PER_CHUNK).map(String::from_iter).collect()
}
