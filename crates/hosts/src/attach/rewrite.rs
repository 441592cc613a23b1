//! A config's new text, proved by parsing it: the chosen commands are as intended, and no other value changed.

use std::collections::HashSet;

use super::splice::{Splices, literal};
use super::tap::args_were_added;
use super::{Job, Tap};
use crate::server::{command_in, launch_settings};
use crate::{Config, Member, Node, Server, Stdio, Value};

/// Finding the servers that cannot be rewritten takes a parse for each, so past this many none is tried alone.
const MOST_TRIED_ALONE: usize = 100;

/// Those of the wanted servers that can be changed safely.
pub fn rewritable(job: &Job, config: &Config, wanted: &[usize]) -> Vec<usize> {
    if rewrite(job, config, wanted).is_some() {
        return wanted.to_vec();
    }
    let alone = wanted.iter().copied().take(MOST_TRIED_ALONE);
    alone.filter(|&index| rewrite(job, config, &[index]).is_some()).collect()
}

pub fn rewrite(job: &Job, config: &Config, chosen: &[usize]) -> Option<String> {
    let is_local = |&index: &usize| config.servers[index].stdio().is_some() && config.servers[index].bridge().is_none();
    let (local, remote): (Vec<_>, Vec<_>) = chosen.iter().copied().partition(is_local);
    let text = rewrite_commands(job, config, &local)?;
    if remote.is_empty() {
        Some(text)
    } else {
        super::remote::rewrite(job.tap(), &config.file.parse(text).ok()?, &remote)
    }
}

fn rewrite_commands(job: &Job, config: &Config, chosen: &[usize]) -> Option<String> {
    // Attaching over an earlier tap, whose binary may have moved, starts from the entry without it.
    let tapped: Vec<_> = chosen.iter().copied().filter(|&index| config.servers[index].wrapper().is_some()).collect();
    let plain = edited(config, &tapped, take_off)?;
    let Some(tap) = job.tap() else { return Some(plain.text) };
    let attached = edited(&plain, chosen, |splices, server| put_on(splices, server, tap))?;
    (edited(&attached, chosen, take_off)?.text == plain.text).then_some(attached.text)
}

/// The server's own command moves into `args` as it is written, so that its quotes and escapes come back.
fn put_on(splices: &mut Splices<'_>, server: &Server, tap: &Tap) -> Option<Vec<String>> {
    let (settings, words) = (launch_settings(&server.entry), tap.in_front_of(server));
    let command = command_in(settings)?;
    let added = words.len().checked_sub(server.stdio()?.words().len())?;
    let mut literals: Vec<_> = words[..added].iter().map(|word| literal(word)).collect();
    if command.node.as_list().is_some() {
        splices.prepend(&command.node, &literals);
        return Some(words);
    }
    splices.replace(command.node.span.clone(), literals.remove(0));
    literals.push(splices.source(&command.node).into());
    match settings.get("args") {
        Some(args) => splices.prepend(args, &literals),
        None => splices.add_list(settings, command, "args", &literals),
    }
    Some(words)
}

fn take_off(splices: &mut Splices<'_>, server: &Server) -> Option<Vec<String>> {
    let (settings, length) = (launch_settings(&server.entry), server.wrapper()?.length);
    let command = command_in(settings)?;
    if command.node.as_list().is_some() {
        splices.remove_first(command, length);
    } else {
        let args = settings.member("args")?;
        splices.replace(command.node.span.clone(), splices.source(args.node.as_list()?.get(length - 1)?));
        if args_were_added(server) { splices.remove(settings, args) } else { splices.remove_first(args, length) }
    }
    Some(server.stdio()?.unwrapped().words())
}

/// `edit` changes one server, and gives the words that it should then have.
fn edited(
    config: &Config,
    chosen: &[usize],
    edit: impl Fn(&mut Splices<'_>, &Server) -> Option<Vec<String>>,
) -> Option<Config> {
    if chosen.is_empty() {
        return Some(config.clone());
    }
    let commands = |config: &Config| config.servers.iter().map(|server| server.stdio().map(Stdio::words)).collect();
    let (mut splices, mut intended): (_, Vec<_>) = (Splices::new(config), commands(config));
    for &index in chosen {
        intended[index] = Some(edit(&mut splices, &config.servers[index])?);
    }
    let new = config.file.parse(splices.finish()?).ok().filter(|new| commands(new) == intended)?;
    let (before, after) = (launch_keys(config, chosen), launch_keys(&new, chosen));
    same_but_for((&config.root, &before), (&new.root, &after)).then_some(new)
}

/// Where the keys of these servers' commands and arguments begin.
fn launch_keys(config: &Config, chosen: &[usize]) -> HashSet<usize> {
    let settings = chosen.iter().map(|&index| launch_settings(&config.servers[index].entry));
    let members = settings.flat_map(|settings| [command_in(settings), settings.member("args")]);
    members.flatten().map(|member| member.key_span.start).collect()
}

type Masked<'a> = (&'a Node, &'a HashSet<usize>);

pub fn same_but_for(old: Masked<'_>, new: Masked<'_>) -> bool {
    fn kept<'a>((map, skipped): Masked<'a>) -> Vec<&'a Member> {
        map.members().iter().filter(|member| !skipped.contains(&member.key_span.start)).collect()
    }
    let same = |one, other| same_but_for((one, old.1), (other, new.1));
    match (&old.0.value, &new.0.value) {
        (Value::Map(_), Value::Map(_)) => {
            let (old, new) = (kept(old), kept(new));
            old.len() == new.len()
                && old.iter().zip(new).all(|(old, new)| old.key == new.key && same(&old.node, &new.node))
        }
        (Value::List(old), Value::List(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| same(old, new))
        }
        _ => old.0.to_json() == new.0.to_json(),
    }
}
