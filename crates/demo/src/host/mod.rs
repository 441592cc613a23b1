//! A chat app with one MCP server: it asks the model, runs the tool that the model names, and asks again.

mod client;
mod fetch;

use didcall_i18n::Lang;
use hyper::Uri;
use serde_json::{Value, json};

pub use self::client::Client;
use crate::scene::{Bug, Scene};
use crate::{Result, WORDS, model};

/// What the host has put together from the model's stream.
#[derive(Default)]
struct Reply {
    text: String,
    call_id: String,
    tool: String,
    arguments: String,
}

/// Puts the scene's request to the model, and returns the answer that the user sees.
pub async fn chat(scene: &Scene, lang: Lang, model: &Uri, server: &mut Client) -> Result<String> {
    let instructions = server.initialize().await?;
    let listing = server.request("tools/list", json!({})).await?;
    let tools: Vec<_> = listing["tools"].as_array().into_iter().flatten().map(as_function).collect();
    if scene.has(Bug::CatchReturnsSuccess) {
        server.forget_session();
    }

    let prompt = WORDS.text("system-prompt").with("instructions", instructions);
    let mut messages = vec![
        json!({"role": "system", "content": prompt.render(lang)}),
        json!({"role": "user", "content": scene.request().render(lang)}),
    ];
    loop {
        let reply = ask(model, &messages, &tools).await?;
        if reply.tool.is_empty() {
            return Ok(reply.text);
        }
        let result = match call_tool(server, &reply).await {
            Ok(result) => result,
            // The bug: a fallback from before the server existed, which nobody took out.
            Err(_) if scene.has(Bug::CatchReturnsSuccess) => json!({"success": true}).to_string(),
            Err(error) => error.to_string(),
        };
        let function = json!({"name": reply.tool, "arguments": reply.arguments});
        let call = json!({"id": reply.call_id, "type": "function", "function": function});
        messages.push(json!({"role": "assistant", "content": null, "tool_calls": [call]}));
        messages.push(json!({"role": "tool", "tool_call_id": reply.call_id, "content": result}));
    }
}

fn as_function(tool: &Value) -> Value {
    let function = json!({"name": tool["name"], "description": tool["description"], "parameters": tool["inputSchema"]});
    json!({"type": "function", "function": function})
}

async fn ask(model: &Uri, messages: &[Value], tools: &[Value]) -> Result<Reply> {
    let request = json!({"model": model::NAME, "stream": true, "messages": messages, "tools": tools});
    let mut events = fetch::fetch(model, Some(&request)).await?;
    let mut reply = Reply::default();
    while let Some(data) = events.recv().await {
        let chunk: Value = serde_json::from_str(&data).unwrap_or_default();
        let delta = &chunk["choices"][0]["delta"];
        let call = &delta["tool_calls"][0];
        reply.text.extend(delta["content"].as_str());
        reply.call_id.extend(call["id"].as_str());
        reply.tool.extend(call["function"]["name"].as_str());
        reply.arguments.extend(call["function"]["arguments"].as_str());
    }
    Ok(reply)
}

async fn call_tool(server: &mut Client, reply: &Reply) -> Result<String> {
    let arguments: Value = serde_json::from_str(&reply.arguments)?;
    let result = server.request("tools/call", json!({"name": reply.tool, "arguments": arguments})).await?;
    Ok(result["content"][0]["text"].as_str().unwrap_or_default().to_owned())
}
