//! How much of a server's bad behaviour the client puts up with.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// For one reply. Progress starts it afresh, and it stands still while a person is being asked.
    pub patience: Duration,
    /// For one call with all its progress and polling, or one list with all its pages.
    pub longest: Duration,
    /// For one message, and for all the pages of one list.
    pub message_bytes: u64,
    /// How many lines may come in one minute with no request between them. So may twice `message_bytes`.
    pub flood_lines: u64,
    pub pages: u64,
    /// How often one call may ask for input.
    pub rounds: u64,
}

impl Limits {
    /// Waits this long for a reply, and ten times as long for a server that shows progress.
    pub fn waiting(patience: Duration) -> Self {
        let longest = patience.saturating_mul(10);
        Self { patience, longest, message_bytes: 64 << 20, flood_lines: 100_000, pages: 1000, rounds: 20 }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::waiting(Duration::from_secs(60))
    }
}
