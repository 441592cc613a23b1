//! Keeps a recording going, and honest, when writes fail, the disk fills or the store is deleted.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use didcall_os::disk::{self, Space};
use jiff::Timestamp;

use crate::sheet::Sheet;
use crate::store::LiveLock;
use crate::{CaptureId, Entry, Header, Limits, Loss, Mark, Source, Store};

/// Smaller steps are a time daemon's routine corrections.
const CLOCK_STEP: Duration = Duration::from_secs(1);
/// What is left free for other programs, unless that is more than a twentieth of the disk.
const RESERVE_BYTES: u64 = 256 << 20;
/// Fast traffic could fill a disk between two inspections, so it is measured after this much too.
const MEASURE_EVERY_BYTES: u64 = 16 << 20;

pub(crate) struct Writer {
    store: Store,
    header: Header,
    live: LiveLock,
    sheet: Sheet,
    clock: fn() -> Timestamp,
    space: fn(&Path) -> Option<Space>,
    /// The length that the capture may reach before the disk is measured again. `None` while there is no room.
    allowance: Option<u64>,
    last_stamp: Timestamp,
    outage: Option<Outage>,
    on_trouble: Box<dyn Fn(&io::Error) + Send>,
}

struct Outage {
    records: u64,
    error: String,
}

/// What an inspection saw. Looking needs no [`Writer`], so it keeps no traffic waiting.
pub(crate) struct Inspection {
    capture_gone: bool,
    lock_gone: bool,
    space: Option<Space>,
    /// The retention, for a tap whose capture could otherwise never be pruned.
    pub retention: Option<Limits>,
}

impl Writer {
    pub fn start(
        store: &Store,
        header: Header,
        clock: fn() -> Timestamp,
        on_trouble: Box<dyn Fn(&io::Error) + Send>,
    ) -> io::Result<Self> {
        let now = clock();
        Ok(Self {
            live: store.lock(header.id)?,
            sheet: Sheet::create(store, header.clone(), now)?,
            store: store.clone(),
            header,
            clock,
            space: disk::space,
            allowance: Some(0),
            last_stamp: now,
            outage: None,
            on_trouble,
        })
    }

    pub fn path(&self) -> PathBuf {
        self.sheet.path.clone()
    }

