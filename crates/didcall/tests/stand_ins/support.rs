//! A scratch home, and a host that says its piece and leaves.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

pub const DIDCALL: &str = env!("CARGO_BIN_EXE_didcall");

pub struct Home(pub TempDir);

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).env_clear().env("PATH", "/usr/bin:/bin").env("HOME", self.0.path()).env("LANG", "C");
        command.current_dir(self.0.path()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        self.command(DIDCALL, arguments).output().unwrap()
    }

    pub fn json(&self, arguments: &[&str]) -> Value {
        let output = self.run(&[arguments, &["--json"]].concat());
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
    }

    /// What a command says when it cannot run.
    pub fn refusal(&self, arguments: &[&str]) -> String {
        let output = self.run(arguments);
        assert_eq!(output.status.code(), Some(2), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    /// Opens a session on stdio, lists the tools and makes the calls. Returns the replies to the calls.
    pub fn converse(&self, arguments: &[&str], calls: &[(&str, Value)]) -> Vec<Value> {
        let mut server = self.command(DIDCALL, arguments).spawn().unwrap();
        let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
        let mut stdin = server.stdin.take().unwrap();
        let mut ask = |id: usize, method: &str, params: Value| {
            if id == 1 {
                let _ = writeln!(stdin, r#"{{"jsonrpc":"2.0","method":"notifications/initialized"}}"#);
            }
            let _ = writeln!(stdin, "{}", json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}));
            lines.next().map_or(Value::Null, |line| serde_json::from_str(&line.unwrap()).unwrap())
        };
        let host = json!({"name": "chat-app", "version": "1"});
        ask(0, "initialize", json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": host}));
        ask(1, "tools/list", json!({}));
        let call = |((name, arguments), id): (&(&str, Value), _)| {
            ask(id, "tools/call", json!({"name": name, "arguments": arguments}))
        };
        let replies = calls.iter().zip(2..).map(call).collect();
        drop(stdin);
        server.wait().unwrap();
        replies
    }

    /// Records calls to the demo's server as it is in one scene.
    pub fn record(&self, scene: &str, calls: &[(&str, Value)]) -> Vec<Value> {
        self.converse(&["tap", "--name", "messenger", "--", DIDCALL, "demo-server", scene], calls)
    }
}

pub fn send_to(person: &str) -> (&'static str, Value) {
    ("send_text", json!({"account_id": "a1", "to": person, "text": "hi"}))
}

pub fn text(reply: &Value) -> &str {
    reply["result"]["content"][0]["text"].as_str().unwrap_or_else(|| panic!("{reply}"))
}
