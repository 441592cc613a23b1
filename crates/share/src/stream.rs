//! One direction's bytes in one piece, so that a secret is found wherever the chunks were cut.

use didcall_wire::unpack::{self, SocketMessage};

use crate::hide::Edit;

/// A final text frame with a length of 64 bits, and a closing frame (RFC 6455).
const TEXT_FRAME: [u8; 2] = [0x81, 127];
const CLOSING_FRAME: [u8; 2] = [0x88, 0];

pub struct Stream {
    pub bytes: Vec<u8>,
    /// Where each chunk ends, or on a WebSocket each message.
    ends: Vec<usize>,
    /// For a WebSocket, how many chunks there were, and where its messages lay in them.
    socket: Option<(usize, Vec<SocketMessage>)>,
}

impl Stream {
    pub fn of(chunks: impl IntoIterator<Item = Vec<u8>>) -> Self {
        let mut stream = Self { bytes: Vec::new(), ends: Vec::new(), socket: None };
        for chunk in chunks {
            stream.bytes.extend(chunk);
            stream.ends.push(stream.bytes.len());
        }
        stream
    }

    pub fn of_socket<'c>(chunks: impl ExactSizeIterator<Item = &'c [u8]>) -> Self {
        let (count, mut messages) = (chunks.len(), unpack::socket(chunks));
        let line = |message: &mut SocketMessage| {
            [message.text.as_mut().map(std::mem::take).unwrap_or_default(), "\n".into()].concat()
        };
        let lines = Self::of(messages.iter_mut().map(line));
        Self { socket: Some((count, messages)), ..lines }
    }

    pub fn chunk_at(&self, offset: usize) -> usize {
        self.ends.partition_point(|&end| end <= offset)
    }

    /// A stand-in goes into the chunk where its place begins. Edits that overlap count as the first, extended.
    pub fn apply(&mut self, edits: &[Edit]) {
        let mut edits: Vec<_> = edits.iter().collect();
        edits.sort_by_key(|edit| (edit.place.start, std::cmp::Reverse(edit.place.end)));
        let (mut edits, mut edited, mut copied) = (edits.into_iter().peekable(), Vec::new(), 0);
        for end in &mut self.ends {
            while let Some(Edit { place, stand_in }) = edits.next_if(|edit| edit.place.start < *end) {
                if place.start >= copied {
                    edited.extend(&self.bytes[copied..place.start]);
                    edited.extend(stand_in.bytes());
                }
                copied = copied.max(place.end);
            }
            edited.extend(&self.bytes[copied..copied.max(*end)]);
            (copied, *end) = (copied.max(*end), edited.len());
        }
        self.bytes = edited;
    }

    pub fn into_chunks(self) -> Vec<Vec<u8>> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        let pieces = starts.zip(&self.ends).map(|(start, &end)| &self.bytes[start..end]);
        let Some((count, messages)) = &self.socket else { return pieces.map(Vec::from).collect() };
        let mut chunks = vec![Vec::new(); *count];
        for (message, line) in messages.iter().zip(pieces) {
            if message.text.is_none() {
                chunks[message.ended].extend(CLOSING_FRAME);
            } else if let Some((first, rest)) = line.trim_ascii_end().split_first() {
                let length = (rest.len() as u64 + 1).to_be_bytes();
                chunks[message.began].extend([&TEXT_FRAME[..], &length, &[*first]].concat());
                chunks[message.ended].extend(rest);
            }
        }
        chunks
    }
}
