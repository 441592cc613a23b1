//! A scratch home with its store, and a healthy conversation to build files from.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use didcall_capture::{Channel, Entry, Header, Recorder, Source, Store};
use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Home(pub TempDir);

pub struct Said {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn store(&self) -> Store {
        Store::at(self.0.path().join(".didcall"))
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_didcall"));
        command.env_clear().envs(["HOME", "USERPROFILE"].map(|name| (name, self.0.path()))).env("TZ", "UTC");
        command.args(["--lang", "en"]).args(line.split(' ')).current_dir(&self.0).stdin(Stdio::null());
        command
    }

    pub fn run(&self, line: &str) -> Said {
        let output = self.command(line).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Said { status: output.status.code().unwrap(), out, err }
    }

    pub fn json(&self, line: &str) -> Value {
        let said = self.run(&format!("{line} --json"));
        serde_json::from_str(&said.out).unwrap_or_else(|_| panic!("{}", said.err))
    }

    /// Each call as `tool outcome`, then the rule of each error and warning.
    pub fn verdict(&self, line: &str) -> Vec<String> {
        let report = self.json(line);
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let calls =
            report["calls"].as_array().unwrap().iter().map(|it| text(&it["tool"]) + " " + &text(&it["outcome"]));
        let alarms = report["findings"].as_array().unwrap().iter().filter(|it| it["severity"] != "note");
        calls.chain(alarms.map(|it| text(&it["rule"]))).collect()
    }

    /// Imports and judges one file.
    pub fn judge(name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
        let home = Self::new();
        home.write(name, bytes);
        home.verdict(&format!("why {name}"))
    }

    /// All that the store holds, as text.
    pub fn kept(&self) -> String {
        let files = self.store().captures().unwrap();
        files.iter().map(|file| String::from_utf8_lossy(&fs::read(&file.path).unwrap()).into_owned()).collect()
    }

    /// A live tap that has seen a handshake and a call of `tool`.
    pub fn tap(&self, name: &str, tool: &str) -> Recorder {
        let recorder = Recorder::start(&self.store(), Header::new(name, Source::Tap), |_| {}).unwrap();
        for message in [&handshake()[..], &call(2, tool)].concat() {
            let channel = if message.get("method").is_some() { Channel::ToServer } else { Channel::ToHost };
            recorder.append(0, &[Entry::Data(channel, format!("{message}\n").as_bytes())]);
        }
        recorder
    }
}

pub const DESCRIPTION: &str = "Saves a note to the notebook.";
pub const RESULT: &str = "Stored as note 41";

pub fn schema() -> Value {
    json!({"type": "object", "properties": {"text": {"type": "string"}}})
}

pub fn handshake() -> [Value; 5] {
    let revision = "2025-06-18";
    let tools =
        ["save", "erase"].map(|name| json!({"name": name, "description": DESCRIPTION, "inputSchema": schema()}));
    [
        json!({"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": {"protocolVersion": revision}}),
        json!({"jsonrpc": "2.0", "id": 0, "result": {"protocolVersion": revision, "capabilities": {"tools": {}}}}),
        json!({"jsonrpc": "2.0", "method": "notifications/initialized"}),
        json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list"}),
        json!({"jsonrpc": "2.0", "id": 1, "result": {"tools": tools}}),
    ]
}

/// A request and its reply. `erase` fails.
pub fn call(id: u32, tool: &str) -> [Value; 2] {
    let text = if tool == "erase" { "The notebook is locked" } else { RESULT };
    let result = json!({"content": [{"type": "text", "text": text}], "isError": tool == "erase"});
    let params = json!({"name": tool, "arguments": {"text": "你好"}});
    [
        json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": params}),
        json!({"jsonrpc": "2.0", "id": id, "result": result}),
    ]
}
