//! didcall's own chat host: one engine behind the terminal and the page. It prints and asks nothing.
//!
//! A [`Chat`] starts from a [`Setup`], takes [`Order`]s, and keeps a [`Transcript`]. Both of its wires are recorded
//! like any host's, and what the transcript says of a call comes from judging those captures.

mod approval;
mod call;
mod chat;
mod engine;
mod errand;
mod resume;
mod server;
mod setup;
mod table;
mod tally;
mod told;
mod transcript;
mod witness;

use std::time::Duration;

use didcall_i18n::{Catalog, catalog};
pub use didcall_models::{Choice, Delta, Step};

pub use chat::{Chat, Decision, Order};
pub use resume::{Resumption, from_call};
pub use setup::{Alias, Connect, Setup};
pub use tally::{Picks, Tally};
pub use transcript::{CallStatus, Entry, Event, Remark, Reply, ServerState, ServerStatus, Transcript};

static WORDS: Catalog = catalog!("chat");

/// How long to wait after this many failures in a row.
fn backoff(failures: u32) -> Duration {
    Duration::from_millis(250) * 2u32.pow(failures.saturating_sub(1).min(7))
}

#[test]
fn both_languages_say_the_same() {
    assert_eq!(WORDS.flaws(), [""; 0]);
}