    pub fn append(&mut self, exchange: u32, entries: &[Entry<'_>]) {
        let now = (self.clock)();
        if self.allowance.is_some_and(|allowance| self.sheet.length >= allowance) {
            self.allow((self.space)(self.store.root()), now);
        }
        if self.allowance.is_some() {
            match self.own_up(now).and_then(|()| self.sheet.write(now, exchange, entries)) {
                Ok(()) => return,
                Err(error) => self.pause(&error),
            }
        }
        self.outage.iter_mut().for_each(|outage| outage.records += entries.len() as u64);
    }

    pub fn inspector(&self) -> impl FnOnce() -> Inspection + use<> {
        let (store, capture, id, space) = (self.store.clone(), self.path(), self.header.id, self.space);
        let is_gone = |path: &Path| matches!(path.try_exists(), Ok(false));
        let may_never_end = self.header.source == Source::Proxy && self.header.run.is_none();
        move || Inspection {
            capture_gone: is_gone(&capture),
            lock_gone: is_gone(&store.lock_path(id)),
            space: space(store.root()),
            retention: may_never_end.then(|| store.retention().ok()?).flatten(),
        }
    }

    pub fn mend(&mut self, seen: &Inspection) {
        let now = (self.clock)();
        if seen.capture_gone {
            return self.begin_again(now).unwrap_or_else(|error| self.stop(&error));
        }
        if seen.lock_gone && self.live.restore().is_ok() && self.outage.is_none() {
            self.live.reclaim();
        }
        self.allow(seen.space, now);
    }

    /// Begins a new file if this one holds its share of the retention, and tells whether it did.
    pub fn begin_part_if_due(&mut self, retention: Limits) -> bool {
        let now = (self.clock)();
        self.outage.is_none()
            && retention.is_a_share(self.sheet.length, now.duration_since(self.sheet.begun))
            && self.sheet.turn(&self.store, self.header.clone(), now).inspect(|()| self.allowance = Some(0)).is_ok()
    }

    /// What was deleted stays deleted, although the open file still holds it.
    fn begin_again(&mut self, now: Timestamp) -> io::Result<()> {
        let header = Header { id: CaptureId::random(), ..self.header.clone() };
        let live = self.store.lock(header.id)?;
        let mut sheet = Sheet::create(&self.store, header.clone(), now)?;
        sheet.write(now, 0, &[Entry::Mark(Mark::Lost(Loss::Deleted))])?;
        (self.header, self.live, self.sheet, self.allowance, self.outage) = (header, live, sheet, Some(0), None);
        (self.on_trouble)(&io::ErrorKind::NotFound.into());
        Ok(())
    }

    fn allow(&mut self, space: Option<Space>, now: Timestamp) {
        let room = space.map_or(u64::MAX, |space| space.free.saturating_sub(RESERVE_BYTES.min(space.total / 20)));
        if room > 0 {
            self.allowance = Some(self.sheet.length + room.min(MEASURE_EVERY_BYTES));
            return;
        }
        if self.outage.is_none() {
            let _ = self.sheet.write(now, 0, &[Entry::Mark(Mark::Lost(Loss::NoRoom))]);
        }
        self.stop(&io::ErrorKind::StorageFull.into());
    }

    /// Writes nothing more until an inspection allows it.
    fn stop(&mut self, error: &io::Error) {
        self.allowance = None;
        self.pause(error);
    }

    fn pause(&mut self, error: &io::Error) {
        self.outage.get_or_insert_with(|| {
            // A reader takes a live tap's silence as proof that nothing was sent.
            self.live.release();
            (self.on_trouble)(error);
            Outage { records: 0, error: error.to_string() }
        });
    }

    /// Writes down any reason to distrust the time since the last record.
    fn own_up(&mut self, now: Timestamp) -> io::Result<()> {
        if let Some(Outage { records, error }) = &self.outage {
            let loss = Loss::Unwritten { records: *records, error: error.clone() };
            self.sheet.write(now, 0, &[Entry::Mark(Mark::Lost(loss))])?;
            self.outage = None;
            self.live.reclaim();
        }
        match Duration::try_from(std::mem::replace(&mut self.last_stamp, now).duration_since(now)) {
            Ok(step) if step >= CLOCK_STEP => {
                self.sheet.write(now, 0, &[Entry::Mark(Mark::Lost(Loss::ClockSetBack { seconds: step.as_secs() }))])
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::{Channel, Read, Reader, Source};

    thread_local!(static FREE: Cell<u64> = const { Cell::new(0) });
    thread_local!(static LOOKS: Cell<u32> = const { Cell::new(0) });

    #[test]
    fn recording_stops_before_the_disk_is_full_and_goes_on_when_there_is_room() {
        let (folder, (tell, told)) = (tempfile::tempdir().unwrap(), std::sync::mpsc::channel());
        let (store, header) = (Store::at(folder.path()), Header::new("a", Source::Tap));
        let on_trouble = Box::new(move |error: &io::Error| tell.send(error.kind()).unwrap());
        let mut writer = Writer::start(&store, header.clone(), Timestamp::now, on_trouble).unwrap();
        writer.space = |_| {
            LOOKS.set(LOOKS.get() + 1);
            Some(Space { free: FREE.get(), total: 1 << 40 })
        };
        let say = |writer: &mut Writer| writer.append(0, &[Entry::Data(Channel::ToHost, &[b'a'; 964])]);

        FREE.set(RESERVE_BYTES + 10_000);
        say(&mut writer);
        FREE.set(RESERVE_BYTES);
        (0..99).for_each(|_| say(&mut writer));
        assert_eq!((LOOKS.get(), store.is_live(header.id)), (2, false));
        assert_eq!(told.try_iter().collect::<Vec<_>>(), [io::ErrorKind::StorageFull]);

        FREE.set(1 << 30);
        writer.mend(&writer.inspector()());
        say(&mut writer);
        assert!(store.is_live(header.id));
        let (mut reader, mut losses) = (Reader::open(&writer.path()).unwrap(), Vec::new());
        while let Some(Read::Record(record)) = reader.read().unwrap() {
            if let Entry::Mark(Mark::Lost(loss)) = record.entry {
                losses.push((record.number, loss));
            }
        }
        assert!(matches!(losses[..], [(11, Loss::NoRoom), (12, Loss::Unwritten { records: 90, .. })]), "{losses:?}");
    }
}
