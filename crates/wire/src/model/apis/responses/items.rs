//! Items, which look the same in a request's input and in a reply's output.

use std::borrow::Cow;

use super::tools::qualified;
use crate::json::{Json, Object};
use crate::model::step::Parts;
use crate::model::{Call, ToolResult};

/// The provider's own tools that the host runs. Any other says so with `execution: "client"`.
const RUN_BY_HOST: &[&str] = &["function", "custom_tool", "local_shell", "shell", "apply_patch", "computer"];

pub(super) struct Entry<'a> {
    pub kind: Cow<'a, str>,
    fields: Object<'a>,
}

impl<'a> Entry<'a> {
    pub fn new(item: Json<'a>) -> Option<Self> {
        let fields = Object::new(item)?;
        Some(Self { kind: fields.get("type").str(), fields })
    }

    pub fn get(&self, key: &str) -> Json<'a> {
        self.fields.get(key)
    }

    fn is_run_by_host(&self, tool: &str) -> bool {
        let in_container = self.get("environment").get("type").str().starts_with("container");
        (RUN_BY_HOST.contains(&tool) && !in_container) || self.get("execution").is("client")
    }

    /// The call that this is, if the host is to run it.
    pub fn call(&self) -> Option<Call> {
        let tool = self.kind.strip_suffix("_call").filter(|tool| self.is_run_by_host(tool))?;
        let name = self.get("name");
        let arguments = ["arguments", "input", "action", "actions", "operation"].map(|key| self.get(key));
        Some(Call {
            id: self.get("call_id").or(self.get("id")).shown(),
            item_id: self.get("id").shown(),
            name: if name.exists() { qualified(self.get("namespace"), name) } else { tool.into() },
            arguments: arguments.into_iter().reduce(Json::or).map(Json::shown).unwrap_or_default(),
            free_text: tool == "custom_tool",
            fragment_ends: Vec::new(),
        })
    }

    pub fn is_result(&self) -> bool {
        let tool = self.kind.strip_suffix("_output").map(|call| call.trim_end_matches("_call"));
        tool.is_some_and(|tool| self.is_run_by_host(tool))
    }

    pub fn result(&self) -> Option<ToolResult> {
        let output = self.is_result().then(|| Parts::of(self.get("output").or(self.get("tools"))))?;
        let name = qualified(self.get("namespace"), self.get("name"));
        let interim = self.get("status").is("in_progress");
        Some(ToolResult { interim, ..output.into_result(self.get("call_id").or(self.get("id")).shown(), name) })
    }
}
