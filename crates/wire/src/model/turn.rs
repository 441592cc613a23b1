//! One request to a model, until its reply has been given.

use std::sync::Arc;

use jiff::Timestamp;

use super::apis::{Assembler, Flow, Route};
use super::conversation::{Conversation, Lineage, Memory};
use super::draft::Draft;
use super::echo::Echo;
use super::{Request, Stop};
use crate::json::{Json, Object};
use crate::out::{Out, Spot};
use crate::{Kind, Side, Str};

pub(crate) struct Turn {
    request: Arc<Request>,
    lineage: Option<Lineage>,
    /// One for each API that may answer, until an event has shown which does.
    assemblers: Vec<Box<dyn Assembler>>,
    draft: Draft,
    began: Option<(Spot, Timestamp)>,
    /// Whether any event belonged to the API.
    recognized: bool,
    bytes: u64,
}

impl Turn {
    pub fn new(route: Route, path: &str, body: &Object, serial: u32, memory: &mut Memory) -> Self {
        // Copied, so that the request does not keep its whole body alive.
        let model = body.get("model").str().into();
        let request = Request { api: route.asked.name, model, serial, ..Request::default() };
        let mut conversation = Conversation::new(request, memory);
        (route.asked.read_request)(&mut conversation, body, path);
        let (request, lineage) = conversation.finish();
        let request = Arc::new(request);
        Self {
            assemblers: route.answerers().map(|api| (api.assembler)(&request)).collect(),
            request,
            lineage,
            draft: Draft::default(),
            began: None,
            recognized: false,
            bytes: 0,
        }
    }

    pub(super) fn live(mut self) -> Self {
        self.draft.echo = Some(Echo::default());
        self
    }

    /// The reasoning and the text.
    pub(super) fn so_far(&self) -> (&str, &str) {
        (self.draft.reasoning.settled(), self.draft.text.settled())
    }

    pub fn request(&self) -> Arc<Request> {
        Arc::clone(&self.request)
    }

    pub(super) fn restate(&mut self, request: Request) {
        self.request = Arc::new(request);
    }

    /// Notes where and when the reply's first byte came.
    pub(super) fn begin(&mut self, spot: impl FnOnce() -> Spot, at: Timestamp) {
        self.began.get_or_insert_with(|| (spot(), at));
    }

    /// Takes one event, or a whole reply, and tells whether that was the last.
    pub(super) fn take(&mut self, event: &Str, limit: u64) -> bool {
        self.bytes += event.len() as u64;
        let json = Json::new(event);
        if self.bytes <= limit {
            let mut flows =
                self.assemblers.iter_mut().map(|assembler| assembler.take(json, &mut self.draft)).enumerate();
            if let Some((at, flow)) = flows.find(|(_, flow)| *flow != Flow::Foreign) {
                self.assemblers.swap(0, at);
                self.assemblers.truncate(1);
                self.recognized = true;
                return flow == Flow::Done;
            }
            // A keep-alive does no harm. A broken event may have held part of a call.
            if !json.is_object() || json.is_valid() {
                return false;
            }
        }
        self.overrule(Stop::Unreadable { body: event[..event.floor_char_boundary(4096)].into() });
        true
    }

    pub(super) fn is_recognized(&self) -> bool {
        self.recognized
    }

    /// Whether the provider has said why it stops.
    pub(super) fn has_stopped(&self) -> bool {
        self.draft.stop.is_some()
    }

    pub(super) fn overrule(&mut self, stop: Stop) {
        self.draft.stop = Some(stop);
    }

    /// Gives the reply. `otherwise` is how it stopped if the provider has not said.
    pub(super) fn finish(mut self, otherwise: Stop, memory: &mut Memory, out: &mut Out) {
        self.assemblers.into_iter().for_each(|assembler| assembler.finish(&mut self.draft));
        let (spot, began) = self.began.unwrap_or_else(|| (out.here(), out.at));
        let reply = self.draft.into_reply(self.request.serial, began, otherwise);
        if let Some(lineage) = self.lineage.filter(|_| !reply.id.is_empty()) {
            memory.store(&reply.id, lineage, &reply.loaded_tools);
        }
        out.give(spot, Kind::ModelReply(Box::new(reply)));
    }

    /// The recording lacks part of the reply, so there is none to give.
    pub(super) fn skip(self, out: &mut Out) {
        if let Some((spot, _)) = self.began {
            out.give(spot, Kind::Skipped { from: Side::Server, bytes: self.bytes });
        }
    }
}
