//! Turns traffic that was recorded without didcall into captures.
//!
//! Each format says only what its file says. What a file leaves out is marked as omitted, so that it is judged as
//! unobserved and never as a fault.

mod har;
mod logs;
mod rpc;

use std::io::{self, BufReader, Read};
use std::path::Path;

use didcall_capture::{
    BUNDLE_SIGNATURE, BundleError, CaptureId, Change, Draft, Header, Intake, OpenError, SIGNATURE, Source, Store,
};
use didcall_i18n::{Catalog, Text, catalog};
use encoding_rs_io::DecodeReaderBytesBuilder;
use jiff::Timestamp;

static WORDS: Catalog = catalog!("import");

/// How much of a file's start may be needed to tell its format.
const OPENING_BYTES: u64 = 1 << 20;
const READ_BYTES: usize = 256 << 10;
const NAMES_SHOWN: usize = 8;

/// A file to import.
pub struct Input<'a, R> {
    pub path: &'a Path,
    pub bytes: R,
    /// Stands in for times that the file does not give.
    pub modified: Timestamp,
}

/// What came of a file.
pub struct Imported {
    pub format: Text,
    /// Oldest first, each with its name.
    pub captures: Vec<(CaptureId, String)>,
    pub change: Change,
    /// What the user should know about the file.
    pub remarks: Vec<Text>,
}

impl Imported {
    /// One sentence on what was taken from `file`.
    pub fn summary(&self, file: &str) -> Text {
        let mut names: Vec<_> = self.captures.iter().map(|(_, name)| name.as_str()).collect();
        names.sort_unstable();
        names.dedup();
        if names.len() > NAMES_SHOWN {
            names.splice(NAMES_SHOWN.., ["…"]);
        }
        let words = WORDS.text(match self.change {
            Change::New => "imported",
            Change::Grown => "grown",
            Change::None => "known",
        });
        words.with("file", file).with("format", self.format.clone()).with("names", names.join(", "))
    }
}

/// What a format's reader found.
struct Found {
    format: &'static str,
    drafts: Vec<Draft>,
    remarks: Vec<Text>,
}

enum Failure {
    Read(io::Error),
    Store(io::Error),
    Content(Text),
}

/// Files that are imported with the same `now` count as one import for a plain `why`.
pub fn import(store: &Store, input: Input<'_, impl Read>, now: Timestamp) -> Result<Imported, Text> {
    let file = input.path.to_string_lossy().into_owned();
    take_in(store, input, now).map_err(|failure| match failure {
        Failure::Read(error) => unreadable(Path::new(&file), &error),
        Failure::Store(error) => match error.downcast() {
            Ok(OpenError::Newer { version, .. }) => WORDS.text("newer").with("file", file).with("version", version),
            other => {
                let error = other.map_or_else(|error| error.to_string(), |error| error.to_string());
                WORDS.text("unwritable").with("store", store.root().to_string_lossy()).with("error", error)
            }
        },
        Failure::Content(problem) => problem.with("file", file),
    })
}

pub fn unreadable(path: &Path, error: &io::Error) -> Text {
    let key = if error.kind() == io::ErrorKind::IsADirectory { "folder" } else { "unreadable" };
    WORDS.text(key).with("file", path.to_string_lossy()).with("error", error.to_string())
}

fn take_in(store: &Store, mut input: Input<'_, impl Read>, now: Timestamp) -> Result<Imported, Failure> {
    let opening = opening_of(&mut input.bytes)?;
    let mut intake = Intake::new(store, now).map_err(Failure::Store)?;
    let mut bytes = opening.chain(input.bytes);
    if opening.starts_with(SIGNATURE.as_bytes()) {
        let copied = intake.copy(&mut bytes).map_err(Failure::Store)?;
        let (header, change) = copied.ok_or_else(|| Failure::Content(WORDS.text("headless")))?;
        let captures = vec![(header.id, header.name.clone())];
        return Ok(Imported { format: WORDS.text("format-capture"), captures, change, remarks: Vec::new() });
    }

    if opening.starts_with(BUNDLE_SIGNATURE.as_bytes()) {
        let copied = intake.copy_bundle(bytes).map_err(|error| match error {
            BundleError::Newer(version) => Failure::Content(WORDS.text("newer").with("version", version)),
            BundleError::Damaged => Failure::Content(WORDS.text("bundle-damaged")),
            BundleError::Io(error) => Failure::Store(error),
        })?;
        let change = copied.iter().map(|(_, change)| *change).max().unwrap_or(Change::None);
        let captures = copied.iter().map(|(header, _)| (header.id, header.name.clone())).collect();
        return Ok(Imported { format: WORDS.text("format-bundle"), captures, change, remarks: Vec::new() });
    }

    let mut text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    let opening = opening_of(&mut text)?;
    let text = BufReader::with_capacity(READ_BYTES, opening.chain(text));
    let opening = String::from_utf8_lossy(&opening);
    let Found { format, mut drafts, remarks } = if har::opens(&opening) {
        har::read(text, &mut intake)?
    } else {
        logs::read(text, &opening, input.path, input.modified, &mut intake)?
    };

    drafts.sort_by_key(|draft| draft.batches.first().copied());
    let import = drafts[0].header.id;
    let mut imported = Imported { format: WORDS.text(format), captures: Vec::new(), change: Change::None, remarks };
    let mut all_new = true;
    for draft in drafts {
        let name = draft.header.name.clone();
        let (id, change) = intake.shelve(import, draft).map_err(Failure::Store)?;
        imported.captures.push((id, name));
        all_new &= change == Change::New;
        imported.change = if all_new { Change::New } else { imported.change.max(change).min(Change::Grown) };
    }
    Ok(imported)
}

fn opening_of(bytes: &mut impl Read) -> Result<Vec<u8>, Failure> {
    let mut opening = Vec::new();
    bytes.take(OPENING_BYTES).read_to_end(&mut opening).map_err(Failure::Read)?;
    Ok(opening)
}

/// `identity` must be the same in any copy of the file, however much that has grown.
fn header(name: &str, identity: &str) -> Header {
    let id = CaptureId(xxhash_rust::xxh3::xxh3_64(identity.as_bytes()));
    Header { id, pid: 0, ..Header::new(name, Source::Import) }
}

/// Nanoseconds since 1970, for a time that a capture can hold with room to spare. One without a zone is local.
fn nanoseconds(text: &str) -> Option<i64> {
    let local = || text.parse::<jiff::civil::DateTime>().ok()?.to_zoned_datetime(jiff::tz::TimeZone::system()).ok();
    let at = text.parse::<Timestamp>().ok().or_else(|| Some(local()?.timestamp()))?;
    i64::try_from(at.as_nanosecond()).ok().filter(|at| PLAUSIBLE.contains(at))
}

/// From 1970 to 2200.
const PLAUSIBLE: std::ops::Range<i64> = 0..7_258_118_400_000_000_000;

/// A regular expression that is compiled when it is first used.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($source).expect("the tests compile each pattern"));
        &*PATTERN
    }};
}
use pattern;

#[test]
fn both_languages_say_the_same() {
    assert_eq!(WORDS.flaws(), [""; 0]);
}
