//! `didcall run` through the real binary. Shell scripts stand in for hosts; `e2e/test_run.py` has the real ones.

#![cfg(unix)]

mod gate;
mod hosts;
mod process;
mod programs;
mod stage;
#[allow(dead_code)]
#[path = "../taps/support.rs"]
mod support;
