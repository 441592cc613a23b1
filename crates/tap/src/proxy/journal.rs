//! The records of one exchange, written with as few system calls as the order of events allows.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use didcall_capture::{Channel, Ending, Entry, Head, Mark, Recorder};

use super::Shared;

pub struct Journal<'a> {
    recorder: &'a Recorder,
    exchange: u32,
    withheld: bool,
    request_ended: AtomicBool,
    ended: AtomicBool,
}

impl<'a> Journal<'a> {
    /// Records a request's head, with as much of its body as came with it.
    pub fn begin(shared: &'a Shared, head: &Head, content: &[&[u8]], last: bool) -> Self {
        let journal = Self {
            recorder: &shared.recorder,
            exchange: shared.exchanges.fetch_add(1, Relaxed).wrapping_add(1).max(1),
            withheld: shared.recorder.scrubber().withholds_bodies(head),
            request_ended: AtomicBool::new(last),
            ended: AtomicBool::new(false),
        };
        let opening =
            [Entry::Request(head.clone())].into_iter().chain(journal.withheld.then_some(Entry::Mark(Mark::Withheld)));
        journal.append(opening, Channel::ToServer, content, last.then_some(Mark::RequestEnded));
        journal
    }

    pub fn request(&self, content: &[&[u8]], last: bool) {
        self.request_ended.fetch_or(last, Relaxed);
        self.append(None, Channel::ToServer, content, last.then_some(Mark::RequestEnded));
    }

    /// An exchange that was answered early goes on until its request is on record too.
    pub fn response(&self, head: Option<Head>, content: &[&[u8]], last: bool) {
        let ends = last && self.request_ended.load(Relaxed);
        self.ended.store(ends, Relaxed);
        self.append(head.map(Entry::Response), Channel::ToHost, content, ends.then_some(Mark::Ended(Ending::Complete)));
    }

    /// Bytes on an upgraded connection.
    pub fn data(&self, channel: Channel, bytes: &[u8]) {
        self.append(None, channel, &[bytes], None);
    }

    /// Only the first ending counts.
    pub fn end(&self, ending: Ending) {
        if !self.ended.swap(true, Relaxed) {
            self.recorder.mark(self.exchange, Mark::Ended(ending));
        }
    }

    pub fn request_ended(&self) -> bool {
        self.request_ended.load(Relaxed)
    }

    fn append<'e>(
        &self,
        before: impl IntoIterator<Item = Entry<'e>>,
        channel: Channel,
        content: &[&'e [u8]],
        after: Option<Mark>,
    ) {
        let data = content.iter().filter(|_| !self.withheld).map(|piece| Entry::Data(channel, piece));
        let entries: Vec<_> = before.into_iter().chain(data).chain(after.map(Entry::Mark)).collect();
        if !entries.is_empty() {
            self.recorder.append(self.exchange, &entries);
        }
    }
}
