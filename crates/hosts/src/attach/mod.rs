//! Puts `didcall tap` in front of the servers of a config, and takes it away again.
//!
//! A [`Job`] first makes a [`Plan`] for each file, which can be shown, and then carries it out. Nothing is kept
//! outside the config: all that detaching needs is in the entry itself.

mod obstacle;
mod remote;
mod rewrite;
mod save;
mod splice;
mod tap;
mod targets;

use std::iter;

use didcall_i18n::{Catalog, Text, catalog};

use self::rewrite::{rewritable, rewrite};
pub use self::tap::Tap;
pub use self::targets::Targets;
use crate::{Config, Host, Launch, Server};

static WORDS: Catalog = catalog!("attach");

/// A host that saves its file all the time can get in the way more than once.
const MOST_ATTEMPTS: usize = 3;

pub enum Job {
    Attach(Tap),
    /// Remote servers too, each through a bridge.
    AttachAll(Tap),
    Detach,
}

pub struct Plan {
    pub config: Config,
    /// One for each of the config's servers.
    pub steps: Vec<Step>,
    /// Git tracks the file and the user did not name it, so its changes are held back.
    pub held_by_git: bool,
}

#[derive(Clone, Debug)]
pub enum Step {
    /// To these words, the command first, or back to this URL.
    Change(Vec<String>),
    AlreadyAttached,
    /// At this URL. Only a bridge or a running proxy can record it.
    Remote(String),
    Leave(Text),
    /// Nothing to do, and nothing to say.
    Pass,
}

impl Job {
    /// `None` when detaching.
    pub fn tap(&self) -> Option<&Tap> {
        if let Self::Attach(tap) | Self::AttachAll(tap) = self { Some(tap) } else { None }
    }

    /// A plan for each file, or why it cannot be read.
    pub fn plan(&self, targets: &Targets) -> Vec<Result<Plan, Text>> {
        let configs: Vec<_> = targets.files.iter().map(|file| file.read()).collect();
        let all: Vec<_> = configs.iter().flatten().collect();
        let plan = |config: &Config| {
            let mut steps: Vec<_> = config.servers.iter().map(|server| self.step(server, config, &all)).collect();
            let wanted: Vec<_> = changes(&steps).collect();
            let possible = rewritable(self, config, &wanted);
            for index in wanted.into_iter().filter(|index| possible.binary_search(index).is_err()) {
                steps[index] = Step::Leave(WORDS.text("unusual-layout"));
            }
            let held_by_git = !possible.is_empty() && !targets.named && targets::git_tracks(&config.file.path);
            Plan { config: config.clone(), steps, held_by_git }
        };
        configs.iter().map(|config| config.as_ref().map(plan).map_err(Text::clone)).collect()
    }

    fn step(&self, server: &Server, config: &Config, all: &[&Config]) -> Step {
        if let Some(step) = remote::step(self, server, config, all) {
            return step;
        }
        let stdio = match (&server.launch, self.tap()) {
            (Launch::Stdio(stdio), _) => stdio,
            (Launch::Remote(remote), Some(_)) if !server.disabled => return Step::Remote(remote.url.clone()),
            (Launch::Other, Some(_)) => return obstacle::malformed(server).map_or(Step::Pass, Step::Leave),
            _ => return Step::Pass,
        };
        match (self.tap(), Tap::attached_to(server)) {
            (_, None) if server.wrapper().is_some() => Step::Leave(WORDS.text("wrapped-by-hand")),
            (None, None) => Step::Pass,
            (None, Some(_)) => Step::Change(stdio.unwrapped().words()),
            (Some(tap), Some(attached)) if *tap == attached => Step::AlreadyAttached,
            (Some(tap), attached) => {
                let in_entry = || attached.is_none().then(|| obstacle::in_entry(server, config, all))?;
                let obstacle = obstacle::in_tap(tap, config).or_else(in_entry);
                obstacle.map_or_else(|| Step::Change(tap.in_front_of(server)), Step::Leave)
            }
        }
    }

    /// Makes the plan's changes in the file as it is now, so that what a host saved meanwhile is kept.
    pub fn carry_out(&self, plan: &Plan) -> Result<(), Text> {
        let file = &plan.config.file;
        let problem = |key| WORDS.text(key).with("file", file.path.to_string_lossy());
        for _ in 0..MOST_ATTEMPTS {
            let now = file.read()?;
            let place_now = |index| {
                let is_it =
                    |place: &usize| now.servers.get(*place).is_some_and(|it| same(it, &plan.config.servers[index]));
                iter::once(index).chain(0..now.servers.len()).find(is_it)
            };
            let chosen: Option<Vec<_>> = changes(&plan.steps).map(place_now).collect();
            let Some(text) = chosen.and_then(|chosen| rewrite(self, &now, &chosen)) else { break };
            let saved = save::replace(&file.path, &now.text, &text);
            if saved.map_err(|error| problem("unwritable").with("error", error.to_string()))? {
                return Ok(());
            }
        }
        Err(problem("changed-meanwhile"))
    }
}

impl Plan {
    /// How many servers carrying it out would change.
    pub fn change_count(&self) -> usize {
        if self.held_by_git { 0 } else { changes(&self.steps).count() }
    }
}

impl Host {
    /// What this host does differently for a wrapped server.
    pub fn side_effect_of_attaching(&self) -> Option<Text> {
        self.side_effect.map(|key| WORDS.text(key))
    }
}

fn changes(steps: &[Step]) -> impl Iterator<Item = usize> {
    steps.iter().enumerate().filter(|(_, step)| matches!(step, Step::Change(_))).map(|(index, _)| index)
}

fn same(one: &Server, other: &Server) -> bool {
    (&one.name, &one.project) == (&other.name, &other.project) && one.entry.to_json() == other.entry.to_json()
}

#[test]
fn both_languages_say_the_same() {
    assert_eq!(WORDS.flaws(), [""; 0]);
}
