//! Finding, reading and changing hosts' configs.

mod finding;
mod layouts;
mod obstacles;
mod reading;
mod remote;
mod round_trip;
mod saving;
mod support;
