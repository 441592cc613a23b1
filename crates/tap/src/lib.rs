//! Forwards stdio and HTTP traffic unchanged, and records a copy.
//!
//! [`Tap`] makes this process stand in for a stdio server. A [`Proxy`] stands in front of an HTTP server, on a thread
//! of its own, and a [`Server`] is one that didcall started in order to record its log. All of them record before
//! they forward, keep back-pressure, and add no timeouts or retries. A [`Run`] holds the taps of one run of a host.

pub mod child;
mod name;
mod proxy;
mod pump;
mod run;
mod server;
mod stdio;

pub use child::header;
pub use name::name_of_command;
pub use proxy::{
    BadUrl, Connector, Copies, Endpoint, Guess, Proxy, Refusal, Serving, Stream, Upstream, check_origin, usual_address,
};
pub use run::{Foreground, Membership, Proxies, Route, Run};
pub use server::Server;
pub use stdio::Tap;
