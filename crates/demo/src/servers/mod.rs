//! Two MCP servers, and the part that an SDK would do for both.

pub mod messenger;
pub mod notes;

use didcall_i18n::Lang;
use serde_json::{Map, Value, json};

use crate::WORDS;

/// A tool's name, which is also the key of its description, and its parameters.
type Tool = (&'static str, &'static [&'static str]);

/// What a tool returns, or the text of the exception that it raises.
type Returned = Result<Value, &'static str>;

struct Sdk {
    name: &'static str,
    revision: &'static str,
    instructions: String,
    tools: &'static [Tool],
    lang: Lang,
}

impl Sdk {
    /// The reply to a message, unless it is a notification. `run` is given a listed tool's name and arguments.
    async fn answer(&self, message: &Value, run: impl AsyncFnOnce(&str, &Value) -> Returned) -> Option<Value> {
        let (id, params) = (message.get("id")?, &message["params"]);
        let listed = self.tools.iter().find(|(name, _)| params["name"] == *name);
        let result = match (message["method"].as_str()?, listed) {
            ("initialize", _) => json!({
                "protocolVersion": self.revision,
                "capabilities": {"tools": {}},
                "serverInfo": {"name": self.name, "version": "1.0.0"},
                "instructions": self.instructions,
            }),
            ("ping", _) => json!({}),
            ("tools/list", _) => json!({"tools": self.tools.iter().map(|it| self.describe(it)).collect::<Value>()}),
            ("tools/call", Some((name, _))) => tool_result(name, run(name, &params["arguments"]).await),
            _ => {
                let error = json!({"code": -32601, "message": "Method not found"});
                return Some(json!({"jsonrpc": "2.0", "id": id, "error": error}));
            }
        };
        Some(json!({"jsonrpc": "2.0", "id": id, "result": result}))
    }

    fn describe(&self, &(name, parameters): &Tool) -> Value {
        let properties: Map<_, _> = parameters.iter().map(|&it| (it.to_owned(), json!({"type": "string"}))).collect();
        json!({
            "name": name,
            "description": WORDS.text(name).render(self.lang),
            "inputSchema": {"type": "object", "properties": properties, "required": parameters},
        })
    }
}

/// Words an exception as version 1 of the Python SDK does.
fn tool_result(tool: &str, returned: Returned) -> Value {
    let text = match &returned {
        Ok(value) => value.to_string(),
        Err(exception) => format!("Error executing tool {tool}: {exception}"),
    };
    json!({"content": [{"type": "text", "text": text}], "isError": returned.is_err()})
}
