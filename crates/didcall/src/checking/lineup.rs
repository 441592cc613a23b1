//! The servers to check: the one that was named, or else all in the user's configs.

use didcall_client::Target;
use didcall_client::configured::{self, Configured};
use didcall_hosts::HOSTS;
use didcall_i18n::Text;

use super::WORDS;
use crate::context::Context;
use crate::server::{Server, machine};

pub struct Entrant {
    /// No two are the same.
    pub name: String,
    /// The ids of the hosts that have it.
    pub hosts: Vec<&'static str>,
    pub target: Result<Target, Text>,
}

pub fn lineup(server: &Server, operand: Option<&str>, context: &Context) -> Result<Vec<Entrant>, Text> {
    if let Some(target) = server.target_if_named(operand, context)? {
        return Ok(vec![Entrant { name: target.name.clone(), hosts: Vec::new(), target: Ok(target) }]);
    }
    // One server's key must not go to all the others.
    if !server.headers.is_empty() || server.transport.is_some() {
        return Err(WORDS.text("needs-one-server"));
    }
    let hosts = HOSTS.iter().filter(|it| server.host.is_none_or(|host| host == *it));
    let (entries, problems) = configured::all(hosts, &machine()?);
    let mut entrants: Vec<Entrant> = Vec::new();
    for (entry, hosts) in distinct(&entries) {
        let target = server.configured(entry, context);
        let plain = target.as_ref().map_or(&entry.server.name, |target| &target.name);
        let qualified = format!("{plain}@{}", hosts.first().unwrap_or(&""));
        let names = [plain.clone(), qualified.clone(), format!("{qualified}-{}", entrants.len())];
        let name = names.into_iter().find(|name| entrants.iter().all(|it| it.name != *name)).unwrap_or_default();
        entrants.push(Entrant { target: target.map(|target| Target { name: name.clone(), ..target }), name, hosts });
    }
    let unread = |problem| Entrant { name: "?".into(), hosts: Vec::new(), target: Err(problem) };
    entrants.extend(problems.into_iter().map(unread));
    if entrants.is_empty() { Err(WORDS.text("nothing-configured")) } else { Ok(entrants) }
}

/// The enabled entries, with those that several hosts have alike counted once.
fn distinct(entries: &[Configured]) -> Vec<(&Configured, Vec<&'static str>)> {
    let mut found: Vec<(&Configured, Vec<_>)> = Vec::new();
    for entry in entries.iter().filter(|entry| !entry.server.disabled) {
        let hosts = entry.file.hosts.iter().map(|host| host.id);
        let alike =
            |other: &Configured| other.server.name == entry.server.name && other.description() == entry.description();
        match found.iter_mut().find(|(other, _)| alike(other)) {
            Some((_, known)) => known.extend(hosts),
            None => found.push((entry, hosts.collect())),
        }
    }
    found
}
