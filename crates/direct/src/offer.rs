//! All that a server offers.

use std::sync::Arc;

use didcall_client::transport::Kind;
use didcall_client::{Error, Session};
use didcall_wire::mcp::{Tool, Welcome};
use serde_json::Value;

pub struct Offer {
    pub name: String,
    pub revision: &'static str,
    pub transport: &'static str,
    pub welcome: Welcome,
    pub tools: Vec<Arc<Tool>>,
    /// Those that a client must leave out.
    pub unusable: Vec<Arc<Tool>>,
    pub resources: Vec<Value>,
    pub templates: Vec<Value>,
    pub prompts: Vec<Value>,
    /// Why the resources or the prompts are missing.
    pub failure: Option<Error>,
}

impl Offer {
    pub async fn of(name: &str, session: &Session) -> Result<Self, Error> {
        let tools = match session.tools().await {
            Err(error) if error.rpc().is_some() && !session.offers("tools") => Vec::new(),
            tools => tools?,
        };
        let (tools, unusable) = tools.into_iter().partition(|tool| session.can_call(tool));
        let mut failure = None;
        // Many servers have resources and no templates.
        let mut or_none = |listed: Result<Vec<Value>, Error>| {
            listed.unwrap_or_else(|error| {
                failure = failure.take().or(Some(error).filter(|it| it.rpc().is_none_or(|it| it.code != -32601)));
                Vec::new()
            })
        };
        let resources = or_none(session.resources().await);
        let (templates, prompts) = (or_none(session.resource_templates().await), or_none(session.prompts().await));
        let transport = match session.transport() {
            Kind::Stdio => "stdio",
            Kind::StreamableHttp => "streamable-http",
            Kind::LegacySse => "legacy-sse",
        };
        let (name, revision, welcome) = (name.to_owned(), session.revision(), session.welcome());
        Ok(Self { name, revision, transport, welcome, tools, unusable, resources, templates, prompts, failure })
    }
}
