//! Where all that a server sends arrives, and is held to the limits.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use didcall_capture::{Limit, Mark, Recorder};
use tokio::sync::mpsc::UnboundedSender;

use super::Incoming;
use crate::{Error, Limits, lock};

const FLOOD_WINDOW: Duration = Duration::from_secs(60);

pub struct Inbox {
    pub recorder: Arc<Recorder>,
    pub limits: Limits,
    delivered: UnboundedSender<Incoming>,
    volume: Mutex<Volume>,
    pauses: Mutex<Pauses>,
    give_ups: AtomicU64,
}

struct Volume {
    since: Instant,
    bytes: u64,
    lines: u64,
}

#[derive(Default)]
struct Pauses {
    open: usize,
    began: Option<Instant>,
    past: Duration,
}

/// Time limits stand still while one of these exists.
pub struct Pause<'i>(&'i Inbox);

impl Inbox {
    pub fn new(delivered: UnboundedSender<Incoming>, recorder: Arc<Recorder>, limits: Limits) -> Self {
        let volume = Mutex::new(Volume::none());
        Self { recorder, limits, delivered, volume, pauses: Mutex::default(), give_ups: AtomicU64::new(0) }
    }

    pub fn deliver(&self, incoming: Incoming) {
        let _ = self.delivered.send(incoming);
    }

    pub fn close(&self, error: Error) {
        self.deliver(Incoming::Closed(error));
    }

    /// Counts a chunk, and fails if it is part of a flood.
    pub fn admit(&self, chunk: &[u8]) -> Result<(), Error> {
        let mut volume = lock(&self.volume);
        if volume.since.elapsed() > FLOOD_WINDOW {
            *volume = Volume::none();
        }
        volume.bytes += chunk.len() as u64;
        volume.lines += chunk.iter().filter(|&&byte| byte == b'\n').count() as u64;
        let (most_lines, most_bytes) = (self.limits.flood_lines, self.limits.message_bytes.saturating_mul(2));
        match () {
            () if volume.lines > most_lines => Err(self.give_up(Limit::Lines(most_lines))),
            () if volume.bytes > most_bytes => Err(self.give_up(Limit::Bytes(most_bytes))),
            () => Ok(()),
        }
    }

    pub fn forget_volume(&self) {
        *lock(&self.volume) = Volume::none();
    }

    pub fn too_large(&self) -> Error {
        self.give_up(Limit::MessageBytes(self.limits.message_bytes))
    }

    /// Puts on record that the server went past a limit, for the rules to find.
    pub fn give_up(&self, limit: Limit) -> Error {
        self.give_ups.fetch_add(1, SeqCst);
        self.recorder.mark(0, Mark::GaveUp(limit));
        Error::GaveUp(limit)
    }

    pub fn give_ups(&self) -> u64 {
        self.give_ups.load(SeqCst)
    }

    pub fn pause(&self) -> Pause<'_> {
        let mut pauses = lock(&self.pauses);
        pauses.open += 1;
        pauses.began.get_or_insert_with(Instant::now);
        Pause(self)
    }

    /// Returns when this much time has passed outside pauses.
    pub async fn sleep(&self, time: Duration) {
        let (began, paused_before) = (Instant::now(), self.paused());
        loop {
            let passed = began.elapsed().saturating_sub(self.paused().saturating_sub(paused_before));
            let Some(left) = time.checked_sub(passed).filter(|left| !left.is_zero()) else { return };
            tokio::time::sleep(left).await;
        }
    }

    fn paused(&self) -> Duration {
        let pauses = lock(&self.pauses);
        pauses.past + pauses.began.map(|began| began.elapsed()).unwrap_or_default()
    }
}

impl Volume {
    fn none() -> Self {
        Self { since: Instant::now(), bytes: 0, lines: 0 }
    }
}

impl Drop for Pause<'_> {
    fn drop(&mut self) {
        let mut pauses = lock(&self.0.pauses);
        pauses.open -= 1;
        if pauses.open == 0 {
            let length = pauses.began.take().map(|began| began.elapsed());
            pauses.past += length.unwrap_or_default();
        }
    }
}
