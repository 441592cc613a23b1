//! Reads a store into a ledger: as much of it as a question needs.

use std::cell::RefCell;
use std::sync::mpsc;
use std::{io, thread};

use didcall_capture::{CaptureFile, Feed, Item, OpenError, Store};
use didcall_diagnose::{Ledger, Options};
use didcall_i18n::Text;
use didcall_wire::{Decoder, Event};
use jiff::Timestamp;

use crate::backdrop::Backdrop;
use crate::burst::{self, RECENT, before};
use crate::shelf::Shelf;
use crate::{Question, Span, WORDS};

/// How many of a server's older captures are read for its tools, at the first try and at the last.
const SEARCHES_FOR_TOOLS: [usize; 2] = [4, 512];
/// Events pass between threads this many at a time, and this many batches may wait.
const BATCH_EVENTS: usize = 512;
const WAITING_BATCHES: usize = 8;
const HELPING_BYTES: usize = 16 << 20;

pub struct Reading {
    pub ledger: Ledger,
    /// The moment up to which the ledger is complete.
    pub now: Timestamp,
    /// The moment after which it is complete, if older captures were left unread.
    pub unread_until: Option<Timestamp>,
    /// Whether it holds chosen captures, such as those of one import, rather than a stretch of time.
    pub picked: bool,
    /// How often the ledger has been made afresh. Keys into an earlier one mean nothing.
    pub rereads: usize,
    /// In a cell, so that news can be fetched while a verdict borrows the ledger.
    pub(crate) events: RefCell<Events>,
    pub(crate) unreadable: Vec<OpenError>,
}

/// What has been recorded since a [`Reading`] was last brought up to date. It is lost unless it is taken in.
#[must_use]
pub struct News {
    events: Vec<Event>,
    now: Timestamp,
    /// A ledger to replace the old one.
    afresh: Option<Ledger>,
}

/// The events of a store in time order, also while it grows.
pub(crate) struct Events {
    feed: Feed,
    decoder: Decoder,
    backdrop: Option<Backdrop>,
    pub unreadable: Vec<OpenError>,
}

impl Reading {
    pub fn whole(store: &Store) -> io::Result<Self> {
        Self::of(Feed::new(store, |_| true)?, None)
    }

    /// Just these captures, such as the ones that one command made.
    pub fn of_captures(store: &Store, captures: Vec<CaptureFile>) -> io::Result<Self> {
        let mut ledger = Ledger::default();
        ledger.is_of_one_job = true;
        Self::filling(ledger, Events::new(Feed::of(store, captures)), None)
    }

    pub fn for_question(store: &Store, question: &Question) -> io::Result<Self> {
        if let Some(run) = &question.run {
            return Self::of_run(store, run, question.span);
        }
        if !question.captures.is_empty() {
            return Self::of_ids(store, &question.captures);
        }
        if question.span == Span::All {
            return Self::whole(store);
        }
        let shelf = Shelf::of(store, question.span != Span::Latest)?;
        let (mut reading, skipped) = Self::far_enough_back(&shelf, question)?;

        // Some hosts list a server's tools once, and then start it afresh for each call.
        let mut wanted = Vec::new();
        for most in SEARCHES_FOR_TOOLS {
            let ledger = &reading.ledger;
            let unlisted =
                ledger.servers.iter().filter(|server| server.listings.is_empty() && !server.connections.is_empty());
            let latest_taps = unlisted.filter_map(|server| ledger.taps.pick(&server.taps).next_back());
            let older: Vec<_> = latest_taps.flat_map(|tap| shelf.predecessors(tap.header.id, skipped, most)).collect();
            if older.iter().all(|path| wanted.contains(path)) {
                break;
            }
            wanted.extend(older);
            reading = Self::of(shelf.feed(skipped, &wanted)?, shelf.last_of(skipped))?;
        }
        if question.span == Span::Latest { reading.or_imported(store, question) } else { Ok(reading) }
    }

