//! Turns a remote entry into one that runs `didcall tap URL`, and back, by renaming its keys where they stand.
//!
//! Headers become environment variables, since other users can read a command line. So does a URL that may hold a
//! key. No value is copied, and `--was` notes the old names: that of the URL's key, the type, and the headers' key.

use std::collections::HashSet;

use didcall_capture::Scrubber;
use didcall_i18n::Text;

use super::rewrite::same_but_for;
use super::splice::{Splices, literal};
use super::{Job, Step, Tap, WORDS, obstacle};
use crate::server::{ENV_KEYS, HEADERS_KEYS, TYPE_KEYS, URL_KEYS, command_in, first_of, launch_settings};
use crate::{Config, Launch, Member, Node, Remote, Server, Transport};

const URL_VARIABLE: &str = "DIDCALL_URL";
/// Parts of the names of settings that only the host's own HTTP client can follow.
const HOSTS_OWN: &[&str] = &["auth", "token", "header", "requestoptions", "apikey", "audience", "scopes", "account"];

/// `None` if this is no matter for the bridge.
pub fn step(job: &Job, server: &Server, config: &Config, all: &[&Config]) -> Option<Step> {
    let (attached, original) = match (server.bridge(), &server.launch) {
        (Some(bridge), _) => match Spelling::noted_in(server) {
            Some(spelling) => (Some((Tap { program: bridge.program, store: bridge.store }, spelling)), bridge.remote),
            None => return Some(Step::Leave(WORDS.text("wrapped-by-hand"))),
        },
        (None, Launch::Remote(remote)) if matches!(job, Job::AttachAll(_)) => (None, remote.clone()),
        _ => return None,
    };
    Some(match (job.tap(), attached) {
        (None, _) => Step::Change(vec![original.url]),
        (Some(tap), Some((attached, _))) if *tap == attached => Step::AlreadyAttached,
        (Some(tap), attached) => {
            let in_entry = || attached.is_none().then(|| in_entry(server, &original, config, all))?;
            match obstacle::in_tap(tap, config).or_else(in_entry) {
                Some(reason) => Step::Leave(reason),
                None => {
                    let spelling = attached.map(|(_, spelling)| spelling).or_else(|| Spelling::of(server))?;
                    Step::Change(words(tap, server, &original, &spelling))
                }
            }
        }
    })
}

fn in_entry(server: &Server, remote: &Remote, config: &Config, all: &[&Config]) -> Option<Text> {
    let settings = launch_settings(&server.entry);
    let hosts_own = |member: &&Member| {
        let key = member.key.to_lowercase();
        !HEADERS_KEYS.contains(&&*member.key) && HOSTS_OWN.iter().any(|part| key.contains(part))
    };
    let needs_env = !remote.headers.is_empty() || may_hold_a_key(&remote.url);
    let setting = settings.members().iter().find(hosts_own).or(first_of(settings, ENV_KEYS).filter(|_| needs_env));
    match setting {
        _ if server.disabled => Some(WORDS.text("disabled")),
        _ if remote.transport == Some(Transport::WebSocket) => Some(WORDS.text("websocket")),
        _ if obstacle::merged_namesakes(server, config, all).next().is_some() => Some(WORDS.text("remote-merged")),
        Some(setting) => Some(WORDS.text("remote-setting").with("setting", &setting.key)),
        None => obstacle::confined(server, config),
    }
}

/// The text with these servers bridged through `tap`, or with none restored. It is proved by undoing it.
pub fn rewrite(tap: Option<&Tap>, config: &Config, chosen: &[usize]) -> Option<String> {
    let bridged: Vec<_> = chosen.iter().copied().filter(|&index| config.servers[index].bridge().is_some()).collect();
    let plain = edited(config, &bridged, take_off)?;
    let Some(tap) = tap else { return Some(plain.text) };
    let attached = edited(&plain, chosen, |splices, server| put_on(splices, server, tap))?;
    (edited(&attached, chosen, take_off)?.text == plain.text).then_some(attached.text)
}

fn put_on(splices: &mut Splices<'_>, server: &Server, tap: &Tap) -> Option<()> {
    let (settings, Launch::Remote(remote)) = (launch_settings(&server.entry), &server.launch) else { return None };
    let (url, spelling) = (first_of(settings, URL_KEYS)?, Spelling::of(server)?);
    let [kind, command, env] = match (&*spelling.url_key, &*spelling.kind) {
        (_, "remote") => ["local", "command", "environment"],
        ("uri", _) => ["stdio", "cmd", "envs"],
        _ => ["stdio", "command", "env"],
    };
    let mut literals: Vec<_> = words(tap, server, remote, &spelling).iter().map(|word| literal(word)).collect();
    let (url_source, hidden) = (splices.source(&url.node), may_hold_a_key(&remote.url));
    if !hidden {
        *literals.last_mut()? = url_source.into();
    }
    splices.rename(url, command);
    if kind == "local" {
        splices.replace(url.node.span.clone(), format!("[{}]", literals.join(", ")));
    } else {
        splices.replace(url.node.span.clone(), literals.remove(0));
        splices.add_list(settings, url, "args", &literals);
    }
    if let Some(member) = first_of(settings, TYPE_KEYS) {
        splices.reword(&member.node, kind);
    }
    match settings.member(&spelling.headers_key) {
        Some(headers) => {
            splices.rename(headers, env);
            let members = headers.node.members();
            members.iter().enumerate().for_each(|(index, header)| splices.rename(header, &header_variable(index)));
            if hidden {
                splices.add(&headers.node, members.last()?, URL_VARIABLE, url_source);
            }
        }
        None if hidden => splices.add(settings, url, env, &format!("{{{}}}", splices.pair(URL_VARIABLE, url_source))),
        None => {}
    }
    Some(())
}

