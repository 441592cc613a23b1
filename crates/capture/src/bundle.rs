//! Several captures in one file, for someone else to open.

use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::sync::Arc;

use crate::frame::{self, MAX_PAYLOAD_BYTES, Prefix, SIGNATURE, VERSION};
use crate::{CaptureId, Change, Header, Intake, Record};

/// A bundle opens with this, the version and a newline.
pub const BUNDLE_SIGNATURE: &str = "didcall bundle ";
pub const MOST_BUNDLED: usize = 10_000;
const LONGEST_LINE_BYTES: u64 = 1 << 20;

#[derive(Debug)]
pub enum BundleError {
    Newer(u32),
    /// Cut short, changed on the way, or past a limit.
    Damaged,
    Io(io::Error),
}

impl From<io::Error> for BundleError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// One capture as a file's bytes. Its records keep their numbers, except after one that is too long and is split.
pub fn capture_bytes<'a>(records: impl IntoIterator<Item = Record<'a>>) -> Vec<u8> {
    let (mut bytes, mut next_number) = (format!("{SIGNATURE}{VERSION}\n").into_bytes(), 0);
    for Record { number, at, exchange, entry } in records {
        let (kind, payload) = frame::encode(&entry);
        let nanoseconds = at.as_nanosecond().try_into().unwrap_or_default();
        next_number = number.max(next_number);
        for piece in payload.chunks(MAX_PAYLOAD_BYTES) {
            bytes.extend(Prefix::of(piece, kind, exchange, next_number, nanoseconds).to_bytes());
            bytes.extend(piece);
            next_number = next_number.saturating_add(1);
        }
    }
    bytes
}

pub fn bundle(captures: &[Vec<u8>]) -> Vec<u8> {
    let sizes: Vec<_> = captures.iter().map(|capture| capture.len().to_string()).collect();
    let mut bytes = format!("{BUNDLE_SIGNATURE}{VERSION}\n{}\n", sizes.join(" ")).into_bytes();
    captures.iter().for_each(|capture| bytes.extend(capture));
    bytes
}

impl Intake {
    /// Takes in a bundle's captures as one import. Nothing is taken from one that is cut short.
    pub fn copy_bundle(&mut self, bytes: impl Read) -> Result<Vec<(Arc<Header>, Change)>, BundleError> {
        let mut bytes = BufReader::new(bytes);
        let version = numbers(&mut bytes, BUNDLE_SIGNATURE)?.pop().ok_or(BundleError::Damaged)?;
        if version > VERSION.into() {
            return Err(BundleError::Newer(version.try_into().unwrap_or(u32::MAX)));
        }
        let sizes = numbers(&mut bytes, "")?;
        let total = sizes.iter().try_fold(0_u64, |total, size| total.checked_add(*size));
        let total = total.filter(|_| (1..=MOST_BUNDLED).contains(&sizes.len())).ok_or(BundleError::Damaged)?;

        let (mut whole, mut checksum) = (self.scratch_file()?, crc32fast::Hasher::new());
        let mut rest = bytes.take(total);
        while let chunk @ [_, ..] = rest.fill_buf()? {
            checksum.update(chunk);
            whole.write_all(chunk)?;
            let taken = chunk.len();
            rest.consume(taken);
        }
        if rest.limit() > 0 {
            return Err(BundleError::Damaged);
        }
        whole.rewind()?;
        let import = CaptureId(total << 32 | u64::from(checksum.finalize()));
        let copy = |size| self.copy_into(import, &mut (&whole).take(size))?.ok_or(BundleError::Damaged);
        sizes.into_iter().map(copy).collect()
    }
}

/// The numbers on the next line, after its `opening`.
fn numbers(bytes: &mut impl BufRead, opening: &str) -> Result<Vec<u64>, BundleError> {
    let mut line = Vec::new();
    bytes.take(LONGEST_LINE_BYTES).read_until(b'\n', &mut line)?;
    let words = str::from_utf8(&line).ok().and_then(|line| line.strip_prefix(opening)?.strip_suffix('\n'));
    words.and_then(|words| words.split(' ').map(|word| word.parse().ok()).collect()).ok_or(BundleError::Damaged)
}
