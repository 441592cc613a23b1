//! The result of a tool, a resource or a prompt, as text.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;

use didcall_client::session::Notified;
use didcall_i18n::{Lang, Text};
use didcall_report::inert;
use didcall_wire::json::parse;
use didcall_wire::mcp::{Body, Params};
use serde_json::Value;

use super::WORDS;
use crate::context::stream;

/// A pipe gets the text exactly. A terminal gets it with secrets masked and escapes spelled out.
pub fn print(result: &str, lang: Lang) -> Result<bool, Text> {
    let result = parse(result).unwrap_or_else(|_| serde_json::json!({"content": [{"text": result}]}));
    let items = |key: &str| result[key].as_array().into_iter().flatten();
    let messages = items("messages")
        .map(|it| format!("{}: {}", it["role"].as_str().unwrap_or_default(), block(&it["content"], lang)));
    let mut parts: Vec<_> =
        items("content").chain(items("contents")).map(|it| block(it, lang)).chain(messages).collect();
    if parts.is_empty() {
        parts.extend(result.get("structuredContent").map(|structured| format!("{structured:#}")));
    }
    let is_terminal = io::stdout().is_terminal();
    stream(|out| {
        parts.iter().try_for_each(|part| {
            let part = if is_terminal { inert::text(part) } else { part.clone() };
            write!(out, "{part}{}", if part.ends_with('\n') { "" } else { "\n" })
        })
    })
}

fn block(block: &Value, lang: Lang) -> String {
    let block = block.get("resource").unwrap_or(block);
    match (block["text"].as_str(), block["data"].as_str().or(block["blob"].as_str()), block["uri"].as_str()) {
        (None, Some(base64), _) => (WORDS.text("binary").with("bytes", base64.trim_end_matches('=').len() * 3 / 4))
            .with("kind", block["mimeType"].as_str().unwrap_or("application/octet-stream"))
            .render(lang),
        (Some(text), ..) | (.., Some(text)) => text.to_owned(),
        _ => block.to_string(),
    }
}

/// Shows progress and the server's log messages on stderr, if a person is watching.
pub fn progress() -> Option<Notified> {
    let show: Notified = Arc::new(|message| {
        let line = match &message.body {
            Body::Notification { params: Params::Log { level, text }, .. } => format!("{level}: {text}"),
            Body::Notification { params: Params::Progress { .. }, .. } => {
                let params = &parse(&message.raw).unwrap_or_default()["params"];
                let total = params["total"].as_f64().map(|total| format!("/{total}")).unwrap_or_default();
                let done = params["progress"].as_f64().unwrap_or_default();
                format!("{done}{total} {}", params["message"].as_str().unwrap_or_default())
            }
            _ => return,
        };
        let dim = didcall_report::terminal::DIM;
        let _ = writeln!(anstream::stderr(), "{dim}… {}{dim:#}", inert::line(&line));
    });
    io::stderr().is_terminal().then_some(show)
}
