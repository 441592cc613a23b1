//! What `status` reports, in the shape of its JSON.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::Path;

use didcall_capture::{CaptureId, Limits, Store};
use didcall_diagnose::ledger::{Ledger, Tap};
use didcall_hosts::{HOSTS, Machine, discover};
use didcall_i18n::Lang;
use didcall_report::{Reading, inert};
use jiff::Timestamp;
use serde::Serialize;

/// Only the newest captures are read for their wires, so that a large store answers at once.
const NAMES_READ: usize = 20;
const CAPTURES_READ_PER_NAME: usize = 3;

#[derive(Serialize)]
pub struct Facts {
    pub configs: Vec<Config>,
    pub live: Vec<Live>,
    pub seen: Vec<Seen>,
    pub store: Size,
}

/// A host's file that lists servers, or that cannot be read.
#[derive(Serialize)]
pub struct Config {
    pub hosts: Vec<&'static str>,
    pub path: String,
    pub attached: Vec<Attached>,
    pub unattached: Vec<String>,
    pub problem: Option<String>,
}

#[derive(Serialize)]
pub struct Attached {
    pub server: String,
    /// Where it records, if that is not the usual store.
    pub store: Option<String>,
    /// The path of a didcall that is no longer there, without which the server cannot start.
    pub missing_program: Option<String>,
}

#[derive(Serialize)]
pub struct Live {
    pub name: String,
    pub pid: u32,
    pub since: Timestamp,
    pub listen: Option<String>,
    pub upstream: Option<String>,
    pub command: Vec<String>,
}

#[derive(Serialize)]
pub struct Seen {
    pub name: String,
    /// `model` or `mcp`.
    pub wire: &'static str,
    pub imported: bool,
    pub last: Timestamp,
}

#[derive(Serialize)]
pub struct Size {
    pub path: String,
    pub captures: usize,
    pub bytes: u64,
    pub retention: Option<Limits>,
}

impl Facts {
    pub fn gather(store: &Store, lang: Lang, now: Timestamp) -> io::Result<Self> {
        let all = store.plan_pruning(Limits::default(), now)?;
        let path = std::path::absolute(store.root())?.to_string_lossy().into_owned();
        let Reading { ledger, .. } = Reading::of_ids(store, &newest(store)?)?;
        Ok(Self {
            configs: Machine::current().map(|machine| configs(&machine, lang)).unwrap_or_default(),
            live: ledger.taps.iter().filter(|tap| tap.is_live()).map(live).collect(),
            seen: seen(&ledger),
            store: Size {
                path,
                captures: all.kept,
                bytes: all.kept_bytes,
                retention: store.retention().ok().flatten(),
            },
        })
    }
}

fn newest(store: &Store) -> io::Result<Vec<CaptureId>> {
    let (mut ids, mut names): (HashSet<_>, _) = (store.live()?.into_iter().collect(), BTreeMap::new());
    let mut files = store.captures()?;
    files.sort_by_cached_key(|file| std::cmp::Reverse(file.last_written()));
    for file in files {
        if names.len() < NAMES_READ || names.contains_key(&file.name) {
            let count = *names.entry(file.name).and_modify(|count| *count += 1).or_insert(1);
            ids.extend(file.id.filter(|_| count <= CAPTURES_READ_PER_NAME));
        }
    }
    Ok(ids.into_iter().collect())
}

fn configs(machine: &Machine, lang: Lang) -> Vec<Config> {
    let read = discover(HOSTS, machine).into_iter().map(|file| {
        let (hosts, path) = (file.hosts.iter().map(|host| host.name).collect(), file.path.to_string_lossy().into());
        let mut config = Config { hosts, path, attached: Vec::new(), unattached: Vec::new(), problem: None };
        let servers = file.read().map(|read| read.servers).unwrap_or_else(|problem| {
            config.problem = Some(inert::say(&problem, lang));
            Vec::new()
        });
        for server in servers {
            let bridge = server.bridge().map(|bridge| (bridge.program, bridge.store));
            let Some((program, store)) = server.wrapper().map(|tap| (tap.program, tap.store)).or(bridge) else {
                config.unattached.push(server.name);
                continue;
            };
            let missing_program = Some(program).filter(|it| Path::new(it).is_absolute() && !Path::new(it).exists());
            config.attached.push(Attached { server: server.name, store, missing_program });
        }
        config
    });
    read.filter(|it| it.problem.is_some() || it.attached.len() + it.unattached.len() > 0).collect()
}

fn live(tap: &Tap) -> Live {
    let header = (*tap.header).clone();
    let (listen, upstream, command) = (header.listen, header.upstream, header.command);
    Live { name: header.name, pid: header.pid, since: tap.opened.at, listen, upstream, command }
}

fn seen(ledger: &Ledger) -> Vec<Seen> {
    let turns = ledger.turns.iter().map(|turn| (turn.origin, "model"));
    let unknown = ledger.taps.iter().flat_map(|tap| &tap.unknown_api).map(|request| (request.origin, "model"));
    let requests = ledger.requests.iter().map(|request| (request.origin, "mcp"));
    let mut latest = BTreeMap::new();
    for (origin, wire) in turns.chain(unknown).chain(requests) {
        let tap = ledger.tap_at(origin);
        let last = latest.entry((tap.header.import.is_some(), wire, tap.name())).or_insert(origin.at);
        *last = origin.at.max(*last);
    }
    let seen =
        latest.into_iter().map(|((imported, wire, name), last)| Seen { name: name.into(), wire, imported, last });
    seen.collect()
}
