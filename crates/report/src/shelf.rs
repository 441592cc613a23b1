//! Tells from file times which captures can hold anything recent, so that the others are never opened.

use std::collections::HashSet;
use std::io;
use std::path::Path;

use didcall_capture::{CaptureFile, CaptureId, Feed, Store};
use jiff::Timestamp;

pub(crate) struct Shelf<'s> {
    store: &'s Store,
    /// The captures whose taps have ended, by when they were last written.
    ended: Vec<(Timestamp, CaptureFile)>,
    live: Vec<CaptureFile>,
    with_imports: bool,
}

impl<'s> Shelf<'s> {
    pub fn of(store: &'s Store, with_imports: bool) -> io::Result<Self> {
        let recording = store.live()?;
        let (live, ended): (Vec<_>, Vec<_>) = store
            .captures()?
            .into_iter()
            .filter(|file| with_imports || file.import.is_none())
            .partition(|file| file.id.is_some_and(|id| recording.contains(&id)));
        let mut ended: Vec<_> = ended.into_iter().map(|file| (file.last_written(), file)).collect();
        ended.sort_by_key(|(written, _)| *written);
        Ok(Self { store, ended, live, with_imports })
    }

    /// When an ended capture was last written.
    pub fn newest(&self) -> Timestamp {
        self.last_of(self.ended.len()).unwrap_or(Timestamp::MIN)
    }

    /// How many captures were over before this moment.
    pub fn over_before(&self, moment: Timestamp) -> usize {
        self.ended.partition_point(|(written, _)| *written < moment)
    }

    /// When the `count` oldest captures were over.
    pub fn last_of(&self, count: usize) -> Option<Timestamp> {
        self.ended[..count].last().map(|(written, _)| *written)
    }

    /// How many captures to leave out so as to read several times as many as with `skipped`.
    pub fn widened(&self, skipped: usize) -> usize {
        skipped.saturating_sub(3 * (self.ended.len() - skipped) + 1)
    }

    /// Of the `skipped` oldest captures, the newest `most` that have the same name as this one.
    pub fn predecessors(&self, id: CaptureId, skipped: usize, most: usize) -> impl Iterator<Item = &Path> {
        let mut all = self.live.iter().chain(self.ended.iter().rev().map(|(_, file)| file));
        let name = all.find(|file| file.id == Some(id)).map(|file| &file.name);
        let older = self.ended[..skipped].iter().rev().map(|(_, file)| file);
        older.filter(move |file| Some(&file.name) == name).take(most).map(|file| file.path.as_path())
    }

    /// All captures but the `skipped` oldest, and those of them that are `wanted`.
    pub fn feed(&self, skipped: usize, wanted: &[&Path]) -> io::Result<Feed> {
        let mut left_out: HashSet<_> = self.ended[..skipped].iter().map(|(_, file)| file.path.as_os_str()).collect();
        for path in wanted {
            left_out.remove(path.as_os_str());
        }
        Feed::new(self.store, |file| {
            (self.with_imports || file.import.is_none()) && !left_out.contains(file.path.as_os_str())
        })
    }
}
