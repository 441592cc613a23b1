//! Linux, macOS and their relatives.

pub mod process;
pub mod signals;
pub mod stdio;
