//! Child processes, signals and file permissions on each platform.
//!
//! Nothing here compiles C, so that the Windows and macOS code can be type-checked from Linux.

pub mod private;
