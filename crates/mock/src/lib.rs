//! Stands in for a recorded server, and fails on request.
//!
//! A [`Recording`] is what the taps saw of one server. A [`Mock`] answers from it on stdio or over HTTP, and commits
//! a [`Fault`] if it is given one. It records nothing itself: the command puts a real tap or proxy in front of it.

mod http;
mod mock;
mod recording;
mod stdio;

pub use http::{Framing, serve_http};
pub use mock::{Fault, Mock};
pub use recording::Recording;
pub use stdio::serve_stdio;

static WORDS: didcall_i18n::Catalog = didcall_i18n::catalog!("mock");

#[test]
fn both_languages_say_the_same() {
    assert_eq!(WORDS.flaws(), [""; 0]);
}
