//! Bytes that were read from a peer and are not yet dealt with.

use std::io;

use bytes::BytesMut;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

/// Reads start small, so that a thousand quiet streams cost little, and grow while they come back full.
const FIRST_READ_BYTES: usize = 8 << 10;
const LARGEST_READ_BYTES: usize = 256 << 10;

pub struct Inbox<R> {
    reader: R,
    pub bytes: BytesMut,
    read_bytes: usize,
}

impl<R: AsyncRead + Unpin> Inbox<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, bytes: BytesMut::new(), read_bytes: FIRST_READ_BYTES }
    }

    /// Reads more, and tells whether there was any. Cancelling it loses nothing.
    pub async fn fill(&mut self) -> io::Result<bool> {
        self.bytes.reserve(self.read_bytes);
        match self.reader.read_buf(&mut self.bytes).await {
            Ok(length) => {
                if length >= self.read_bytes {
                    self.read_bytes = LARGEST_READ_BYTES.min(self.read_bytes * 4);
                }
                Ok(length > 0)
            }
            // Many servers close without TLS's goodbye, and clients take that as a plain close.
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// Returns when the peer hangs up. What it sends meanwhile is kept, and it has to wait once that is a lot.
    pub async fn hang_up(&mut self) {
        while self.bytes.len() < LARGEST_READ_BYTES {
            if !matches!(self.fill().await, Ok(true)) {
                return;
            }
        }
        std::future::pending().await
    }
}

/// Writes `head`, then `rest`, in one packet where they fit, and leaves `head` empty.
pub async fn send(writer: &mut (impl AsyncWrite + Unpin), head: &mut Vec<u8>, rest: &[u8]) -> io::Result<()> {
    if head.is_empty() {
        writer.write_all(rest).await?;
    } else {
        head.extend_from_slice(rest);
        writer.write_all(&std::mem::take(head)).await?;
    }
    writer.flush().await
}
