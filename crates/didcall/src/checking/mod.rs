//! What `check` needs before and after it talks to the servers: which they are, and their saved tools.

pub mod baseline;
pub mod lineup;

use didcall_i18n::{Catalog, catalog};

pub static WORDS: Catalog = catalog!("check");

#[test]
fn both_languages_say_the_same() {
    assert_eq!(WORDS.flaws(), [""; 0]);
}
