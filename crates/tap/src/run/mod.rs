//! Taps that last for one run of one host.

mod folder;
mod foreground;
mod oauth;
mod proxies;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use didcall_capture::Store;
use jiff::Timestamp;

use self::folder::Folder;
pub use self::folder::Membership;
pub use self::foreground::Foreground;
pub use self::proxies::{Proxies, Route};

/// How long the host's servers get to end after it. A server that stays longer is judged as still running.
const LAST_WORDS: Duration = Duration::from_secs(1);
const POLL_EVERY: Duration = Duration::from_millis(10);

/// Dropping it stops the run's proxies and deletes its files. The captures stay.
pub struct Run {
    pub id: String,
    pub started: Timestamp,
    pub proxies: Proxies,
    store: Store,
    folder: Folder,
    didcall: PathBuf,
}

impl Run {
    /// `proxies` is given the run's id.
    pub fn begin(store: &Store, proxies: impl FnOnce(&str) -> Proxies) -> io::Result<Self> {
        // Servers start in folders of their own.
        let store = Store::at(std::path::absolute(store.root())?);
        let id = Membership::new_id();
        let (folder, didcall) = (Folder::create(&store, &id)?, std::env::current_exe()?);
        Ok(Self { started: Timestamp::now(), proxies: proxies(&id), id, store, folder, didcall })
    }

    /// Only its owner can read it.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn write(&self, name: impl AsRef<Path>, content: &str) -> io::Result<PathBuf> {
        let path = self.folder().join(name);
        didcall_os::private::create_new(&path)?.write_all(content.as_bytes())?;
        Ok(path)
    }

    /// The start of the command that taps a server for this run, up to where `--` would come.
    pub fn tap(&self, server: &str) -> Vec<String> {
        let (didcall, store) = (self.didcall.to_string_lossy(), self.store.root().to_string_lossy());
        [&*didcall, "tap", "--store", &store, "--run", &self.id, &format!("--name={server}")].map(Into::into).into()
    }

    /// The `PATH` by which any tap that the host starts finds this run.
    pub fn search_path(&self) -> Option<OsString> {
        self.folder.search_path()
    }

    /// Ends the run once its taps have recorded how their servers ended.
    pub fn end(self) {
        let files = self.store.captures_begun_around(self.started).unwrap_or_default();
        let is_live = |id| self.store.is_live(id);
        let headers = files.iter().filter(|file| file.id.is_some_and(is_live)).filter_map(|file| file.header());
        let ours = headers.filter(|header| header.run.as_ref() == Some(&self.id) && header.pid != std::process::id());
        let deadline = Instant::now() + LAST_WORDS;
        for header in ours {
            while is_live(header.id) && Instant::now() < deadline {
                thread::sleep(POLL_EVERY);
            }
        }
    }
}
