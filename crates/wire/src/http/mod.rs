//! One HTTP exchange. What its request is decides how its response is read.

mod mcp_body;
mod request;
mod response;
mod traffic;

use didcall_capture::{Ending, Head};

use crate::framing::Buffer;
use crate::model::Memory;
use crate::out::Out;
use request::Request;
use response::Response;

/// What outlasts an exchange.
pub(crate) struct Shared<'a> {
    pub memory: &'a mut Memory,
    /// Whether this capture has had an `endpoint` event. The reply to a POST then says nothing.
    pub legacy_sse: &'a mut bool,
}

pub(crate) struct Exchange {
    /// Until it is whole.
    request: Option<Request>,
    /// An answer that came before that, with its record.
    early: Option<(u64, Head, Buffer)>,
    /// Whether that answer has a gap.
    early_gap: bool,
    response: Response,
}

impl Exchange {
    pub fn new(head: Head, out: &mut Out) -> Self {
        Self { request: Some(Request::new(head, out)), early: None, early_gap: false, response: Response::default() }
    }

    pub fn request_data(&mut self, bytes: &[u8], shared: &mut Shared, out: &mut Out) {
        let Some(request) = &mut self.request else { return self.response.push_from_host(bytes, shared, out) };
        request.push(bytes, out);
        // The server acts on the last byte, so what it does may be recorded before the mark is.
        if request.has_declared_length() {
            self.request_ended(shared, out);
        }
    }

    pub fn request_ended(&mut self, shared: &mut Shared, out: &mut Out) {
        self.finish_request(true, shared, out);
    }

    pub fn response(&mut self, head: Head, shared: &mut Shared, out: &mut Out) {
        if self.request.as_ref().is_some_and(Request::expects_no_body) {
            self.request_ended(shared, out);
        }
        if self.request.is_some() {
            self.early = Some((out.record, head, Buffer::default()));
        } else {
            self.response.begin(head, out);
        }
    }

    pub fn response_data(&mut self, bytes: &[u8], shared: &mut Shared, out: &mut Out) {
        match &mut self.early {
            Some(_) if self.early_gap => {}
            Some((_, _, body)) => body.push(bytes, out.record, out.limit),
            None => self.response.push(bytes, shared, out),
        }
    }

    pub fn gap(&mut self, out: &mut Out) {
        match &mut self.request {
            Some(request) => request.gap(),
            None => self.response.gap(out),
        }
        self.early_gap = self.early.is_some();
    }

    /// There is no `ending` where the recording stopped first.
    pub fn end(&mut self, ending: Option<Ending>, shared: &mut Shared, out: &mut Out) {
        self.finish_request(false, shared, out);
        self.response.end(ending, shared, out);
    }

    fn finish_request(&mut self, ended: bool, shared: &mut Shared, out: &mut Out) {
        let Some(request) = self.request.take() else { return };
        self.response = Response::new(request.finish(ended, shared, out));
        if let Some((record, head, mut body)) = self.early.take() {
            let (now, body) = (out.record, body.take());
            out.record = record;
            self.response.begin(head, out);
            if body.size > 0 {
                out.record = body.began;
                self.response.push(&body.bytes, shared, out);
            }
            out.record = now;
            if self.early_gap || !body.is_whole() {
                self.response.gap(out);
            }
        }
    }
}

/// As far as its head tells.
pub(crate) fn is_for_a_model(head: &Head) -> bool {
    head.method() == "POST" && traffic::of_unread_body(head) == crate::Traffic::Model
}

fn declared_length(head: &Head) -> Option<u64> {
    head.header("content-length")?.trim().parse().ok()
}
