//! Event streams that may hold a legacy SSE `endpoint` event: the host's copy, and the copy to record.

use std::io::Write;

use didcall_wire::{Decompressor, MESSAGE_LIMIT, Undecodable};

use super::Shared;
use super::body::{Body, Scan};
use super::endpoint::{Copies, Endpoint};
use super::head::{Request, Response};

pub struct Rewriter<'a> {
    endpoint: Endpoint,
    decompressor: Decompressor,
    treatment: Treatment,
    local_authority: &'a str,
    shared: &'a Shared,
}

#[derive(Clone, Copy, PartialEq)]
enum Treatment {
    /// The host gets the plain events, with an `endpoint` that leads back to the proxy.
    Rewritten { chunked: bool },
    /// A stream of a declared length has to keep it, so only the record changes.
    Scrubbed,
    /// Some legacy servers open a session for any method. No host uses it, so only the record changes.
    OpeningScrubbed,
    /// In an encoding that didcall cannot undo. Only its size is recorded, as zeros.
    Blanked,
}

impl<'a> Rewriter<'a> {
    /// Also makes the response's heads fit the bodies that will follow them.
    pub fn wanted(request: &'a Request, response: &mut Response, shared: &'a Shared) -> Option<Self> {
        let head = &response.recorded;
        if !head.carries("text/event-stream") || head.status() == 101 || response.body == Body::Done {
            return None;
        }
        let decompressor = Decompressor::of(head);
        let treatment = match response.body {
            _ if request.recorded.method() != "GET" => {
                decompressor.is_identity().then_some(Treatment::OpeningScrubbed)?
            }
            _ if decompressor.is_undecodable() => Treatment::Blanked,
            Body::Bytes(_) => Treatment::Scrubbed,
            framing => Treatment::Rewritten { chunked: framing == Body::ChunkSize },
        };
        if !decompressor.is_identity() && treatment != Treatment::Blanked {
            response.recorded = head.decoded();
            if treatment != Treatment::Scrubbed {
                response.forwarded = without_content_encoding(&response.forwarded);
            }
        }
        Some(Self {
            endpoint: Endpoint::default(),
            decompressor,
            treatment,
            local_authority: &request.local_authority,
            shared,
        })
    }

    /// Whether the rest of the stream can pass unread, as a model's reply does from its first event on.
    pub fn is_spent(&self) -> bool {
        self.treatment == Treatment::OpeningScrubbed && self.endpoint.past_opening && self.endpoint.holds_nothing()
    }

    /// Adds the host's copy of `raw` to `forwarded`. Returns the copy to record, and whether that is all of it.
    pub fn rewrite(
        &mut self,
        scan: &Scan<'_>,
        raw: &[u8],
        last: bool,
        forwarded: &mut Vec<u8>,
    ) -> (Vec<u8>, Result<(), Undecodable>) {
        let Self { endpoint, decompressor, treatment, local_authority, shared } = self;
        if *treatment == Treatment::Blanked {
            forwarded.extend(raw);
            return (vec![0; scan.content.iter().map(|piece| piece.len()).sum()], Ok(()));
        }
        let rewritten = matches!(treatment, Treatment::Rewritten { .. });
        let change = |url: &[u8]| {
            let local = shared.upstream.localize(url, local_authority).filter(|_| rewritten);
            let url = local.map_or_else(|| url.to_vec(), String::into_bytes);
            let recorded = shared.recorder.scrubber().url(&String::from_utf8_lossy(&url));
            Copies { forwarded: url, recorded: recorded.into_bytes() }
        };
        let mut recorded = Vec::new();
        let mut deliver = |copies: Copies| {
            recorded.extend(copies.recorded);
            match treatment {
                Treatment::Rewritten { chunked: false } => forwarded.extend(copies.forwarded),
                Treatment::Rewritten { chunked: true } if !copies.forwarded.is_empty() => {
                    let _ = write!(forwarded, "{:x}\r\n", copies.forwarded.len());
                    forwarded.extend(copies.forwarded);
                    forwarded.extend(b"\r\n");
                }
                _ => {}
            }
        };
        let decoded = (scan.content.iter()).try_for_each(|piece| {
            decompressor.push(piece, MESSAGE_LIMIT, |plain| deliver(endpoint.push(plain, change)))
        });
        if last || decoded.is_err() || !scan.closing.is_empty() {
            deliver(endpoint.finish(change));
        }
        if !rewritten {
            forwarded.extend(raw);
        } else if decoded.is_ok() {
            forwarded.extend(scan.closing);
        }
        (recorded, decoded)
    }
}

fn without_content_encoding(head: &[u8]) -> Vec<u8> {
    let is_kept = |line: &&[u8]| {
        let name = line.split(|&byte| byte == b':').next().unwrap_or_default();
        !name.trim_ascii_end().eq_ignore_ascii_case(b"content-encoding")
    };
    head.split_inclusive(|&byte| byte == b'\n').filter(is_kept).flatten().copied().collect()
}
