//! A config file, read.

use std::fs::File;
use std::io::Read;

use didcall_i18n::Text;

use crate::{ConfigFile, Format, HOSTS, Launch, Node, Server, WORDS};

/// Claude Code keeps its history in its config, which can reach tens of megabytes.
const LARGEST_MEGABYTES: usize = 128;

#[derive(Clone, Debug)]
pub struct Config {
    pub file: ConfigFile,
    pub format: Format,
    /// All of the file, with its byte order mark if it has one.
    pub text: String,
    pub root: Node,
    pub servers: Vec<Server>,
}

impl ConfigFile {
    /// An error names the file, the cause and, where there is one, the line.
    pub fn read(&self) -> Result<Config, Text> {
        let (mut bytes, limit) = (Vec::new(), LARGEST_MEGABYTES << 20);
        let read = File::open(&self.path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
        read.map_err(|error| self.problem("unreadable").with("error", error.to_string()))?;
        if bytes.len() > limit {
            return Err(self.problem("too-large").with("megabytes", LARGEST_MEGABYTES));
        }
        let text = String::from_utf8(bytes).map_err(|error| {
            self.problem("not-utf8").with("line", line_at(error.as_bytes(), error.utf8_error().valid_up_to()))
        })?;
        self.parse(text)
    }

    /// Reads `text` as if the file held it.
    pub fn parse(&self, text: String) -> Result<Config, Text> {
        let format = Format::of(&self.path);
        let root = format.parse(&text).map_err(|error| {
            self.problem("syntax").with("line", line_at(text.as_bytes(), error.offset)).with("cause", error.cause)
        })?;
        let servers = self.servers_in(&root);
        Ok(Config { file: self.clone(), format, text, root, servers })
    }

    pub(crate) fn problem(&self, key: &'static str) -> Text {
        WORDS.text(key).with("file", self.path.to_string_lossy())
    }

    fn servers_in(&self, root: &Node) -> Vec<Server> {
        let hosts = HOSTS.iter().filter(|host| self.hosts.is_empty() || self.hosts.contains(host));
        let mut lists: Vec<_> = hosts.flat_map(|host| host.lists).collect();
        lists.sort();
        lists.dedup();
        let mut servers = Vec::new();
        for list in lists {
            for (project, holder) in holders(root, list) {
                let by_key = holder.members().iter().map(|member| (member.key.as_str(), &member.node));
                let listed = holder.as_list().unwrap_or_default().iter();
                let entries = by_key.chain(listed.filter_map(|entry| Some((entry.get("name")?.as_str()?, entry))));
                servers.extend(entries.map(|(name, entry)| Server::read(name, self.scope, project, entry)));
            }
        }
        // In opencode's `mcp.servers`, `servers` is the list and not one of them.
        servers.retain(|server| !server.entry.members().is_empty());
        servers.retain(|server| server.name != "servers" || server.launch != Launch::Other);
        servers
    }
}

/// What the keys of `list` lead to, each with the project that `*` stood for.
fn holders<'n>(root: &'n Node, list: &str) -> Vec<(Option<&'n str>, &'n Node)> {
    list.split('.').fold(vec![(None, root)], |found, key| {
        let below = found.into_iter().flat_map(|(project, node)| {
            let members = node.members().iter().filter(move |member| key == "*" || member.key == key);
            members.map(move |member| (if key == "*" { Some(member.key.as_str()) } else { project }, &member.node))
        });
        below.collect()
    })
}

fn line_at(bytes: &[u8], offset: usize) -> usize {
    1 + bytes.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}
