//! How to start a program with both wires tapped, for one run and with no change to its files.
//!
//! Each host has a file that fills in a [`Draft`]. What cannot be tapped without changing what the host does is left
//! alone, with a note.

mod arguments;
mod claude;
mod codebuddy;
mod codex;
mod dotenv;
mod draft;
mod gemini;
mod goose;
mod node;
mod opencode;
mod program;
mod qwen;
mod remote;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;

use didcall_i18n::{Catalog, Text, catalog};
use didcall_tap::{Run, Upstream};

use self::arguments::Arguments;
use self::draft::Draft;
use crate::{Host, Machine};

static WORDS: Catalog = catalog!("launch");

static RECIPES: [&Recipe; 7] = [
    &claude::RECIPE,
    &codebuddy::RECIPE,
    &codex::RECIPE,
    &gemini::RECIPE,
    &goose::RECIPE,
    &opencode::RECIPE,
    &qwen::RECIPE,
];

struct Recipe {
    /// Its id in the host table.
    host: &'static str,
    /// Its commands and npm packages.
    names: &'static [&'static str],
    prepare: fn(&mut Draft<'_>, &'static Host) -> io::Result<()>,
}

/// What to start in place of the command that the user gave.
#[derive(Default)]
pub struct Plan {
    pub command: Vec<OsString>,
    /// On top of this process's environment.
    pub env: BTreeMap<String, OsString>,
    pub host: Option<&'static Host>,
    /// What was left alone, and why.
    pub notes: Vec<Text>,
    /// The servers that are tapped if the host starts them.
    pub servers: Vec<String>,
    /// The model APIs that are tapped if the host calls them.
    pub model_apis: Vec<String>,
}

impl Plan {
    /// Opens the proxies and writes the files that the plan needs. They last as long as `run`. Each of
    /// `variables` is set to a proxy's URL.
    pub fn new(
        command: &[OsString],
        variables: &[(&str, Upstream)],
        machine: &Machine,
        run: &mut Run,
    ) -> io::Result<Self> {
        let (arguments, recipe) = Arguments::recognise(command, &RECIPES);
        let host = recipe.and_then(|recipe| Host::named(recipe.host));
        let env = run.search_path().map(|path| ("PATH".to_owned(), path)).into_iter().collect();
        let mut draft = Draft::new(Self { host, env, ..Self::default() }, arguments, machine.clone(), run);
        for (variable, upstream) in variables {
            let url = draft.proxy(None, upstream)?;
            draft.set(variable, &url);
            draft.machine.env.insert((*variable).into(), url);
        }
        match recipe.zip(host) {
            Some((recipe, host)) => (recipe.prepare)(&mut draft, host)?,
            None => program::prepare(&mut draft)?,
        }
        Ok(draft.finish())
    }

    /// What to change when no model request was seen. `proxy` is the command that taps one by hand.
    pub fn silent_model(&self, proxy: &str) -> Text {
        let Some(host) = self.host else { return WORDS.text("program-model-silent") };
        let words = WORDS.text(if self.model_apis.is_empty() { "host-model-untapped" } else { "host-model-silent" });
        words.with("host", host.name).with("apis", self.model_apis.join(", ")).with("proxy", proxy)
    }

    /// What to change when no server was seen. `didcall` is the path of this program.
    pub fn silent_servers(&self, didcall: &str) -> Text {
        let key = match self.host {
            None => "program-servers-silent",
            Some(_) if self.servers.is_empty() => "host-servers-untapped",
            Some(_) => "host-servers-silent",
        };
        let words = WORDS.text(key).with("host", self.host.map_or("", |host| host.name));
        words.with("servers", self.servers.join(", ")).with("didcall", serde_json::Value::from(didcall).to_string())
    }
}

#[test]
fn both_languages_say_the_same() {
    assert_eq!(WORDS.flaws(), [""; 0]);
}
