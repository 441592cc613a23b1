//! One server's entry in a config, in any host's spelling.

use std::iter;

use crate::{Member, Node, Scope, Wrapper};

pub(crate) const ENV_KEYS: &[&str] = &["env", "envs", "environment"];
pub(crate) const URL_KEYS: &[&str] = &["httpUrl", "url", "serverUrl", "uri"];
pub(crate) const TYPE_KEYS: &[&str] = &["type", "transportType"];
pub(crate) const HEADERS_KEYS: &[&str] = &["headers", "http_headers"];

#[derive(Clone, Debug)]
pub struct Server {
    pub name: String,
    pub scope: Scope,
    /// The only folder it is used in, where a user's file says so.
    pub project: Option<String>,
    /// As written: with variable references, and with didcall's wrapper if it has one.
    pub launch: Launch,
    pub disabled: bool,
    /// All its settings.
    pub entry: Node,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Launch {
    Stdio(Stdio),
    Remote(Remote),
    /// Built into the host, only a part of an entry, or malformed.
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stdio {
    pub command: String,
    pub args: Vec<String>,
    pub env: Vec<(String, String)>,
    pub cwd: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remote {
    pub url: String,
    pub headers: Vec<(String, String)>,
    /// Without one the host chooses.
    pub transport: Option<Transport>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transport {
    StreamableHttp,
    LegacySse,
    WebSocket,
}

impl Server {
    pub(crate) fn read(name: &str, scope: Scope, project: Option<&str>, entry: &Node) -> Self {
        let flag = |key| entry.get(key).and_then(Node::as_bool);
        let settings = launch_settings(entry);
        let launch = stdio(settings).map(Launch::Stdio).or_else(|| remote(settings).map(Launch::Remote));
        Self {
            name: name.to_owned(),
            scope,
            project: project.map(str::to_owned),
            launch: launch.unwrap_or(Launch::Other),
            disabled: flag("disabled") == Some(true) || flag("enabled") == Some(false),
            entry: entry.clone(),
        }
    }

    pub fn stdio(&self) -> Option<&Stdio> {
        if let Launch::Stdio(stdio) = &self.launch { Some(stdio) } else { None }
    }

    /// The `didcall tap` that its command starts with.
    pub fn wrapper(&self) -> Option<Wrapper> {
        Wrapper::at_start_of(&self.stdio()?.words())
    }
}

impl Stdio {
    /// The command and its arguments.
    pub fn words(&self) -> Vec<String> {
        iter::once(&self.command).chain(&self.args).cloned().collect()
    }

    /// The server's own command, without a `didcall tap` in front.
    pub fn unwrapped(&self) -> Self {
        let mut words = self.words();
        words.drain(..Wrapper::at_start_of(&words).map_or(0, |wrapper| wrapper.length));
        Self { command: words.remove(0), args: words, ..self.clone() }
    }
}

/// The map that holds the command or URL. Cline may nest it under `transport`, and Zed under `command`.
pub(crate) fn launch_settings(entry: &Node) -> &Node {
    let nested = ["transport", "command"].into_iter().filter_map(|key| entry.get(key));
    nested.into_iter().find(|node| !node.members().is_empty()).unwrap_or(entry)
}

pub(crate) fn command_in(settings: &Node) -> Option<&Member> {
    first_of(settings, &["command", "cmd", "path"])
}

fn stdio(settings: &Node) -> Option<Stdio> {
    let words = |list: &Node| list.as_list()?.iter().map(Node::word).collect::<Option<Vec<_>>>();
    let command = &command_in(settings)?.node;
    let (command, args) = match (command.word(), settings.get("args")) {
        (Some(command), Some(args)) => (command, words(args)?),
        (Some(command), None) => (command, Vec::new()),
        (None, _) => words(command)?.split_first().map(|(command, args)| (command.clone(), args.to_vec()))?,
    };
    let env = pairs(first_of(settings, ENV_KEYS));
    (!command.is_empty()).then(|| Stdio { command, args, env, cwd: settings.get("cwd").and_then(Node::word) })
}

fn remote(settings: &Node) -> Option<Remote> {
    let url = first_of(settings, URL_KEYS)?;
    let kind = first_of(settings, TYPE_KEYS).and_then(|kind| kind.node.as_str());
    let transport = match kind.unwrap_or(&url.key) {
        "http" | "httpUrl" | "streamable-http" | "streamable_http" | "streamableHttp" => {
            Some(Transport::StreamableHttp)
        }
        "sse" => Some(Transport::LegacySse),
        "ws" | "websocket" => Some(Transport::WebSocket),
        _ => None,
    };
    let headers = pairs(first_of(settings.get("requestOptions").unwrap_or(settings), HEADERS_KEYS));
    Some(Remote { url: url.node.as_str()?.to_owned(), headers, transport })
}

pub(crate) fn first_of<'n>(map: &'n Node, keys: &[&str]) -> Option<&'n Member> {
    keys.iter().find_map(|key| map.member(key))
}

fn pairs(map: Option<&Member>) -> Vec<(String, String)> {
    let members = map.into_iter().flat_map(|map| map.node.members());
    members.filter_map(|member| Some((member.key.clone(), member.node.word()?))).collect()
}
