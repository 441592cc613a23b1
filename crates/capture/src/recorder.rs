//! Appends to one capture, from any thread, and never fails the traffic.

use std::fs::File;
use std::io::{self, IoSlice, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use jiff::Timestamp;

use crate::frame::{self, MAX_PAYLOAD_BYTES, Prefix, SIGNATURE, VERSION};
use crate::store::LiveLock;
use crate::{Entry, Header, Loss, Mark, Scrubber, Store};

/// Up to this size, copying a payload behind its prefix is cheaper than a vectored write.
const COPY_UP_TO_BYTES: usize = 8 << 10;
/// Smaller steps are a time daemon's routine corrections.
const CLOCK_STEP: Duration = Duration::from_secs(1);

/// The writing end of a capture. What it cannot write it counts, and says so once it can write again.
pub struct Recorder {
    scrubber: Scrubber,
    path: Option<PathBuf>,
    writer: Mutex<Option<Writer>>,
}

impl Recorder {
    /// Starts a capture in `store`. `on_trouble` hears of the first failed write of each outage.
    pub fn start(store: &Store, header: Header, on_trouble: impl Fn(&io::Error) + Send + 'static) -> io::Result<Self> {
        Self::start_with_clock(store, header, Timestamp::now, on_trouble)
    }

    /// For traffic that is not crossing right now.
    pub fn start_with_clock(
        store: &Store,
        mut header: Header,
        clock: fn() -> Timestamp,
        on_trouble: impl Fn(&io::Error) + Send + 'static,
    ) -> io::Result<Self> {
        let scrubber = Scrubber::default();
        header.command = scrubber.command(&header.command);
        header.upstream = header.upstream.map(|url| scrubber.url(&url));

        let now = clock();
        let live = store.lock(header.id)?;
        let path = store.path_for(&header, now, None);
        let mut writer = Writer {
            file: didcall_os::private::create_new(&path)?,
            live,
            pending: format!("{SIGNATURE}{VERSION}\n").into_bytes(),
            next_number: 0,
            clock,
            last_stamp: now,
            outage: None,
            on_trouble: Box::new(on_trouble),
        };
        // A header that another process wrote is not vouched for.
        let made = writer.file.metadata().ok().filter(|_| header.pid == std::process::id());
        header.file = made.as_ref().and_then(didcall_os::private::identity);
        writer.write(now, 0, &[Entry::Opened(Arc::new(header))])?;
        store.keep_applying_retention();
        Ok(Self { scrubber, path: Some(path), writer: Mutex::new(Some(writer)) })
    }

    /// A recorder that keeps nothing, so that traffic can flow where no capture could be started.
    pub fn discarding() -> Self {
        Self { scrubber: Scrubber::default(), path: None, writer: Mutex::new(None) }
    }

    /// The capture's file, unless nothing is kept.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Makes the heads and URLs of this capture.
    pub fn scrubber(&self) -> &Scrubber {
        &self.scrubber
    }

    /// Stamps, numbers and writes the entries in one step, so that their order in the file is their order in time.
    /// They have reached the operating system on return, and so outlive a `kill -9`.
    pub fn append(&self, exchange: u32, entries: &[Entry<'_>]) {
        if let Some(writer) = self.writer().as_mut() {
            writer.append(exchange, entries);
        }
    }

    pub fn mark(&self, exchange: u32, mark: Mark) {
        self.append(exchange, &[Entry::Mark(mark)]);
    }

    /// Ends the capture. Later entries are dropped.
    pub fn close(&self) {
        if let Some(mut writer) = self.writer().take() {
            writer.append(0, &[Entry::Mark(Mark::Closed)]);
        }
    }

    fn writer(&self) -> MutexGuard<'_, Option<Writer>> {
        self.writer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Writer {
    file: File,
    live: LiveLock,
    pending: Vec<u8>,
    next_number: u64,
    clock: fn() -> Timestamp,
    last_stamp: Timestamp,
    outage: Option<Outage>,
    on_trouble: Box<dyn Fn(&io::Error) + Send>,
}

struct Outage {
    records: u64,
    error: String,
}

impl Writer {
    fn append(&mut self, exchange: u32, entries: &[Entry<'_>]) {
        let now = (self.clock)();
        let Err(error) = self.own_up(now).and_then(|()| self.write(now, exchange, entries)) else { return };
        self.pending.clear();
        let outage = self.outage.get_or_insert_with(|| {
            // A reader takes a live tap's silence as proof that nothing was sent.
            self.live.release();
            (self.on_trouble)(&error);
            Outage { records: 0, error: error.to_string() }
        });
        outage.records += entries.len() as u64;
    }

    /// Writes down any reason to distrust the time since the last record.
    fn own_up(&mut self, now: Timestamp) -> io::Result<()> {
        if let Some(Outage { records, error }) = &self.outage {
            let loss = Loss::Unwritten { records: *records, error: error.clone() };
            self.write(now, 0, &[Entry::Mark(Mark::Lost(loss))])?;
            self.outage = None;
            self.live.reclaim();
        }
        let set_back = Duration::try_from(std::mem::replace(&mut self.last_stamp, now).duration_since(now));
        match set_back {
            Ok(step) if step >= CLOCK_STEP => {
                self.write(now, 0, &[Entry::Mark(Mark::Lost(Loss::ClockSetBack { seconds: step.as_secs() }))])
            }
            _ => Ok(()),
        }
    }

    fn write(&mut self, now: Timestamp, exchange: u32, entries: &[Entry<'_>]) -> io::Result<()> {
        for entry in entries {
            let (kind, payload) = frame::encode(entry);
            for piece in payload.chunks(MAX_PAYLOAD_BYTES) {
                let prefix = Prefix::of(piece, kind, exchange, self.next_number, now.as_nanosecond() as i64);
                self.next_number += 1;
                self.pending.extend_from_slice(&prefix.to_bytes());
                if piece.len() <= COPY_UP_TO_BYTES {
                    self.pending.extend_from_slice(piece);
                } else {
                    self.flush_with(piece)?;
                }
            }
        }
        self.file.write_all(&self.pending)?;
        self.pending.clear();
        Ok(())
    }

    fn flush_with(&mut self, payload: &[u8]) -> io::Result<()> {
        let written = match self.file.write_vectored(&[IoSlice::new(&self.pending), IoSlice::new(payload)]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => 0,
            other => other?,
        };
        self.file.write_all(&self.pending[written.min(self.pending.len())..])?;
        self.file.write_all(&payload[written.saturating_sub(self.pending.len())..])?;
        self.pending.clear();
        Ok(())
    }
}
