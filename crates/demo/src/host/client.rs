//! The host's MCP client, on stdio or legacy SSE. Its errors read like the TypeScript SDK's.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin};
use std::thread;

use hyper::Uri;
use serde_json::{Value, json};
use tokio::sync::mpsc::{self, UnboundedReceiver};

use super::fetch::fetch;
use crate::Result;

const CLOSED: &str = "MCP error -32000: Connection closed";

pub struct Client {
    outbox: Option<Outbox>,
    inbox: UnboundedReceiver<String>,
    last_id: u32,
}

enum Outbox {
    Stdin(ChildStdin),
    Endpoint(Uri),
}

impl Client {
    /// Takes the server's pipes. Dropping the client closes its stdin, which tells it to exit.
    pub fn on_stdio(server: &mut Child) -> Result<Self> {
        let (stdin, stdout) = server.stdin.take().zip(server.stdout.take()).ok_or("the server has no pipes")?;
        let (lines, inbox) = mpsc::unbounded_channel();
        let read = move || BufReader::new(stdout).lines().map_while(|line| line.ok()).try_for_each(|it| lines.send(it));
        thread::Builder::new().spawn(read)?;
        Ok(Self { outbox: Some(Outbox::Stdin(stdin)), inbox, last_id: 0 })
    }

    /// Opens the stream, whose first event says where to post.
    pub async fn on_sse(url: &Uri) -> Result<Self> {
        let mut inbox = fetch(url, None).await?;
        let mut endpoint = url.clone().into_parts();
        endpoint.path_and_query = Some(inbox.recv().await.ok_or(CLOSED)?.parse()?);
        Ok(Self { outbox: Some(Outbox::Endpoint(endpoint.try_into()?)), inbox, last_id: 0 })
    }

    /// Shakes hands, and returns the server's instructions.
    pub async fn initialize(&mut self) -> Result<String> {
        let host = json!({"name": "demo-chat", "version": "1.0.0"});
        let hello = json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": host});
        let welcome = self.request("initialize", hello).await?;
        self.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"})).await?;
        Ok(welcome["instructions"].as_str().unwrap_or_default().to_owned())
    }

    /// The stream stays open, but from now on every request fails before it is sent.
    pub fn forget_session(&mut self) {
        self.outbox = None;
    }

    pub async fn request(&mut self, method: &str, params: Value) -> Result<Value> {
        self.last_id += 1;
        self.send(json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params})).await?;
        // Both servers speak only when spoken to, so the next message is the reply.
        let mut reply: Value = serde_json::from_str(&self.inbox.recv().await.ok_or(CLOSED)?)?;
        match reply["error"]["message"].as_str() {
            Some(message) => Err(format!("MCP error {}: {message}", reply["error"]["code"]).into()),
            None => Ok(reply["result"].take()),
        }
    }

    async fn send(&mut self, message: Value) -> Result<()> {
        match self.outbox.as_mut().ok_or("Error: Not connected")? {
            Outbox::Stdin(stdin) => stdin.write_all(format!("{message}\n").as_bytes())?,
            Outbox::Endpoint(url) => drop(fetch(url, Some(&message)).await?),
        }
        Ok(())
    }
}
