//! Turns verdicts into OpenTelemetry spans, and delivers them over OTLP/HTTP.
//!
//! An [`Exporter`] writes a report's spans to a file or sends them to a [`Collector`] once. A [`Follower`] keeps
//! sending them as their verdicts settle. Ids follow from the captures, so a span that is sent twice is one span.

mod collector;
mod cursor;
mod delivery;
mod encoding;
mod environment;
mod exporter;
mod follower;
mod ids;
mod outline;
mod span;
mod spans;

use didcall_i18n::{Catalog, catalog};

pub use collector::Collector;
pub use environment::Environment;
pub use exporter::Exporter;
pub use follower::Follower;

static WORDS: Catalog = catalog!("otlp");

#[test]
fn both_languages_say_the_same() {
    assert_eq!(WORDS.flaws(), [""; 0]);
}
