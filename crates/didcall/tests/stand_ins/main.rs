//! `didcall mock`, `replay`, `mcp` and the page's forms, through the real binary, against the demo's server.

mod agent;
mod mock;
mod page;
mod replay;
mod support;
