//! A plan in the making, and the steps that all hosts share.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use didcall_i18n::Text;
use didcall_tap::{Guess, Run, Upstream};
use serde_json::Value;

use super::{Arguments, Plan, WORDS};
use crate::{Config, ConfigFile, Host, Machine, Scope, Stdio};

const PROXY_VARIABLES: [&str; 4] = ["http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"];

pub struct Draft<'r> {
    pub plan: Plan,
    pub arguments: Arguments,
    pub machine: Machine,
    pub run: &'r mut Run,
    /// Whether the host is given a URL on loopback.
    dials_loopback: bool,
}

impl<'r> Draft<'r> {
    pub fn new(plan: Plan, arguments: Arguments, machine: Machine, run: &'r mut Run) -> Self {
        Self { plan, arguments, machine, run, dials_loopback: false }
    }

    pub fn finish(mut self) -> Plan {
        // Set without need, `no_proxy` would stop Python from using the system's proxy settings.
        if self.dials_loopback && PROXY_VARIABLES.iter().any(|name| self.machine.var(name).is_some()) {
            for (name, twin) in [("no_proxy", "NO_PROXY"), ("NO_PROXY", "no_proxy")] {
                match self.machine.var(name).or(self.machine.var(twin)) {
                    Some("*") => {}
                    Some(list) => self.set(name, format!("{list},127.0.0.1")),
                    None => self.set(name, "127.0.0.1"),
                }
            }
        }
        Plan { command: self.arguments.words, ..self.plan }
    }

    pub fn set(&mut self, variable: &str, value: impl Into<OsString>) {
        self.plan.env.insert(variable.into(), value.into());
    }

    pub fn var(&self, name: &str) -> Option<String> {
        self.machine.var(name).map(Into::into)
    }

    /// The folder that a variable names, or else this one in the home folder.
    pub fn folder(&self, variable: &str, usual: &str) -> PathBuf {
        self.var(variable).map_or_else(|| self.machine.home.join(usual), |it| self.machine.working_folder.join(it))
    }

    pub fn leave_alone(&mut self, what: &str, reason: &'static str) {
        self.plan.notes.push(WORDS.text("left-alone").with("what", what).with("reason", WORDS.text(reason)));
    }

    /// The host's configs, weakest first.
    pub fn configs(&mut self, host: &'static Host) -> Vec<Config> {
        host.files(&self.machine).iter().filter_map(|file| self.noting(file.read())).collect()
    }

    /// A further file of the host's, if it is there.
    pub fn config_at(&mut self, host: &'static Host, path: impl AsRef<Path>) -> Option<Config> {
        let path = Some(self.machine.working_folder.join(path)).filter(|path| path.is_file())?;
        self.noting(ConfigFile { path, scope: Scope::User, hosts: vec![host] }.read())
    }

    /// A config that `source`, an option or a variable, gives as JSON or as a path.
    pub fn config_given(&mut self, host: &'static Host, source: &str, given: &str) -> Option<Config> {
        if !given.trim_start().starts_with('{') {
            return self.config_at(host, given);
        }
        self.noting(ConfigFile { path: source.into(), scope: Scope::User, hosts: vec![host] }.parse(given.into()))
    }

    /// The configs that follow `--mcp-config`.
    pub fn configs_given(&mut self, host: &'static Host) -> Vec<Config> {
        let given: Vec<String> = self.arguments.lists("--mcp-config").into_iter().map(Into::into).collect();
        given.iter().filter_map(|given| self.config_given(host, "--mcp-config", given)).collect()
    }

    /// The settings in a further file, or null.
    pub fn settings_at(&mut self, host: &'static Host, path: impl AsRef<Path>) -> Value {
        merged(&self.config_at(host, path))
    }

    fn noting(&mut self, read: Result<Config, Text>) -> Option<Config> {
        read.map_err(|problem| self.plan.notes.push(WORDS.text("config-skipped").with("problem", problem))).ok()
    }

    /// The URL to give the host in place of a model API's. `setting` is where that came from.
    pub fn tap_model(&mut self, setting: &str, url: &str) -> io::Result<Option<String>> {
        self.tap_model_by_guess(setting, url, None)
    }

    pub fn tap_model_by_guess(&mut self, setting: &str, url: &str, guess: Option<Guess>) -> io::Result<Option<String>> {
        let Ok(mut upstream) = url.parse::<Upstream>() else {
            self.leave_alone(setting, "no-http-url");
            return Ok(None);
        };
        upstream.guess = guess;
        self.plan.model_apis.push(upstream.authority().into());
        self.proxy(None, &upstream).map(Some)
    }

    pub fn proxy(&mut self, name: Option<&str>, upstream: &Upstream) -> io::Result<String> {
        self.dials_loopback = true;
        Ok(self.run.proxies.open(name, upstream)?.url)
    }

    /// The command to give the host in place of a server's. One that was attached has this tap instead of its own.
    pub fn tap_stdio(&mut self, name: &str, server: &Stdio) -> Vec<String> {
        self.plan.servers.push(name.into());
        [self.run.tap(name), vec!["--".into()], server.unwrapped().words()].concat()
    }

    /// Like [`Self::tap_stdio`], with the server's arguments, which may hold secrets, in a private file.
    pub fn tap_stdio_privately(&mut self, name: &str, server: &Stdio) -> io::Result<Vec<String>> {
        self.plan.servers.push(name.into());
        let words = Value::from(server.unwrapped().words()).to_string();
        let file = self.run.write(format!("server-{}.json", self.plan.servers.len()), &words)?;
        Ok([self.run.tap(name), vec!["--command-file".into(), file.to_string_lossy().into()]].concat())
    }
}

/// All settings as one, where a later config overrides an earlier one key by key.
pub fn merged<'c>(configs: impl IntoIterator<Item = &'c Config>) -> Value {
    let mut all = Value::Null;
    configs.into_iter().for_each(|config| merge(&mut all, config.root.to_json()));
    all
}

pub fn merge(base: &mut Value, over: Value) {
    match (base, over) {
        (Value::Object(base), Value::Object(over)) => {
            over.into_iter().for_each(|(key, value)| merge(base.entry(key).or_insert(Value::Null), value));
        }
        (_, Value::Null) => {}
        (base, over) => *base = over,
    }
}

/// The servers that merged settings come to.
pub fn servers_in(host: &'static Host, settings: &Value) -> Vec<crate::Server> {
    let file = ConfigFile { path: PathBuf::new(), scope: Scope::User, hosts: vec![host] };
    let servers = file.parse(settings.to_string()).map(|config| config.servers).unwrap_or_default();
    servers.into_iter().filter(|server| !server.disabled).collect()
}
