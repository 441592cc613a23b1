//! Where captures are kept, and which of them are being written.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use crate::{CaptureId, Entry, Header, Read, Reader, Record};

const EXTENSION: &str = "didcall";
const IMPORTS: &str = "imports";
const DAY: &str = "%Y-%m-%d";
const NAME_CHARS: usize = 40;

/// A folder of captures: `captures/DAY/TIME-ID-NAME.didcall`, the same under `imports/IMPORT`, and `live/ID` for
/// each running tap.
#[derive(Clone, Debug)]
pub struct Store {
    root: PathBuf,
}

/// A capture in a store, as far as its path tells.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CaptureFile {
    /// To the second. A file that was renamed counts as having been there all along.
    pub started: Timestamp,
    pub path: PathBuf,
    pub id: Option<CaptureId>,
    pub name: String,
    pub import: Option<CaptureId>,
}

impl Store {
    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    /// `~/.didcall`. Hosts strip their children's environment, so nothing but the home folder may decide this.
    pub fn in_home() -> Option<Self> {
        std::env::home_dir().map(|home| Self::at(home.join(".didcall")))
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Every capture, oldest first.
    pub fn captures(&self) -> io::Result<Vec<CaptureFile>> {
        let mut captures = self.captures_begun_around(Timestamp::UNIX_EPOCH)?;
        captures.extend(self.imports()?);
        captures.sort();
        Ok(captures)
    }

    /// The captures that were imported.
    pub fn imports(&self) -> io::Result<Vec<CaptureFile>> {
        let folders = list(&self.root.join(IMPORTS))?.into_iter().filter(|folder| folder.is_dir());
        let imports: io::Result<Vec<_>> = folders.map(|folder| captures_in(&folder, Timestamp::UNIX_EPOCH)).collect();
        Ok(imports?.concat())
    }

    /// What taps began on the day of `moment` and all later days, oldest first.
    pub fn captures_begun_around(&self, moment: Timestamp) -> io::Result<Vec<CaptureFile>> {
        captures_in(&self.root.join("captures"), moment)
    }

    /// Whether a tap is recording this capture right now.
    pub fn is_live(&self, id: CaptureId) -> bool {
        File::open(self.lock_path(id)).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// The captures that taps are recording right now.
    pub fn live(&self) -> io::Result<Vec<CaptureId>> {
        let locks = list(&self.root.join("live"))?;
        let ids = locks.iter().filter_map(|path| path.file_name()?.to_str()?.parse().ok());
        Ok(ids.filter(|&id| self.is_live(id)).collect())
    }

    pub(crate) fn path_for(&self, header: &Header, started: Timestamp, import: Option<CaptureId>) -> PathBuf {
        let harmless = |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
        let name: String = header.name.chars().take(NAME_CHARS).map(harmless).collect();
        let file = format!("{}-{}-{name}.{EXTENSION}", started.strftime("%H%M%S"), header.id);
        let folder = import.map_or("captures".into(), |import| Path::new(IMPORTS).join(import.to_string()));
        self.root.join(folder).join(started.strftime(DAY).to_string()).join(file)
    }

    pub(crate) fn lock(&self, id: CaptureId) -> io::Result<LiveLock> {
        let path = self.lock_path(id);
        let lock = LiveLock { file: didcall_os::private::create_new(&path)?, path };
        lock.reclaim();
        Ok(lock)
    }

    /// A file of its own, because on Windows a lock on the capture would shut its readers out.
    pub(crate) fn lock_path(&self, id: CaptureId) -> PathBuf {
        self.root.join("live").join(id.to_string())
    }
}

impl CaptureFile {
    pub fn at(path: PathBuf) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let parse = || {
            let [time, id, name] = stem.splitn(3, '-').collect::<Vec<_>>().try_into().ok()?;
            let day = path.parent()?.file_name()?.to_str()?;
            let started = DateTime::strptime(format!("{DAY} %H%M%S"), format!("{day} {time}")).ok()?;
            Some((Offset::UTC.to_timestamp(started).ok()?, id.parse().ok(), name.to_owned()))
        };
        let (started, id, name) = parse().unwrap_or((Timestamp::UNIX_EPOCH, None, stem));
        let import = path.ancestors().nth(2).filter(|folder| folder.parent().is_some_and(|it| it.ends_with(IMPORTS)));
        let import = import.and_then(|folder| folder.file_name()?.to_str()?.parse().ok());
        Self { started, path, id, name, import }
    }

    /// When its last record was written, or when it was last imported.
    pub fn last_written(&self) -> Timestamp {
        let written = last_written(&self.path);
        if self.import.is_some() { written } else { written.max(self.started) }
    }

    pub fn bytes(&self) -> u64 {
        self.path.metadata().map_or(0, |metadata| metadata.len())
    }

    /// The stamp of the first whole record that begins past this many bytes.
    pub fn stamp_after(&self, offset: u64) -> Option<Timestamp> {
        let mut reader = Reader::open(&self.path).ok()?;
        reader.jump_to(offset).ok()?;
        reader.peek().ok()?
    }

    /// Reads the first record, if that is whole.
    pub fn header(&self) -> Option<Header> {
        match Reader::open(&self.path).ok()?.read().ok()?? {
            Read::Record(Record { entry: Entry::Opened(header), .. }) => Some((*header).clone()),
            _ => None,
        }
    }
}

/// Shows readers that a tap is alive. The system lets go of it however the tap ends.
pub(crate) struct LiveLock {
    file: File,
    path: PathBuf,
}

// Where a file system has no locks the capture reads as ended, which can hide a fault but never invent one.
impl LiveLock {
    pub fn reclaim(&self) {
        let _ = self.file.unlock();
        let _ = self.file.lock();
    }

    /// Makes the file again after it was deleted. It is left released.
    pub fn restore(&mut self) -> io::Result<()> {
        self.file = didcall_os::private::create_new(&self.path)?;
        self.release();
        Ok(())
    }

    /// A shared lock does not read as live, yet keeps the capture from being pruned.
    pub fn release(&self) {
        let _ = self.file.unlock();
        let _ = self.file.lock_shared();
    }
}

impl Drop for LiveLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

fn captures_in(folder: &Path, moment: Timestamp) -> io::Result<Vec<CaptureFile>> {
    let first_day = moment.strftime(DAY).to_string();
    let mut files = Vec::new();
    for entry in list(folder)? {
        if !entry.is_dir() {
            files.push(entry);
        } else if entry.file_name() >= Some(first_day.as_ref()) {
            files.extend(list(&entry)?);
        }
    }
    files.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
    let mut captures: Vec<_> = files.into_iter().map(CaptureFile::at).collect();
    captures.sort();
    Ok(captures)
}

/// A file whose time cannot be read counts as new.
pub(crate) fn last_written(path: &Path) -> Timestamp {
    let modified = path.metadata().and_then(|about| about.modified()).ok();
    modified.and_then(|time| time.try_into().ok()).unwrap_or_else(Timestamp::now)
}

pub(crate) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    match fs::read_dir(folder) {
        Ok(entries) => entries.map(|entry| Ok(entry?.path())).collect(),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}
