//! Sorts a log's lines into sessions: one for each run of each server.

use std::collections::{BTreeMap, HashMap};
use std::io;

use didcall_capture::{Batch, Channel, Draft, Entry, Intake, Loss, Mark, secrets};
use didcall_wire::Side;
use jiff::Timestamp;
use xxhash_rust::xxh3::xxh3_64;

use super::{Event, Line};
use crate::rpc::Envelope;

/// The step between lines that have no time, in nanoseconds.
const TICK: i64 = 1000;

pub struct Sessions<'i> {
    intake: &'i mut Intake,
    /// Whom the latest line was about.
    server: String,
    /// The latest line's time, and whether the log has given one yet.
    clock: (i64, bool),
    open: BTreeMap<String, Session>,
    over: Vec<(String, Session)>,
}

#[derive(Default)]
struct Session {
    batches: Vec<(i64, Batch)>,
    /// What tells it from others: the second of its first message or mishap, and a hash of that.
    identity: Option<(Option<i64>, u64)>,
    is_mcp: bool,
    has_spoken: bool,
    command: Vec<String>,
    /// The requests that await a reply, by sender and id, each with its hash.
    pending: HashMap<(Side, String), u64>,
    /// Held back, since a host may log the end of one process after the start of the next.
    ending: Vec<(i64, Mark)>,
}

impl<'i> Sessions<'i> {
    pub fn new(server: &str, intake: &'i mut Intake) -> Self {
        Self { intake, server: server.to_owned(), clock: (0, false), open: BTreeMap::new(), over: Vec::new() }
    }

    pub fn take(&mut self, Line { at, server, event }: Line) -> io::Result<()> {
        self.server = server.unwrap_or_else(|| std::mem::take(&mut self.server));
        // The order of the lines stands, whatever their clocks say.
        self.clock = (at.unwrap_or(0).max(self.clock.0 + TICK), self.clock.1 || at.is_some());
        let greets = |text| Envelope::all_in(text).iter().any(|it| it.method.as_deref() == Some("initialize"));
        let begins = self.open.get(&self.server).is_some_and(|session| match &event {
            Event::Starting => true,
            Event::Message(_, text) => session.has_spoken && greets(text) && !session.is_waiting_on(text),
            _ => false,
        });
        if begins {
            self.over.extend(self.open.remove_entry(&self.server));
        }
        let (at, timed) = self.clock;
        let session = self.open.entry(self.server.clone()).or_default();
        let second = timed.then_some(at / 1_000_000_000);
        let (data, mark) = session.hear(event, at, second);
        let data = data.as_ref().map(|(channel, line)| Entry::Data(*channel, line.as_bytes()));
        let entries: Vec<_> = mark.map(Entry::Mark).into_iter().chain(data).collect();
        session.batches.push((at, self.intake.add(0, &entries)?));
        Ok(())
    }

    pub fn finish(mut self, modified: Timestamp) -> io::Result<Vec<Draft>> {
        self.over.extend(std::mem::take(&mut self.open));
        self.over.sort_by_key(|(_, session)| session.batches.first().copied());
        let written = modified.as_nanosecond().clamp(0, crate::PLAUSIBLE.end.into()) as i64;
        let (mut drafts, mut twins) = (Vec::new(), HashMap::new());
        for (name, Session { mut batches, identity, is_mcp, command, ending, .. }) in self.over {
            let Some((second, hash)) = identity.filter(|_| is_mcp) else { continue };
            for (at, mark) in ending {
                batches.push((at, self.intake.add(0, &[Entry::Mark(mark)])?));
            }
            batches.sort_unstable();
            let last = batches.last().map_or(0, |(at, _)| *at);
            batches.push((last, self.intake.add(0, &[Entry::Mark(Mark::FileEnded)])?));
            // Lines without a time end when the file was last written, or where its first time stands.
            let first_timed = batches.iter().map(|(at, _)| *at).find(|&at| at > UNTIMED);
            for (at, _) in batches.iter_mut().filter(|(at, _)| *at <= UNTIMED) {
                *at = first_timed.unwrap_or(written - self.clock.0.min(UNTIMED) + *at);
            }
            let nth = twins.entry((name.clone(), second, hash)).and_modify(|nth| *nth += 1).or_insert(0);
            let mut header = crate::header(&name, &format!("log {name} {second:?} {hash} {nth}"));
            header.command = command;
            drafts.push(Draft { header, batches, timed: second.is_some() });
        }
        Ok(drafts)
    }
}

