//! One capture: written, read, cut, damaged and growing.

use std::fs::{self, File};
use std::io::Write;
use std::ops::Range;

use didcall_capture::{
    CaptureId, Channel, Ending, Entry, Exit, Header, Loss, Mark, OpenError, Read, Reader, Recorder, Scrubber, Source,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::{Scratch, read_all, seeded};

/// Never change this file: users keep captures like it.
const VERSION_1: &[u8] = include_bytes!("version-1.didcall");
const SIGNATURE_BYTES: usize = "didcall capture 1\n".len();
const PREFIX_BYTES: usize = 36;

fn frozen_header() -> Header {
    Header {
        id: CaptureId(0xdead_beef),
        name: "笔记".into(),
        source: Source::Proxy,
        command: vec!["python".into(), "notes.py".into()],
        upstream: Some("http://localhost:8000/mcp".into()),
        listen: Some("127.0.0.1:20001".into()),
        directory: Some("/srv".into()),
        run: Some("r1".into()),
        pid: 42,
        parent_pid: Some(41),
        didcall: "0.1.0".into(),
        ..Header::new("", Source::Proxy)
    }
}

/// One of everything, each with its exchange.
fn frozen_entries() -> Vec<(u32, Entry<'static>)> {
    let scrubber = Scrubber::default();
    let mark = |exchange, mark| (exchange, Entry::Mark(mark));
    vec![
        (0, Entry::Opened(frozen_header().into())),
        (1, Entry::Request(scrubber.request("POST", "/mcp", [("Content-Type", &b"application/json"[..])]))),
        (1, Entry::Data(Channel::ToServer, br#"{"id":1}"#)),
        mark(1, Mark::RequestEnded),
        (1, Entry::Response(scrubber.response(200, [("Content-Length", &b"3"[..])]))),
        (1, Entry::Data(Channel::ToHost, b"\xff\x00\xf5")),
        mark(1, Mark::Ended(Ending::Complete)),
        (0, Entry::Data(Channel::Log, b"ready\n")),
        mark(2, Mark::Withheld),
        mark(2, Mark::Ended(Ending::Abandoned)),
        mark(3, Mark::Ended(Ending::Cut { error: "reset".into() })),
        mark(4, Mark::Ended(Ending::Unreachable { error: "refused".into() })),
        mark(0, Mark::SpawnFailed { error: "gone".into(), not_found: true, path: Some("/bin".into()) }),
        mark(0, Mark::InputClosed),
        mark(0, Mark::OutputClosed),
        mark(0, Mark::Signalled { signal: 15 }),
        mark(0, Mark::Exited(Exit::Code(3))),
        mark(0, Mark::Exited(Exit::Signal(9))),
        mark(0, Mark::Lost(Loss::Unwritten { records: 2, error: "full".into() })),
        mark(0, Mark::Lost(Loss::ClockSetBack { seconds: 60 })),
        mark(0, Mark::Closed),
    ]
}

/// Where each record of a sound file lies.
fn extents(file: &[u8]) -> Vec<Range<usize>> {
    let at = |start: usize| {
        let length = u32::from_le_bytes(file.get(start + 4..start + 8)?.try_into().unwrap());
        Some(start..start + PREFIX_BYTES + length as usize)
    };
    std::iter::successors(at(SIGNATURE_BYTES), |last| at(last.end)).collect()
}

/// The numbers of the records that `bytes` yields, and how many bytes it reports as lost.
fn salvage(scratch: &Scratch, bytes: &[u8]) -> (Vec<usize>, usize) {
    let (mut numbers, mut lost) = (Vec::new(), 0);
    read_all(&scratch.file_with(bytes), |read| match read {
        Read::Record(record) => numbers.push(record.number as usize),
        Read::Lost(Loss::Damaged { bytes, .. }) => lost += bytes as usize,
        Read::Lost(other) => panic!("{other:?}"),
    });
    (numbers, lost)
}

#[test]
fn a_version_1_capture_reads_as_it_always_did() {
    let mut expected = frozen_entries().into_iter().zip(0..);
    read_all(&Scratch::new().file_with(VERSION_1), |read| {
        let (Read::Record(record), Some((entry, number))) = (read, expected.next()) else { panic!("one too many") };
        assert_eq!((record.number, record.at.as_nanosecond()), (number, 1_800_000_000_000_000_000 + number as i128));
        assert_eq!((record.exchange, record.entry), entry);
    });
    assert_eq!(expected.next(), None);
}

#[test]
fn a_recorder_writes_version_1_to_the_byte() {
    let scratch = Scratch::new();
    let recorder = Recorder::start(&scratch.store, frozen_header(), |_| ()).unwrap();
    let entries = frozen_entries();
    for (exchange, entry) in &entries[1..entries.len() - 1] {
        recorder.append(*exchange, std::slice::from_ref(entry));
    }
    recorder.close();
    recorder.mark(0, Mark::InputClosed);
    let without_stamps = |mut file: Vec<u8>| {
        for Range { start, .. } in extents(&file) {
            file[start + 16..start + 24].fill(0);
            file[start + 32..start + 36].fill(0);
        }
        file
    };
    assert_eq!(without_stamps(fs::read(scratch.path_of("笔记")).unwrap()), without_stamps(VERSION_1.to_vec()));
}

#[test]
fn data_of_any_size_comes_back_whole() {
    let scratch = Scratch::new();
    let recorder = scratch.record("big");
    let chunks = [0, 1, 8 << 10, (8 << 10) + 1, 9 << 20].map(|size| (0..size).map(|at| (at % 251) as u8).collect());
    recorder.append(0, &chunks.each_ref().map(|chunk: &Vec<u8>| Entry::Data(Channel::ToHost, chunk)));
    let read = read_all(&scratch.path_of("big"), |read| match read {
        Read::Record(record) => {
            if let Entry::Data(_, bytes) = record.entry {
                bytes.to_vec()
            } else {
                Vec::new()
            }
        }
        Read::Lost(loss) => panic!("{loss:?}"),
    });
    assert!(read.concat() == chunks.concat());
}

#[test]
fn a_cut_at_any_byte_costs_only_the_torn_record() {
    let (scratch, records) = (Scratch::new(), extents(VERSION_1));
    for length in SIGNATURE_BYTES..=VERSION_1.len() {
        let whole = records.iter().take_while(|record| record.end <= length).count();
        let torn = records.get(whole).map_or(0, |record| length - record.start);
        assert_eq!(salvage(&scratch, &VERSION_1[..length]), ((0..whole).collect(), torn), "cut at {length}");
    }
}

#[test]
fn a_wrong_byte_anywhere_costs_only_its_record() {
    let (scratch, records) = (Scratch::new(), extents(VERSION_1));
    for at in 0..VERSION_1.len() {
        let mut file = VERSION_1.to_vec();
        file[at] ^= 0x80;
        let others = (0..records.len()).filter(|&number| !records[number].contains(&at)).collect();
        let lost = records.iter().find(|record| record.contains(&at)).map_or(SIGNATURE_BYTES, Range::len);
        assert_eq!(salvage(&scratch, &file), (others, lost), "byte {at}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_stretch_replaced_by_junk_costs_only_the_records_in_it(
        chunks in vec(vec(prop_oneof![Just(0xF5), Just(0xDC), any::<u8>()], 1..200), 1..12),
        (start, length) in any::<(Index, Index)>(),
        junk in vec(any::<u8>(), 1..100),
    ) {
        let scratch = Scratch::new();
        let entries: Vec<_> = chunks.iter().map(|chunk| Entry::Data(Channel::ToHost, chunk)).collect();
        scratch.record("sound").append(0, &entries);
        let sound = fs::read(scratch.path_of("sound")).unwrap();
        let start = SIGNATURE_BYTES + start.index(sound.len() - SIGNATURE_BYTES);
        let end = sound.len().min(start + length.index(300));
        let damaged = [&sound[..start], &junk, &sound[end..]].concat();

        let (records, (numbers, lost)) = (extents(&sound), salvage(&scratch, &damaged));
        let mut untouched = (0..records.len()).filter(|&at| records[at].end <= start || records[at].start >= end);
        prop_assert!(untouched.all(|number| numbers.contains(&number)));
        let kept: usize = numbers.iter().map(|&number| records[number].len()).sum();
        prop_assert_eq!(SIGNATURE_BYTES + kept + lost, damaged.len());
    }
}

#[test]
fn half_a_record_in_a_growing_file_is_waited_for() {
    let scratch = Scratch::new();
    let path = scratch.file_with(&VERSION_1[..SIGNATURE_BYTES]);
    let (mut reader, mut file) = (Reader::open(&path).unwrap(), File::options().append(true).open(&path).unwrap());
    let mut complete_at = Vec::new();
    for at in SIGNATURE_BYTES..VERSION_1.len() {
        file.write_all(&VERSION_1[at..=at]).unwrap();
        if let Some(read) = reader.read().unwrap() {
            assert!(matches!(read, Read::Record(_)), "{read:?}");
            complete_at.push(at + 1);
        }
    }
    assert_eq!(complete_at, extents(VERSION_1).iter().map(|record| record.end).collect::<Vec<_>>());
}

#[test]
fn a_newer_format_is_refused_by_name_and_left_alone() {
    let scratch = Scratch::new();
    let newer = [b"didcall capture 2\n", &VERSION_1[SIGNATURE_BYTES..]].concat();
    let path = scratch.file_with(&newer);
    assert!(matches!(Reader::open(&path), Err(OpenError::Newer { version: 2, path: named }) if named == path));
    assert_eq!(fs::read(path).unwrap(), newer);
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_a_store() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = Scratch::new();
    scratch.record("mine");
    for path in scratch.path_of("mine").ancestors().take_while(|path| path.starts_with(scratch.store.root())) {
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
}

#[test]
fn no_name_leads_out_of_the_store() {
    let scratch = Scratch::new();
    scratch.record("../../a:b");
    assert!(scratch.path_of("______a_b").starts_with(scratch.store.root()));
}
