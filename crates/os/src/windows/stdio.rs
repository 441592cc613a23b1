//! This process's standard streams, unbuffered and closable.

use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle};

use windows_sys::Win32::Foundation::CloseHandle;
use windows_sys::Win32::System::Console::{
    FlushConsoleInputBuffer, STD_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};

use super::check;

pub type Stream = File;

pub fn take() -> io::Result<(Stream, Stream)> {
    Ok((take_one(io::stdin(), STD_INPUT_HANDLE)?, take_one(io::stdout(), STD_OUTPUT_HANDLE)?))
}

pub fn stderr() -> io::Result<Stream> {
    Ok(io::stderr().as_handle().try_clone_to_owned()?.into())
}

pub fn discard_typed() {
    // SAFETY: it fails on a handle that is no console.
    unsafe { FlushConsoleInputBuffer(io::stdin().as_raw_handle()) };
}

/// Unlike the original handle, the copy is not inherited, so no child can hold the host's pipe open.
fn take_one(stream: impl AsHandle, slot: STD_HANDLE) -> io::Result<Stream> {
    let copy = stream.as_handle().try_clone_to_owned()?;
    let original = stream.as_handle().as_raw_handle();
    // SAFETY: std looks the handle up anew for each use, and takes null for a stream that is not there.
    unsafe {
        check(SetStdHandle(slot, std::ptr::null_mut()))?;
        CloseHandle(original);
    }
    Ok(copy.into())
}
