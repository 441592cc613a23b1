//! `didcall mock` and `didcall replay`, through the real binary, with the demo's server as the recorded one.

mod mock;
mod replay;
mod support;
