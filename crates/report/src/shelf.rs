//! Tells from file times which captures can hold anything recent, so that the others are never opened.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use didcall_capture::{CaptureFile, Feed, Store};
use jiff::Timestamp;

pub(crate) struct Shelf<'s> {
    store: &'s Store,
    /// The captures whose taps have ended, by when they were last written.
    ended: Vec<(Timestamp, PathBuf)>,
}

impl<'s> Shelf<'s> {
    pub fn of(store: &'s Store) -> io::Result<Self> {
        let live = store.live()?;
        let ended = store.captures()?.into_iter().filter(|file| file.id.is_none_or(|id| !live.contains(&id)));
        let mut ended: Vec<_> = ended.map(|file| (last_written(&file), file.path)).collect();
        ended.sort_by_key(|(written, _)| *written);
        Ok(Self { store, ended })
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

    /// All captures but the `skipped` oldest.
    pub fn feed(&self, skipped: usize) -> io::Result<Feed> {
        let left_out: HashSet<&Path> = self.ended[..skipped].iter().map(|(_, path)| path.as_path()).collect();
        Feed::new(self.store, |file| !left_out.contains(file.path.as_path()))
    }
}

fn last_written(file: &CaptureFile) -> Timestamp {
    let modified = file.path.metadata().and_then(|about| about.modified()).ok();
    modified.and_then(|time| time.try_into().ok()).unwrap_or_else(Timestamp::now).max(file.started)
}
