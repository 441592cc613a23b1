//! `didcall tap` and `didcall proxy` as hosts and servers meet them.
//!
//! A test of transparency runs twice, without the tap and with it, under the same assertions.

#![cfg(unix)]

mod credentials;
mod hang_ups;
mod http;
mod proxy_command;
mod routes;
mod stdio;
mod support;
mod wire;
