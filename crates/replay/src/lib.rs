//! Sends a recorded call again from didcall's own client, and says which side is at fault.
//!
//! An [`Original`] is the call as it was recorded. A [`Request`] is what will be sent, and a [`Destination`] is where
//! to. The replay is recorded and judged like any traffic, and a [`Comparison`] sets the two verdicts side by side.

mod account;
mod comparison;
mod conclusion;
mod destination;
mod differences;
mod original;
mod placeholders;
mod request;
mod shell;
mod show;
mod sighting;

pub use account::Account;
pub use comparison::Comparison;
pub use destination::{Destination, Provenance};
pub use original::Original;
pub use request::{Edits, Request};
pub use shell::script;
pub use sighting::Sighting;

pub static WORDS: didcall_i18n::Catalog = didcall_i18n::catalog!("replay");

#[test]
fn both_languages_say_the_same() {
    assert_eq!(WORDS.flaws(), [""; 0]);
}