/// A clock below this has only counted lines.
const UNTIMED: i64 = 1_000_000_000 * TICK;

impl Session {
    /// Gives the line to record, and a mark to put before it.
    fn hear(&mut self, event: Event, at: i64, second: Option<i64>) -> (Option<(Channel, String)>, Option<Mark>) {
        let omitted = Some(Mark::Lost(Loss::Omitted));
        let text = if let Event::Message(_, text) = &event { text.as_str() } else { "" };
        if !matches!(event, Event::Stderr(_)) {
            self.identity.get_or_insert((second, xxh3_64(text.as_bytes())));
        }
        // Only a home-made log may be of another protocol.
        self.is_mcp |= matches!(event, Event::Starting | Event::Message(Some(_), _));
        match event {
            Event::Starting => (None, None),
            Event::Omitted => (None, omitted),
            Event::Stdout(line) => (Some((Channel::ToHost, line + "\n")), None),
            Event::Stderr(line) => (Some((Channel::Log, format!("{}\n", secrets::mask(&line)))), None),
            Event::CommandNotFound(command) if self.command.is_empty() => {
                let error = secrets::mask(&format!("spawn {command} ENOENT")).into_owned();
                self.command = vec![secrets::mask(&command).into_owned()];
                (None, Some(Mark::SpawnFailed { error, not_found: true, path: None }))
            }
            Event::CommandNotFound(_) => (None, None),
            Event::Ending(mark) => {
                if self.ending.iter().all(|(_, known)| *known != mark) {
                    self.ending.push((at, mark));
                }
                (None, None)
            }
            Event::Message(from, text) => {
                let envelopes = Envelope::all_in(&text);
                let Some(first) = envelopes.first() else { return (None, omitted) };
                self.is_mcp |= envelopes.iter().any(Envelope::is_mcp);
                let opens = first.method.as_deref() == Some("initialize") || first.mentions("/protocolVersion");
                let began_unseen = !std::mem::replace(&mut self.has_spoken, true) && !opens;
                let senders: Vec<_> = envelopes.iter().filter_map(|it| self.sender(it, from, &text)).collect();
                let channel = match senders.first() {
                    None => return (None, omitted.filter(|_| began_unseen)),
                    Some(Side::Host) => Channel::ToServer,
                    Some(Side::Server) => Channel::ToHost,
                };
                if channel == Channel::ToHost {
                    self.ending.retain(|(_, mark)| *mark == Mark::InputClosed);
                }
                (Some((channel, text + "\n")), omitted.filter(|_| began_unseen))
            }
        }
    }

    fn is_waiting_on(&self, text: &str) -> bool {
        self.pending.values().any(|&hash| hash == xxh3_64(text.as_bytes()))
    }

    /// None for a message that was logged twice, or that answers a request which the log lacks.
    fn sender(&mut self, message: &Envelope<'_>, named: Option<Side>, text: &str) -> Option<Side> {
        let id = message.id().map(str::to_owned);
        if message.method.is_some() {
            let from = named.unwrap_or(if message.has_a_servers_method() { Side::Server } else { Side::Host });
            let hash = xxh3_64(text.as_bytes());
            return (id.and_then(|id| self.pending.insert((from, id), hash)) != Some(hash)).then_some(from);
        }
        let Some(id) = id else { return Some(named.unwrap_or(Side::Server)) };
        // A server's own request is answered before the call that it belongs to.
        let mut pairs = [(Side::Server, Side::Host), (Side::Host, Side::Server)].into_iter();
        let fits = |(asker, from): &(Side, Side)| {
            named.is_none_or(|named| named == *from) && self.pending.remove(&(*asker, id.clone())).is_some()
        };
        pairs.find(fits).map(|(_, from)| from)
    }
}
