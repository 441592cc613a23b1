//! A run's private folder, `runs/ID` in the store, and how a tap finds its way to it.
//!
//! MCP clients strip a server's environment down to a few variables. `PATH` is always among them, so a run adds one
//! entry to its end. Nothing is there to be found; the entry's own path names the store and the run.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, io};

use didcall_capture::{CaptureId, Store};

const RUNS: &str = "runs";
const MARKER: &str = "didcall-run";
const LOCK: &str = "lock";

pub struct Folder {
    path: PathBuf,
    lock: Option<File>,
}

impl Folder {
    pub fn create(store: &Store, id: &str) -> io::Result<Self> {
        let runs = store.root().join(RUNS);
        sweep(&runs);
        let path = runs.join(id);
        // The lock gets its name once it is held, so that no other run's sweep can take this folder for a leftover.
        let unnamed = path.join("starting");
        let lock = didcall_os::private::create_new(&unnamed)?;
        if lock.lock().is_ok() {
            fs::rename(unnamed, path.join(LOCK))?;
        }
        Ok(Self { path, lock: Some(lock) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn search_path(&self) -> Option<OsString> {
        env::join_paths(env::split_paths(&env::var_os("PATH")?).chain([self.path.join(MARKER)])).ok()
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // Windows deletes no folder with an open file in it.
        self.lock = None;
        let _ = fs::remove_dir_all(&self.path);
    }
}

/// Deletes the folders of runs that were killed.
fn sweep(runs: &Path) {
    for folder in fs::read_dir(runs).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if File::open(folder.join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()) {
            let _ = fs::remove_dir_all(folder);
        }
    }
}

/// The run that this process was started in.
pub struct Membership {
    pub store: PathBuf,
    pub run: String,
}

impl Membership {
    /// The innermost run on the `PATH` that is still going.
    pub fn inherited() -> Option<Self> {
        let path = env::var_os("PATH")?;
        let runs = env::split_paths(&path).filter(|entry| entry.ends_with(MARKER)).filter_map(|entry| {
            let folder = entry.parent().filter(|folder| folder.is_dir())?;
            Some(Self { store: folder.parent()?.parent()?.into(), run: folder.file_name()?.to_str()?.into() })
        });
        runs.last()
    }

    /// A new run's id. Inside another run it begins with that one's, so that the outer run counts its calls.
    pub fn new_id() -> String {
        let outer = Self::inherited().map(|outer| outer.run + "-");
        format!("{}{}", outer.unwrap_or_default(), CaptureId::random())
    }

    /// A host may have saved a tap's command with a session, and so name a run that is long over.
    pub fn named(store: &Store, run: String) -> Option<Self> {
        store.root().join(RUNS).join(&run).is_dir().then(|| Self { store: store.root().into(), run })
    }
}