    /// What taps have recorded from `floor` on, with only the handshakes and tool lists of what came before. Memory
    /// does not grow with the age of a tap. A backlog comes in helpings, so [`Reading::now`] may lie in the past.
    pub fn from_floor(store: &Store, floor: Timestamp) -> io::Result<Self> {
        let shelf = Shelf::of(store, false)?;
        let skipped = shelf.over_before(before(floor, RECENT));
        let mut events = Events::new(shelf.feed(skipped, &[])?.in_helpings_of(HELPING_BYTES));
        events.backdrop = Some(Backdrop::until(floor));
        events.restart_decoding();
        Self::filling(Ledger::default(), events, shelf.last_of(skipped))
    }

    fn of_run(store: &Store, run: &str, span: Span) -> io::Result<Self> {
        let since = if let Span::Since(since) = span { before(since, RECENT) } else { Timestamp::MIN };
        let files = store.captures()?.into_iter().filter(|file| file.started >= since);
        let headed = files.filter_map(|file| Some((file.header()?, file)));
        let members: Vec<_> =
            headed.filter(|(header, _)| header.run.as_ref().is_some_and(|it| is_within(it, run))).collect();
        // An inner run's proxy may stand in front of an outer one's, which has the same traffic.
        let proxies: Vec<_> = members.iter().filter_map(|(header, _)| header.listen.clone()).collect();
        let repeats = |url: &String| proxies.iter().any(|address| url.split('/').nth(2) == Some(address));
        let needed = members
            .into_iter()
            .filter(|(header, _)| header.run.as_deref() == Some(run) || !header.upstream.as_ref().is_some_and(repeats));
        Self::of_captures(store, needed.map(|(_, file)| file).collect())
    }

    /// Also tells how many of the oldest captures were not needed.
    fn far_enough_back(shelf: &Shelf<'_>, question: &Question) -> io::Result<(Self, usize)> {
        let mut skipped = shelf.over_before(match question.span {
            Span::Since(since) => before(since, RECENT),
            _ => before(shelf.newest(), 2 * RECENT),
        });
        loop {
            let reading = Self::of(shelf.feed(skipped, &[])?, shelf.last_of(skipped))?;
            let needed = match &question.call {
                _ if skipped == 0 || question.span != Span::Latest => return Ok((reading, skipped)),
                Some(prefix) => reading.time_of_call(prefix),
                None => burst::last_activity(&reading.ledger, question.server.as_deref()),
            };
            match needed.map(|at| shelf.over_before(before(at, RECENT))) {
                Some(enough) if enough >= skipped => return Ok((reading, skipped)),
                fewer => skipped = fewer.unwrap_or_else(|| shelf.widened(skipped)),
            }
        }
    }

    pub(crate) fn of(feed: Feed, unread_until: Option<Timestamp>) -> io::Result<Self> {
        Self::decoded(feed, Decoder::default(), unread_until)
    }

    pub(crate) fn decoded(feed: Feed, decoder: Decoder, unread_until: Option<Timestamp>) -> io::Result<Self> {
        Self::filling(Ledger::default(), Events { decoder, ..Events::new(feed) }, unread_until)
    }

    fn filling(ledger: Ledger, events: Events, unread_until: Option<Timestamp>) -> io::Result<Self> {
        let mut reading = Self {
            ledger,
            now: Timestamp::MIN,
            unread_until,
            picked: false,
            rereads: 0,
            events: events.into(),
            unreadable: Vec::new(),
        };
        let (events, ledger) = (reading.events.get_mut(), &mut reading.ledger);
        reading.now = events.poll_alongside(|event| ledger.record(event))?;
        reading.unreadable.append(&mut events.unreadable);
        Ok(reading)
    }

    /// Takes in what has been recorded since, and tells whether there was anything.
    ///
    /// A ledger only grows at its end. So it is read again after an import, or when a tap that seemed gone goes on.
    pub fn catch_up(&mut self) -> io::Result<bool> {
        let grew = self.read_on()?;
        if !self.events.get_mut().rewind_if_outdated()? {
            return Ok(grew);
        }
        self.ledger = Ledger::default();
        self.rereads += 1;
        self.read_on().map(|_| true)
    }

    fn read_on(&mut self) -> io::Result<bool> {
        let mut any = false;
        let events = self.events.get_mut();
        self.now = events.poll(|event| {
            any = true;
            self.ledger.record(event);
        })?;
        self.unreadable.append(&mut events.unreadable);
        Ok(any)
    }

