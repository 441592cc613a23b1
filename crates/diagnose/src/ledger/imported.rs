//! What differs for traffic that came from a file: it stands apart from all else, and may lack replies.

use std::sync::Arc;

use didcall_capture::CaptureId;
use didcall_wire::Origin;
use didcall_wire::model::{self, Content, Item, Stop};

use super::{Key, Ledger, Seen, Sequel, Server, Turn};

impl Ledger {
    /// The import that something belongs to. Only things of the same import, or of none, may be linked.
    pub fn import_at(&self, origin: Origin) -> Option<CaptureId> {
        self.tap_at(origin).header.import
    }

    /// The servers that may have to do with what was seen at `origin`.
    pub fn servers_beside(&self, origin: Origin) -> impl Iterator<Item = &Server> {
        let import = self.import_at(origin);
        self.hosts_servers().filter(move |server| self.taps[server.taps[0]].header.import == import)
    }

    /// Where a file lacks a reply, the next request still holds the host's copy of its calls.
    pub(super) fn recall_reply(&mut self, ancestors: &[Key<Turn>], fresh: &[Arc<Item>]) {
        let Some(&key) = ancestors.last() else { return };
        let turn = &mut self.turns[key];
        if turn.reply.is_some() || self.taps[turn.tap].omitted.is_empty() {
            return;
        }
        let copied = fresh.iter().take_while(|item| !matches!(item.content, Content::Result(_) | Content::User { .. }));
        let calls = copied.filter_map(|item| match item.content.clone() {
            Content::Call { id, name, arguments, .. } => {
                Some(model::Call { id, name, arguments, ..Default::default() })
            }
            _ => None,
        });
        let calls: Vec<_> = calls.collect();
        if calls.is_empty() {
            return;
        }
        turn.sequels = calls.iter().map(|_| Sequel::default()).collect();
        let reply = model::Reply {
            echo: Vec::new(),
            serial: turn.request.serial,
            id: Default::default(),
            began: turn.origin.at,
            text: Default::default(),
            reasoning: Default::default(),
            reasoning_state: false,
            calls,
            provider_calls: Vec::new(),
            loaded_tools: Vec::new(),
            stop: Stop::ForCalls,
            stop_reason: Default::default(),
            input_tokens: None,
            output_tokens: None,
            quirks: Vec::new(),
        };
        turn.reply = Some(Seen::new(turn.origin, reply));
    }
}

impl Turn {
    /// Whether its reply is known only from the host's copy.
    pub fn is_recalled(&self) -> bool {
        self.reply.as_ref().is_some_and(|reply| reply.origin == self.origin)
    }
}
