//! A messaging server on stdio, with seven tools. It behaves like one written in Python.

use std::io::{self, Write};

use didcall_i18n::Lang;
use serde_json::{Value, json};
use tokio::runtime::{Builder, Handle};

use super::{Returned, Sdk, Tool};
use crate::WORDS;
use crate::scene::{Bug, Scene};

pub const NAME: &str = "messenger";

const TOOLS: [Tool; 7] = [
    ("get_account_quota", &["account_id"]),
    ("search_contacts", &["account_id", "query"]),
    ("list_recent_chats", &["account_id"]),
    ("read_chat", &["account_id", "chat_id"]),
    ("send_text", &["account_id", "to", "text"]),
    ("mark_chat_read", &["account_id", "chat_id"]),
    ("recall_text", &["account_id", "message_id"]),
];

/// Serves on this process's stdin and stdout, until stdin closes.
pub fn serve_stdio(scene: &Scene, lang: Lang) -> io::Result<()> {
    // The bug: the tool was renamed, and the text was not.
    let send_tool = if scene.has(Bug::OldNameInInstructions) { "send_message" } else { "send_text" };
    let instructions = WORDS.text("messenger-instructions").with("tool", send_tool).render(lang);
    let sdk = Sdk::new(NAME, instructions, &TOOLS, lang);
    let event_loop = Builder::new_current_thread().build()?;
    for line in io::stdin().lines() {
        let message = serde_json::from_str(&line?).unwrap_or_default();
        let answer = sdk.answer(&message, async |tool, arguments| match tool {
            // The bug: a plain function that needs a coroutine's result, and starts a loop to get it.
            "get_account_quota" if scene.has(Bug::LoopInsideLoop) => asyncio_run(backend(tool, arguments)),
            _ => Ok(backend(tool, arguments).await),
        });
        if let Some(reply) = event_loop.block_on(answer) {
            writeln!(io::stdout(), "{reply}")?;
        }
    }
    Ok(())
}

/// Python's `asyncio.run`, with its check and its words.
fn asyncio_run(coroutine: impl Future<Output = Value>) -> Returned {
    if Handle::try_current().is_ok() {
        return Err("asyncio.run() cannot be called from a running event loop");
    }
    Ok(Builder::new_current_thread().build().or(Err("no event loop"))?.block_on(coroutine))
}

/// The messaging service, in which nothing is kept.
async fn backend(tool: &str, arguments: &Value) -> Value {
    match tool {
        "get_account_quota" => json!({"daily_limit": 200, "remaining": 163}),
        "search_contacts" => json!({"contacts": []}),
        "list_recent_chats" => json!({"chats": []}),
        "read_chat" => json!({"messages": []}),
        "send_text" => json!({"status": "delivered", "to": arguments["to"], "message_id": "m-2041"}),
        _ => json!({"status": "done"}),
    }
}
