//! A temporary store that outlasts the demo, so that its calls can be looked at, and goes when the next one starts.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use didcall_capture::Store;

const PREFIX: &str = "didcall-demo-";
/// Tells a demo's folder from one with a similar name. The demo holds a lock on it while it plays.
const MARKER: &str = "demo.lock";

pub struct Scratch {
    pub store: Store,
    _playing: File,
}

impl Scratch {
    /// Each run gets a new name, since other users can take a fixed one in a shared temporary folder.
    pub fn replacing_earlier_ones() -> io::Result<Self> {
        let parent = std::env::temp_dir();
        for entry in fs::read_dir(&parent).into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(PREFIX) && is_left_over(&entry.path()) {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
        let root = tempfile::Builder::new().prefix(PREFIX).rand_bytes(4).tempdir_in(parent)?.keep();
        let mut marker = File::create_new(root.join(MARKER))?;
        let _ = marker.lock();
        marker.write_all(b"The next `didcall demo` removes this folder.\n")?;
        Ok(Self { store: Store::at(root), _playing: marker })
    }
}

/// An empty marker belongs to a demo that is about to lock it.
fn is_left_over(folder: &Path) -> bool {
    let marker = folder.join(MARKER);
    fs::metadata(&marker).is_ok_and(|marker| marker.is_file() && marker.len() > 0)
        && File::open(marker).is_ok_and(|marker| marker.try_lock_shared().is_ok())
}
