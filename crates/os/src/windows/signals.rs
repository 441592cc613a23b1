//! Catching Ctrl-C and Ctrl-Break.

use std::io;
use std::sync::OnceLock;

use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};

use super::check;
use crate::Signal;

/// The C runtime's numbers for the two.
const SIGINT: i32 = 2;
const SIGBREAK: i32 = 21;

static CAUGHT: OnceLock<Box<dyn Fn(Signal) + Send + Sync>> = OnceLock::new();

pub fn catch(caught: impl Fn(Signal) + Send + Sync + 'static) -> io::Result<()> {
    CAUGHT.set(Box::new(caught)).map_err(|_| io::ErrorKind::AlreadyExists)?;
    // SAFETY: `handle` has the signature that the call asks for, and lives as long as the process.
    check(unsafe { SetConsoleCtrlHandler(Some(handle), 1) })
}

pub fn die_of(_: Signal) {
    std::process::exit(STATUS_CONTROL_C_EXIT)
}

extern "system" fn handle(event: u32) -> i32 {
    let number = match event {
        CTRL_C_EVENT => SIGINT,
        CTRL_BREAK_EVENT => SIGBREAK,
        _ => return 0,
    };
    CAUGHT.get().map(|caught| caught(Signal { number, from_terminal: true })).is_some().into()
}
