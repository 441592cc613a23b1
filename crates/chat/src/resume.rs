//! Picks a recorded conversation up just before one of its calls.

use std::collections::VecDeque;

use didcall_client::http::Url;
use didcall_diagnose::Call;
use didcall_i18n::Text;
use didcall_models::{PROVIDERS, Part, Said, Step, ToolResult};
use didcall_report::Report;
use didcall_wire::model::{Content, Item};

use crate::{Alias, Setup, WORDS};

/// It [fills](Self::fill) a [`Setup`], and [`Order::GoOn`](crate::Order::GoOn) then asks the model.
pub struct Resumption {
    pub system: String,
    /// Without images and reasoning.
    pub history: Vec<Step>,
    pub aliases: Vec<Alias>,
    /// The names of the servers whose tools were offered. Find each with [`didcall_direct::Known`].
    pub servers: Vec<String>,
    pub model: String,
    /// Where the model was asked. Anyone may have written this, so send no key there on its word.
    pub upstream: Option<String>,
    /// The tool that the model called.
    pub tool: String,
}

pub fn from_call(report: &Report<'_>, call: &Call<'_>) -> Result<Resumption, Text> {
    let about = |key| WORDS.text(key).with("call", call.id.short());
    let turn = call.emitted.as_ref().ok_or_else(|| about("model-not-recorded"))?.turn;
    let mut items: Vec<_> = turn.history.newest_first().collect();
    items.reverse();
    let history = steps(&items);
    if !history.iter().any(|step| matches!(step, Step::User(_))) {
        return Err(about("history-not-recorded"));
    }
    let ledger = &report.reading.ledger;
    let aliases: Vec<_> = (ledger.offered_in(turn, report.reading.now).into_iter())
        .map(|(name, it)| Alias {
            server: it.server.name.clone(),
            tool: it.tool.name.to_string(),
            name: name.to_string(),
        })
        .collect();
    let own = call.server().map(|server| server.name.clone());
    let mut servers: Vec<_> = aliases.iter().map(|alias| alias.server.clone()).chain(own).collect();
    servers.sort();
    servers.dedup();
    Ok(Resumption {
        system: turn.request.system.to_string(),
        history,
        aliases,
        servers,
        model: turn.request.model.to_string(),
        upstream: ledger.taps[turn.tap].header.upstream.clone(),
        tool: call.tool().to_owned(),
    })
}

impl Resumption {
    /// Goes back further, to just before the user last wrote.
    pub fn take_back_last_message(&mut self) {
        let last = self.history.iter().rposition(|step| matches!(step, Step::User(_)));
        self.history.truncate(last.unwrap_or_default());
    }

    /// Supplies what the user has not chosen otherwise, except for the servers.
    pub fn fill(self, setup: &mut Setup) -> Result<(), Text> {
        let origin = |url: &str| Url::parse(url).ok().map(|url| url.origin());
        let asked_at = self.upstream.as_deref().and_then(origin);
        let recorded = PROVIDERS.iter().find(|provider| asked_at.is_some() && origin(provider.base_url) == asked_at);
        let choice = &mut setup.model;
        if choice.provider.is_none() && choice.base_url.is_none() {
            let elsewhere = || WORDS.text("provider-not-known").with("url", self.upstream.as_deref().unwrap_or("?"));
            choice.provider = Some(recorded.ok_or_else(elsewhere)?.id.into());
        }
        if choice.provider.is_none() || choice.provider.as_deref() == recorded.map(|provider| provider.id) {
            choice.model.get_or_insert(self.model);
        }
        setup.system.get_or_insert(self.system);
        (setup.history, setup.aliases) = (self.history, self.aliases);
        Ok(())
    }
}

/// Calls get new ids, since the recorded ones may be empty, repeated, or of a form that another API refuses.
fn steps(items: &[&Item]) -> Vec<Step> {
    let (mut steps, mut open) = (Vec::new(), VecDeque::new());
    for (number, item) in items.iter().enumerate() {
        match (&item.content, steps.last()) {
            (Content::Assistant { .. } | Content::Call { .. }, Some(Step::Assistant(_))) => {}
            (Content::Assistant { .. } | Content::Call { .. }, _) => {
                open.clear();
                steps.push(Step::Assistant(Said::default()));
            }
            (Content::Result(_), Some(Step::Assistant(_))) => steps.push(Step::Results(Vec::new())),
            _ => {}
        }
        match (&item.content, steps.last_mut()) {
            (Content::User { text, .. }, _) if !text.is_empty() => steps.push(Step::User(text.to_string())),
            (Content::Assistant { text }, Some(Step::Assistant(said))) => said.text.push_str(text),
            (Content::Call { id, name, arguments, .. }, Some(Step::Assistant(said))) => {
                let call = didcall_models::Call {
                    id: format!("past{number:05}"),
                    name: name.to_string(),
                    arguments: arguments.to_string(),
                };
                open.push_back((id, call.id.clone(), call.name.clone()));
                said.calls.push(call);
            }
            (Content::Result(result), Some(Step::Results(results))) => {
                let place = open.iter().position(|(id, ..)| **id == result.call_id).unwrap_or_default();
                let (parts, is_error) = (vec![Part::Text(result.text.to_string())], result.is_error);
                results.extend(open.remove(place).map(|(_, call_id, name)| ToolResult {
                    call_id,
                    name,
                    parts,
                    is_error,
                }));
            }
            _ => {}
        }
    }
    steps
}
