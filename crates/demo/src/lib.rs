//! A small host, model and two servers that stage faults.
//!
//! A [`Scene`] is one request from a user, with at most one bug switched on. A [`Stage`] plays it: the actors talk
//! over real sockets and pipes, through real taps. The [`Narrator`] sets what the user saw beside what the rules
//! made of the captures. Nothing here knows a verdict beforehand.

mod host;
mod model;
mod narrator;
mod scene;
mod scratch;
mod servers;
mod stage;

pub use narrator::Narrator;
pub use scene::{SCENES, Scene};
pub use scratch::Scratch;
pub use servers::messenger::serve_stdio;
pub use stage::Stage;

static WORDS: didcall_i18n::Catalog = didcall_i18n::catalog!("demo");

/// The actors' errors are only ever shown, to the model or to the user.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[test]
fn both_languages_say_the_same() {
    assert_eq!(WORDS.flaws(), [""; 0]);
}
