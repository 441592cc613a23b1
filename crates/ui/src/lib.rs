//! Shows verdicts as web pages: live from a [`Server`], or as [`one_file`].
//!
//! Both draw the same `views` with a `Pen`, which knows the language, what may be shown and how to link. Every view
//! is a template that escapes what it is given, and only a model's Markdown becomes HTML in another way.

mod actions;
mod board;
mod chat;
mod code;
mod file;
mod html;
mod live;
mod pen;
mod place;
mod views;

use didcall_i18n::{Catalog, catalog};

pub use file::one_file;
pub use live::{Server, Settings};

static WORDS: Catalog = catalog!("ui");

const STYLE: &str = concat!(
    include_str!("../assets/base.css"),
    include_str!("../assets/parts.css"),
    include_str!("../assets/views.css"),
    include_str!("../assets/actions.css"),
    include_str!("../assets/chat.css"),
);

#[test]
fn both_languages_say_the_same() {
    assert_eq!(WORDS.flaws(), [""; 0]);
}
