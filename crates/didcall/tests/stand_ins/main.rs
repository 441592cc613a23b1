//! `didcall mock`, `didcall replay` and the page's forms, through the real binary, against the demo's server.

mod mock;
mod page;
mod replay;
mod support;
