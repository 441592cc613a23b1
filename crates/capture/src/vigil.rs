//! What a long-lived [`Feed`](crate::Feed) keeps an eye on, apart from live captures.

use std::collections::BTreeSet;

use crate::{CaptureFile, CaptureId};

#[derive(Default)]
pub(crate) struct Vigil {
    /// Every capture that the feed has opened.
    pub taken: Vec<CaptureFile>,
    /// The imported captures and their lengths, as last seen.
    imports: BTreeSet<(CaptureFile, u64)>,
    /// Captures that ended without `Closed`. Their taps were killed, or cannot write and may yet go on.
    pub stopped: Vec<Stop>,
    /// Whether one of those did go on.
    resumed: bool,
}

/// How far a capture had been read when it seemed to end.
pub(crate) struct Stop {
    pub file: CaptureFile,
    pub id: CaptureId,
    pub last_number: u64,
    pub length: u64,
}

impl Vigil {
    pub fn over(all: &[CaptureFile]) -> Self {
        Self { imports: measured(all.iter().filter(|file| file.import.is_some()).cloned()), ..Self::default() }
    }

    /// Takes out the stopped captures that have grown since.
    pub fn grown(&mut self) -> Vec<Stop> {
        let grown: Vec<_> = self.stopped.extract_if(.., |stop| length(&stop.file) > stop.length).collect();
        self.resumed |= !grown.is_empty();
        grown
    }

    /// The captures to read from their start, if what has been given of them no longer holds.
    pub fn review(&mut self, imports: Option<Vec<CaptureFile>>) -> Option<Vec<CaptureFile>> {
        let changed = imports.map(|files| measured(files.into_iter())).filter(|imports| *imports != self.imports);
        if !std::mem::take(&mut self.resumed) && changed.is_none() {
            return None;
        }
        let mut captures = std::mem::take(&mut self.taken);
        if let Some(imports) = changed {
            captures.extend(imports.difference(&self.imports).map(|(file, _)| file.clone()));
            self.imports = imports;
        }
        captures.retain(|file| file.path.exists());
        captures.sort();
        captures.dedup();
        self.stopped.clear();
        Some(captures)
    }
}

pub(crate) fn length(file: &CaptureFile) -> u64 {
    file.path.metadata().map_or(0, |about| about.len())
}

fn measured(files: impl Iterator<Item = CaptureFile>) -> BTreeSet<(CaptureFile, u64)> {
    files.map(|file| (length(&file), file)).map(|(length, file)| (file, length)).collect()
}
