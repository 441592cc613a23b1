//! Each API over a loopback server, with what was sent read back from the capture by the real decoder.

mod failures;
mod provider;
mod round_trips;
mod schemas;
mod streams;
