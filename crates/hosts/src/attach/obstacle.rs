//! Why a server is better left alone.

use std::path::Path;

use didcall_i18n::Text;

use super::{Tap, WORDS};
use crate::server::{command_in, launch_settings};
use crate::wrapper::is_didcall;
use crate::{Config, Host, Node, Server, Stdio};

/// Settings, of an entry or of its whole file, that start a server where didcall or its store is out of reach.
const CONFINING: &[&str] =
    &["sandboxEnabled", "sandbox.enabled", "tools.sandbox", "remote", "experimental_environment", "environment_id"];
/// What a shell would split a path at, or fill in.
const SHELL_SYNTAX: &[char] = &[' ', '$', '%', '"', '\'', '(', ')', '&', ';'];

pub fn in_entry(server: &Server, config: &Config, all: &[&Config]) -> Option<Text> {
    let (stdio, hosts) = (server.stdio()?, &config.file.hosts);
    let for_a_shell = stdio.command.starts_with(['~', '%']) || stdio.command.replace("${", "").contains('$');
    let key = if server.disabled {
        "disabled"
    } else if let Some(reason) = confined(server, config) {
        return Some(reason);
    } else if runs_didcall(stdio) {
        "is-didcall"
    } else if holds_arguments(&stdio.command) {
        "one-string"
    } else if for_a_shell && hosts.iter().any(|host| host.command_is_a_line) {
        "for-a-shell"
    } else if is_split_over_files(server, config, all) {
        "split-over-files"
    } else {
        return None;
    };
    Some(WORDS.text(key))
}

pub fn confined(server: &Server, config: &Config) -> Option<Text> {
    let setting = CONFINING.iter().find(|keys| is_on(&server.entry, keys) || is_on(&config.root, keys))?;
    Some(WORDS.text("confined").with("setting", *setting))
}

/// A path of the tap's that one of the file's hosts would not take as it is written.
pub fn in_tap(tap: &Tap, config: &Config) -> Option<Text> {
    config.file.hosts.iter().find_map(|host| {
        let split = Some(&tap.program).filter(|path| host.command_is_a_line && path.contains(SHELL_SYNTAX));
        let mut paths = [&tap.program].into_iter().chain(&tap.store);
        let path = split.or_else(|| paths.find(|path| !host.references.is_empty() && path.contains('$')))?;
        Some(WORDS.text("misread-path").with("host", host.name).with("path", path))
    })
}

/// An entry that was meant to have a command. Others without one are built into the host.
pub fn malformed(server: &Server) -> Option<Text> {
    command_in(launch_settings(&server.entry)).map(|_| WORDS.text("malformed"))
}

fn is_on(map: &Node, keys: &str) -> bool {
    let value = keys.split('.').try_fold(map, Node::get).and_then(Node::word);
    value.is_some_and(|value| !matches!(&*value, "false" | "local" | ""))
}

/// Directly, or as in `npx didcall tap …` and `sh -c "didcall tap …"`.
fn runs_didcall(stdio: &Stdio) -> bool {
    let words = stdio.words();
    let words: Vec<_> = words.iter().flat_map(|word| word.split_whitespace()).collect();
    let mut from_didcall = words.iter().skip_while(|word| !is_didcall(word));
    is_didcall(&stdio.command) || from_didcall.any(|word| *word == "tap")
}

/// Tells `npx -y server` from `C:\Program Files\server.exe`. Some hosts split the first; the tap would not.
fn holds_arguments(command: &str) -> bool {
    let is_file = |path: &str| Path::new(path).is_absolute() && Path::new(path).is_file();
    let ends_a_program = |(at, _)| {
        let (before, after) = command.split_at(at);
        let starts_an_argument = after.trim_start().starts_with(['-', '/', '.', '~', '"', '\'', '$']);
        let is_launcher = [".exe", ".cmd", ".bat"].iter().any(|end| before.to_ascii_lowercase().ends_with(end));
        !before.contains(['/', '\\', '{']) || starts_an_argument || is_launcher || is_file(before)
    };
    let mut spaces = command.match_indices(char::is_whitespace).take(64);
    !is_file(command) && (command.starts_with(['"', '\'']) || spaces.any(ends_a_program))
}

/// Its command and its arguments may come from different files, and the tap needs both.
fn is_split_over_files(server: &Server, config: &Config, all: &[&Config]) -> bool {
    let is_half = |server: &Server| server.entry.get("command").is_some() != server.entry.get("args").is_some();
    let mut namesakes = merged_namesakes(server, config, all);
    namesakes.any(|other| is_half(other) || is_half(server) && other.entry.get("args").is_some())
}

/// The entries of other files that a host merges with this one, key by key.
pub fn merged_namesakes<'c>(server: &Server, config: &Config, all: &[&'c Config]) -> impl Iterator<Item = &'c Server> {
    let merged = |other: &&&Config| {
        let shared = |host: &&Host| config.file.hosts.contains(host) && host.merges_entries;
        other.file.path != config.file.path && other.file.hosts.iter().any(shared)
    };
    all.iter().filter(merged).flat_map(|other| &other.servers).filter(|it| it.name == server.name)
}
