//! The tools, and their entries in `tools/list`.

mod check_server;
mod explain_rule;
mod find_failures;
mod read_call;
mod replay_call;
mod search_traffic;

use didcall_diagnose::own::SIGN;
use didcall_direct::{Consent, Talk};
use didcall_i18n::Text;
use didcall_serve::stdio::Stop;
use serde_json::{Map, Value, json};

use crate::arguments::Arguments;
use crate::pen::Pen;
use crate::{Agent, Allowed, WORDS, schema};

pub static TOOLS: [Tool; 6] = [
    find_failures::TOOL,
    read_call::TOOL,
    search_traffic::TOOL,
    explain_rule::TOOL,
    check_server::TOOL,
    replay_call::TOOL,
];

pub struct Tool {
    /// Also the key of its description.
    pub name: &'static str,
    pub parameters: &'static [Parameter],
    reach: Reach,
    output: fn() -> Value,
    pub run: fn(&Agent<'_>, &Arguments, &mut Pen, &Stop) -> Result<Value, Text>,
}

/// All are strings, which every provider and model can handle.
pub struct Parameter {
    pub name: &'static str,
    /// The key of its description.
    about: &'static str,
    required: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Store,
    Check,
    Replay,
}

const CALL: Parameter = required("call", "about-call");
const CURSOR: Parameter = optional("cursor", "about-cursor");
const RUN: Parameter = optional("run", "about-run");
const SERVER: Parameter = optional("server", "about-server");

const fn required(name: &'static str, about: &'static str) -> Parameter {
    Parameter { name, about, required: true }
}

const fn optional(name: &'static str, about: &'static str) -> Parameter {
    Parameter { name, about, required: false }
}

impl Tool {
    pub fn is_allowed(&self, allowed: Allowed) -> bool {
        match self.reach {
            Reach::Store => true,
            Reach::Check => allowed.check,
            Reach::Replay => allowed.replay,
        }
    }

    pub fn listed(&self, agent: &Agent<'_>) -> Value {
        let writes = self.reach == Reach::Replay && agent.allowed.writes;
        let say = |key| WORDS.text(key).render(agent.lang);
        let property = |it: &Parameter| (it.name.into(), json!({"type": "string", "description": say(it.about)}));
        let mut input = json!({"type": "object", "properties": Map::from_iter(self.parameters.iter().map(property))});
        if self.parameters.iter().any(|it| it.required) {
            input["required"] = self.parameters.iter().filter(|it| it.required).map(|it| it.name).collect();
        }
        let mut output = (self.output)();
        output["properties"]["notice"] = schema::of_type("string");
        json!({
            "name": self.name,
            "description": format!("{SIGN} {}", say(if writes { "replay-with-writes" } else { self.name })),
            "inputSchema": input,
            "outputSchema": output,
            // Starting a server runs its code, whatever it is then asked.
            "annotations": {
                "readOnlyHint": self.reach == Reach::Store,
                "destructiveHint": writes,
                "idempotentHint": !writes,
                "openWorldHint": self.reach != Reach::Store,
            },
        })
    }
}

/// A store that cannot be written shows afterwards, as traffic that is missing.
fn talk(agent: &Agent<'_>, stop: &Stop) -> Result<Talk, Text> {
    let talk = Talk::begin(agent.store.clone(), |_| {})?;
    stop.on_request(talk.interrupter());
    Ok(talk)
}

/// No flag stands in for this consent: an agent can write a project's config, and so any command into it.
fn unagreed_entry(consent: &Consent) -> Text {
    consent.why.moved_to(&WORDS, "entry-unagreed")
}

#[test]
fn the_judge_knows_each_tool() {
    assert_eq!(TOOLS.each_ref().map(|tool| tool.name), didcall_diagnose::own::TOOLS);
}
