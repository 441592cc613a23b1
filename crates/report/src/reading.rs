//! Reads a store into a ledger.

use std::io;

use didcall_capture::{Feed, Item, OpenError, Store};
use didcall_diagnose::Ledger;
use didcall_wire::Decoder;
use jiff::Timestamp;

pub struct Reading {
    pub ledger: Ledger,
    /// The moment up to which the ledger is complete.
    pub now: Timestamp,
    /// The captures that were left alone.
    pub unreadable: Vec<OpenError>,
}

impl Reading {
    pub fn whole(store: &Store) -> io::Result<Self> {
        let (mut ledger, mut decoder, mut unreadable) = (Ledger::default(), Decoder::default(), Vec::new());
        let sink = &mut |event| ledger.record(event);
        let now = Feed::new(store, |_| true)?.poll(|item| match item {
            Item::Record(capture, record) => decoder.record(capture, record, sink),
            Item::Ended(capture) => decoder.end(capture, sink),
            Item::Unreadable(error) => unreadable.push(error),
        })?;
        Ok(Self { ledger, now, unreadable })
    }
}
