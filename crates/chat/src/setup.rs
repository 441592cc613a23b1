//! What a chat starts from.

use std::sync::Arc;
use std::time::Duration;

use didcall_capture::Store;
use didcall_client::Target;
use didcall_client::session::Options;
use didcall_diagnose::Silence;
use didcall_models::{Choice, Step};

/// Gives a server's session its revision and its login. The limits are the chat's.
pub type Connect = Arc<dyn Fn(&Target) -> Options + Send + Sync>;

#[derive(Clone)]
pub struct Setup {
    pub store: Store,
    pub model: Choice,
    /// The user must have agreed to each. See [`didcall_direct::Consent`].
    pub servers: Vec<Target>,
    pub connect: Connect,
    /// In place of didcall's own prompt. The servers' instructions follow either.
    pub system: Option<String>,
    /// Whether tools that are not marked read-only run without asking.
    pub approve_all: bool,
    /// How many replies with calls may follow one message.
    pub most_rounds: u32,
    /// How long to wait for a server's reply. Progress extends it.
    pub patience: Duration,
    /// What was said before. It is not part of the transcript.
    pub history: Vec<Step>,
    pub aliases: Vec<Alias>,
    /// Pairs of a tool, by either of its names, and the description to offer in place of the server's.
    pub descriptions: Vec<(String, String)>,
    pub silenced: Vec<Silence>,
}

/// The name under which an earlier host offered a tool, and which its history therefore uses.
#[derive(Clone, Debug)]
pub struct Alias {
    pub server: String,
    pub tool: String,
    pub name: String,
}

impl Setup {
    /// With no server yet. Stored logins are sent, and no browser is opened.
    pub fn new(store: Store, model: Choice) -> Self {
        let logins = store.clone();
        Self {
            store,
            model,
            servers: Vec::new(),
            connect: Arc::new(move |target| didcall_direct::options(target, &logins, None)),
            system: None,
            approve_all: false,
            most_rounds: 25,
            patience: Duration::from_secs(120),
            history: Vec::new(),
            aliases: Vec::new(),
            descriptions: Vec::new(),
            silenced: Vec::new(),
        }
    }
}
