//! The crate's promises, through its public functions.

mod accuracy;
mod any_text;
mod details;
mod written_calls;
