//! Asks servers for their tools, side by side, and has the rules judge what they said. It never calls a tool.

use std::time::Duration;

use didcall_client::session::Options;
use didcall_client::{Recording, Target, survey};
use didcall_diagnose::Checkup;
use didcall_i18n::Text;
use didcall_report::Asked;
use serde_json::Value;

use crate::WORDS;

/// A server to check.
pub struct Entrant {
    /// No two are the same.
    pub name: String,
    /// The ids of the hosts that have it.
    pub hosts: Vec<&'static str>,
    pub target: Result<Target, Text>,
}

/// A server's tools as it listed them, or why it did not.
pub type Listed = Result<Vec<Value>, Text>;

/// One list for each entrant. `idle` leaves each one's stream silent for that long.
pub async fn survey_all(
    entrants: &[Entrant],
    recording: &Recording,
    options: impl Fn(&Target) -> Result<Options, Text>,
    idle: Option<Duration>,
) -> Vec<Listed> {
    let start = |entrant: &Entrant| {
        let (target, recording) = (entrant.target.clone()?, recording.clone());
        let options = options(&target)?;
        Ok(tokio::spawn(async move { survey(&target, &recording, options, idle).await }))
    };
    let mut lists = Vec::new();
    for running in entrants.iter().map(start).collect::<Vec<Result<_, Text>>>() {
        let listed = async {
            let tools = running?.await.map_err(|_| WORDS.text("check-interrupted"))?.map_err(|error| error.text())?;
            Ok(tools.iter().filter_map(|tool| didcall_wire::json::parse(&tool.raw).ok()).collect())
        };
        lists.push(listed.await);
    }
    lists
}

/// What the rules need to know besides the traffic.
pub fn checkup(entrants: &[Entrant]) -> Checkup {
    Checkup { hosts: entrants.iter().map(|it| (it.name.clone(), it.hosts.clone())).collect(), ..Checkup::default() }
}

/// What the report needs to know besides the traffic.
pub fn asked(entrants: &[Entrant], lists: &[Listed]) -> Vec<Asked> {
    let problems = lists.iter().map(|list| list.as_ref().err().cloned());
    entrants.iter().zip(problems).map(|(entrant, problem)| Asked { name: entrant.name.clone(), problem }).collect()
}
