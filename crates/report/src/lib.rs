//! Shows verdicts in a terminal and as JSON.
//!
//! A [`Reading`] turns a store into a ledger, and a [`Report`] is the part of its verdict that a [`Question`] asks for.
//! Nothing here decides what is a fault.

pub mod inert;
mod json;
mod reading;
mod report;

pub use reading::Reading;
pub use report::{Question, Report};
