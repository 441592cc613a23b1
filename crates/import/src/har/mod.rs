//! HAR files, as browsers, Playwright and mitmproxy write them. Each model API and each server becomes a capture.

mod entry;
mod exchange;
mod sift;
mod split;
mod timeline;

use std::collections::{BTreeMap, BTreeSet};
use std::io::BufRead;

use didcall_capture::{Draft, Entry, Header, Intake, Mark, Scrubber};

use self::sift::Peer;
use self::timeline::Timeline;
use crate::{Failure, Found, WORDS, pattern};

pub fn opens(text: &str) -> bool {
    pattern!(
        r#"^\s*\{\s*("[^"]*"\s*:\s*"[^"]*"\s*,\s*)*"log"\s*:\s*\{\s*"(version|creator|browser|pages|entries|comment|_)"#
    )
    .is_match(text)
}

struct Har<'i> {
    intake: &'i mut Intake,
    scrubber: Scrubber,
    /// How many entries have been read.
    count: u32,
    peers: BTreeMap<Peer, Timeline>,
    /// The peers that are what they seemed to be.
    proven: BTreeSet<Peer>,
    /// Where a legacy server takes its messages, and the peer whose stream said so.
    endpoints: BTreeMap<Peer, Peer>,
}

pub fn read(text: impl BufRead, intake: &mut Intake) -> Result<Found, Failure> {
    let (peers, proven, endpoints) = Default::default();
    let mut har = Har { intake, scrubber: Scrubber::default(), count: 0, peers, proven, endpoints };
    let whole = split::entries(text, |json, line| {
        let wrong = |cause: &str| Failure::Content(WORDS.text("har-entry").with("line", line).with("cause", cause));
        har.count += 1;
        let json = String::from_utf8_lossy(json);
        let entry: entry::Entry = serde_json::from_str(&json)
            .map_err(|error| wrong(error.to_string().split(" at line ").next().unwrap_or_default()))?;
        let started = crate::nanoseconds(&entry.started_date_time).ok_or_else(|| wrong("startedDateTime"))?;
        har.exchange(&entry, started).map_err(Failure::Store)
    })?;

    let (count, timelines) = (har.count as usize, har.timelines());
    let mut starts: Vec<_> = timelines.values().flat_map(|it| &it.requests).map(|(at, _)| *at).collect();
    starts.sort_unstable();
    let Some(&first) = starts.first() else {
        return Err(Failure::Content(WORDS.text(if whole { "har-empty" } else { "har-torn" }).with("count", count)));
    };
    let neighbours = |peer: &Peer| timelines.keys().filter(|other| other.origin == peer.origin).count() > 1;
    let headers: Vec<_> = timelines.iter().map(|(peer, it)| header(peer, neighbours(peer), it)).collect();
    let orders: Vec<_> = timelines.into_values().map(|timeline| timeline.into_order(&starts)).collect();

    // The browser was watching every peer for as long as it watched any.
    let last = orders.iter().filter_map(|order| order.last()).fold(first, |last, (at, _)| last.max(*at));
    let began = (first, intake.add(0, &[]).map_err(Failure::Store)?);
    let ended = (last, intake.add(0, &[Entry::Mark(Mark::FileEnded)]).map_err(Failure::Store)?);
    let drafts = headers.into_iter().zip(orders).map(|(header, mut batches)| {
        batches.reserve_exact(2);
        batches.insert(0, began);
        batches.push(ended);
        Draft { header, batches, timed: true }
    });
    let mut remarks = vec![WORDS.text("har-kept").with("kept", starts.len()).with("count", count)];
    remarks.extend((!whole).then(|| WORDS.text("har-cut")));
    Ok(Found { format: "format-har", drafts: drafts.collect(), remarks })
}

impl Har<'_> {
    fn timelines(mut self) -> BTreeMap<Peer, Timeline> {
        for (endpoint, stream) in self.endpoints {
            if let Some(posts) = self.peers.remove(&endpoint) {
                self.peers.entry(stream).or_default().absorb(posts);
            }
        }
        self.peers.retain(|peer, _| self.proven.contains(peer));
        self.peers
    }
}

fn header(peer: &Peer, has_neighbours: bool, timeline: &Timeline) -> Header {
    // A path may hold a fingerprint, which differs from one import to the next.
    let path = peer.server.as_deref().map(|path| pattern!("<hidden:[0-9a-f]+>").replace_all(path, ""));
    let first = timeline.requests.iter().map(|(at, _)| at / 1_000_000).min();
    let identity = format!("har {} {path:?} {first:?}", peer.origin);
    let upstream = format!("{}{}", peer.origin, peer.server.as_deref().unwrap_or_default());
    let name = timeline.name.clone().unwrap_or_else(|| peer.name(has_neighbours));
    Header { upstream: Some(upstream), ..crate::header(&name, &identity) }
}