fn take_off(splices: &mut Splices<'_>, server: &Server) -> Option<()> {
    let (settings, spelling) = (launch_settings(&server.entry), Spelling::noted_in(server)?);
    let (command, args, env) = (command_in(settings)?, settings.member("args"), first_of(settings, ENV_KEYS));
    let hidden = env.and_then(|env| env.node.member(URL_VARIABLE));
    let url = hidden.map(|url| &url.node).or_else(|| args.unwrap_or(command).node.as_list()?.last())?;
    splices.rename(command, &spelling.url_key);
    splices.replace(command.node.span.clone(), splices.source(url));
    args.into_iter().for_each(|args| splices.remove(settings, args));
    match first_of(settings, TYPE_KEYS) {
        Some(added_since) if spelling.kind.is_empty() => splices.remove(settings, added_since),
        Some(member) => splices.reword(&member.node, &spelling.kind),
        None => {}
    }
    match (env, hidden) {
        (Some(env), _) if !spelling.headers_key.is_empty() => {
            splices.rename(env, &spelling.headers_key);
            for (index, (header, _)) in server.bridge()?.remote.headers.iter().enumerate() {
                splices.rename(env.node.member(&header_variable(index))?, header);
            }
            hidden.into_iter().for_each(|url| splices.remove(&env.node, url));
        }
        (Some(env), Some(_)) if env.node.members().len() == 1 => splices.remove(settings, env),
        (_, Some(_)) => return None,
        _ => {}
    }
    Some(())
}

/// Checks that each server changed sides with the same URL and headers, and that nothing outside them changed.
fn edited(config: &Config, chosen: &[usize], edit: impl Fn(&mut Splices<'_>, &Server) -> Option<()>) -> Option<Config> {
    let mut splices = Splices::new(config);
    chosen.iter().try_for_each(|&index| edit(&mut splices, &config.servers[index]))?;
    let new = config.file.parse(splices.finish()?).ok().filter(|new| new.servers.len() == config.servers.len())?;
    let reached = |server: &Server| match &server.launch {
        Launch::Remote(remote) => Some((false, remote.url.clone(), remote.headers.clone())),
        _ => server.bridge().map(|bridge| (true, bridge.remote.url, bridge.remote.headers)),
    };
    let switched = |&index: &usize| {
        let expected = reached(&config.servers[index]).map(|(bridged, url, headers)| (!bridged, url, headers));
        reached(&new.servers[index]) == expected
    };
    let own_keys = |config: &Config| -> HashSet<usize> {
        let members = chosen.iter().flat_map(|&index| launch_settings(&config.servers[index].entry).members());
        members.map(|member| member.key_span.start).collect()
    };
    let rest_is_kept = same_but_for((&config.root, &own_keys(config)), (&new.root, &own_keys(&new)));
    (chosen.iter().all(switched) && rest_is_kept).then_some(new)
}

fn words(tap: &Tap, server: &Server, remote: &Remote, spelling: &Spelling) -> Vec<String> {
    let mut words = tap.words(&super::tap::name_for(server), false);
    words.pop();
    words.push(format!("--was={},{},{}", spelling.url_key, spelling.kind, spelling.headers_key));
    words.extend((remote.transport == Some(Transport::LegacySse)).then(|| "--transport=sse".into()));
    let headers = remote.headers.iter().enumerate();
    words.extend(headers.map(|(index, (name, _))| format!("--header-env={name}={}", header_variable(index))));
    words.push(if may_hold_a_key(&remote.url) { format!("--url-env={URL_VARIABLE}") } else { remote.url.clone() });
    words
}

fn header_variable(index: usize) -> String {
    format!("DIDCALL_HEADER_{}", index + 1)
}

/// Or a variable, which the host may fill with one.
fn may_hold_a_key(url: &str) -> bool {
    !url.contains("://") || url.contains(['$', '{']) || Scrubber::default().url(url) != url
}

/// Each is empty if the entry had none.
struct Spelling {
    url_key: String,
    kind: String,
    headers_key: String,
}

impl Spelling {
    fn of(server: &Server) -> Option<Self> {
        let settings = launch_settings(&server.entry);
        // Beside an environment of the entry's own, only empty headers get this far, and they stay.
        let headers = first_of(settings, HEADERS_KEYS).filter(|_| first_of(settings, ENV_KEYS).is_none());
        Some(Self {
            url_key: first_of(settings, URL_KEYS)?.key.clone(),
            kind: first_of(settings, TYPE_KEYS).map(|kind| &kind.node).and_then(Node::word).unwrap_or_default(),
            headers_key: headers.map(|headers| headers.key.clone()).unwrap_or_default(),
        })
    }

    fn noted_in(server: &Server) -> Option<Self> {
        let noted: Vec<_> = server.bridge()?.was?.split(',').map(str::to_owned).collect();
        let [url_key, kind, headers_key] = noted.try_into().ok()?;
        Some(Self { url_key, kind, headers_key })
    }
}
