//! Reads one capture, whole, torn, damaged or still growing.

use std::fs::File;
use std::io::{self, Read as _, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use crate::frame::{MARKER, PREFIX_BYTES, Prefix, SIGNATURE, VERSION};
use crate::{Loss, Record};

const READ_BYTES: u64 = 128 << 10;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("{path} has capture format {version}, which is newer than this release reads")]
    Newer { path: PathBuf, version: u32 },
    #[error("cannot read {path}: {source}")]
    Io { path: PathBuf, source: io::Error },
}

#[derive(Debug, PartialEq)]
pub enum Read<'a> {
    Record(Record<'a>),
    /// Bytes that had to be skipped to reach the next record, or the end.
    Lost(Loss),
}

pub struct Reader {
    file: File,
    buffer: Vec<u8>,
    /// The first unread byte of `buffer`.
    cursor: usize,
    /// Where `buffer` begins in the file.
    offset: u64,
    /// The record at `cursor`, once it has been checked.
    ahead: Option<Prefix>,
    skipped: u64,
    next_number: u64,
    /// Whether the file ends where it ends now. Until then, half a record is one that is being written.
    finished: bool,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self, OpenError> {
        let failed = |source| OpenError::Io { path: path.to_owned(), source };
        let file = File::open(path).map_err(failed)?;
        let mut reader = Self {
            file,
            buffer: Vec::new(),
            cursor: 0,
            offset: 0,
            ahead: None,
            skipped: 0,
            next_number: 0,
            finished: false,
        };
        reader.fill(PREFIX_BYTES).map_err(failed)?;
        match signature(&reader.buffer) {
            Some((version, _)) if version > VERSION => return Err(OpenError::Newer { path: path.to_owned(), version }),
            Some((_, length)) => reader.cursor = length,
            None => {}
        }
        Ok(reader)
    }

    /// Whether the file has given any bytes yet. A tap creates its file an instant before it first writes.
    pub(crate) fn is_blank(&self) -> bool {
        self.offset == 0 && self.buffer.is_empty()
    }

    /// Goes on from the first whole record past `offset`, found as after damage.
    pub(crate) fn jump_to(&mut self, offset: u64) -> io::Result<()> {
        self.offset = self.file.seek(SeekFrom::Start(offset))?;
        (self.buffer, self.cursor, self.ahead) = Default::default();
        Ok(())
    }

    /// Declares that the file has stopped growing, so that a torn last record is reported as lost.
    pub fn finish(&mut self) {
        self.finished = true;
    }

    /// The stamp of the next whole record, if there is one yet.
    pub fn peek(&mut self) -> io::Result<Option<Timestamp>> {
        while self.ahead.is_none() && self.fill(PREFIX_BYTES)? {
            let bytes = self.unread().first_chunk().expect("the buffer was filled");
            // Numbers only rise, which keeps out a capture that is quoted inside a damaged record.
            let Some(prefix) = Prefix::parse(bytes).filter(|prefix| prefix.number >= self.next_number) else {
                self.skip_to_marker();
                continue;
            };
            let end = PREFIX_BYTES + prefix.length as usize;
            let whole = self.fill(end)?;
            if whole && crc32fast::hash(&self.unread()[PREFIX_BYTES..end]) == prefix.payload_checksum {
                self.ahead = Some(prefix);
            } else if whole || self.finished {
                // Not past the payload: after a short write the next record begins inside it.
                self.skip_to_marker();
            } else {
                break;
            }
        }
        if self.ahead.is_none() && self.finished {
            self.skip(self.unread().len());
        }
        Ok(self.ahead.as_ref().map(Prefix::at))
    }

    /// The next record or loss. `None` from a file that is not finished means "nothing more for now".
    pub fn read(&mut self) -> io::Result<Option<Read<'_>>> {
        if self.peek()?.is_none() && !self.finished {
            return Ok(None);
        }
        if self.skipped > 0 {
            let bytes = std::mem::take(&mut self.skipped);
            return Ok(Some(Read::Lost(Loss::Damaged { offset: self.offset + self.cursor as u64 - bytes, bytes })));
        }
        Ok(self.ahead.take().map(|prefix| {
            let start = self.cursor + PREFIX_BYTES;
            self.cursor = start + prefix.length as usize;
            self.next_number = prefix.number.saturating_add(1);
            Read::Record(prefix.record(&self.buffer[start..self.cursor]))
        }))
    }

    fn unread(&self) -> &[u8] {
        &self.buffer[self.cursor..]
    }

    fn skip_to_marker(&mut self) {
        let rest = &self.unread()[1..];
        self.skip(1 + memchr::memchr(MARKER[0], rest).unwrap_or(rest.len()));
    }

    fn skip(&mut self, bytes: usize) {
        self.cursor += bytes;
        self.skipped += bytes as u64;
    }

    /// Tries to have `wanted` unread bytes at hand.
    fn fill(&mut self, wanted: usize) -> io::Result<bool> {
        let missing = wanted.saturating_sub(self.unread().len()) as u64;
        if missing > 0 {
            self.buffer.drain(..self.cursor);
            self.offset += std::mem::take(&mut self.cursor) as u64;
            self.buffer.reserve(missing.max(READ_BYTES) as usize);
            (&self.file).take(missing.max(READ_BYTES)).read_to_end(&mut self.buffer)?;
        }
        Ok(self.unread().len() >= wanted)
    }
}

/// The version that a file's first line gives, and that line's length.
fn signature(bytes: &[u8]) -> Option<(u32, usize)> {
    let end = memchr::memchr(b'\n', bytes)?;
    let version = str::from_utf8(&bytes[..end]).ok()?.strip_prefix(SIGNATURE)?.parse().ok()?;
    Some((version, end + 1))
}