    /// The first half of [`Reading::catch_up`], for a reader that keeps its verdict for as long as nothing happens.
    pub fn news(&self) -> io::Result<News> {
        let (mut source, mut events) = (self.events.borrow_mut(), Vec::new());
        let now = source.poll(|event| events.push(event))?;
        if !source.rewind_if_outdated()? {
            return Ok(News { events, now, afresh: None });
        }
        let mut ledger = Ledger::default();
        let now = source.poll_alongside(|event| ledger.record(event))?;
        Ok(News { events: Vec::new(), now, afresh: Some(ledger) })
    }

    pub fn take_in(&mut self, News { events, now, afresh }: News) {
        if let Some(ledger) = afresh {
            (self.ledger, self.rereads) = (ledger, self.rereads + 1);
        }
        events.into_iter().for_each(|event| self.ledger.record(event));
        self.unreadable.append(&mut self.events.get_mut().unreadable);
        self.now = now;
    }

    pub fn store(&self) -> Store {
        self.events.borrow().feed.store().clone()
    }

    /// The captures that were left alone.
    pub fn unreadable(&self) -> &[OpenError] {
        &self.unreadable
    }

    pub(crate) fn time_of_call(&self, prefix: &str) -> Option<Timestamp> {
        self.ledger.verdict(&Options::at(self.now)).calls_named(prefix).next().map(|call| call.at)
    }
}

impl News {
    pub fn is_empty(&self) -> bool {
        self.events.is_empty() && self.afresh.is_none()
    }
}

impl Events {
    pub fn new(feed: Feed) -> Self {
        Self { feed, decoder: Decoder::default(), backdrop: None, unreadable: Vec::new() }
    }

    fn rewind_if_outdated(&mut self) -> io::Result<bool> {
        let rewound = self.feed.rewind_if_outdated()?;
        if rewound {
            self.restart_decoding();
        }
        Ok(rewound)
    }

    fn restart_decoding(&mut self) {
        let floor = self.backdrop.as_ref().map(|backdrop| backdrop.floor);
        self.backdrop = floor.map(Backdrop::until);
        self.decoder = Decoder::default().passing_over_models_before(floor.unwrap_or(Timestamp::MIN));
    }

    /// Returns the moment up to which all events have been given.
    pub fn poll(&mut self, mut sink: impl FnMut(Event)) -> io::Result<Timestamp> {
        let mut sift = |event| match &mut self.backdrop {
            Some(backdrop) => backdrop.sift(event, &mut sink),
            None => sink(event),
        };
        self.feed.poll(|item| match item {
            Item::Record(capture, record) => self.decoder.record(capture, record, &mut sift),
            Item::Ended(capture) => self.decoder.end(capture, &mut sift),
            Item::Unreadable(error) => self.unreadable.push(error),
        })
    }

    /// Like [`Events::poll`], but decodes on another thread while this one takes the events.
    fn poll_alongside(&mut self, sink: impl FnMut(Event)) -> io::Result<Timestamp> {
        let (full, batches) = mpsc::sync_channel(WAITING_BATCHES);
        thread::scope(|threads| {
            let decoding = threads.spawn(move || {
                // Nobody is left to receive only after a panic, which is reported anyway.
                let hand_over = |batch| drop(full.send(batch));
                let mut batch = Vec::with_capacity(BATCH_EVENTS);
                let now = self.poll(|event| {
                    batch.push(event);
                    if batch.len() == BATCH_EVENTS {
                        hand_over(std::mem::replace(&mut batch, Vec::with_capacity(BATCH_EVENTS)));
                    }
                });
                hand_over(batch);
                now
            });
            batches.into_iter().flatten().for_each(sink);
            decoding.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}

/// A run's id begins with those of the runs that it was started in.
fn is_within(run: &str, outer: &str) -> bool {
    run.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
}

/// Why a capture was left alone.
pub fn unreadable(error: &OpenError) -> Text {
    let (words, path) = match error {
        OpenError::Newer { path, version } => (WORDS.text("capture-newer").with("version", *version), path),
        OpenError::Io { path, source } => (WORDS.text("capture-unreadable").with("error", source.to_string()), path),
    };
    words.with("path", path.to_string_lossy())
}
