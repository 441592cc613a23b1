//! The server's side of MCP, as much as the demo and the mock need.
//!
//! An [`Offer`] answers everything but a tool call, in all five revisions and with no I/O. [`http`] listens on
//! loopback. What a call returns, and how a server misbehaves, is the caller's business.

pub mod http;
mod offer;

pub use offer::{Call, Offer, Step, error, is_stateless, text_result};
