//! `didcall mcp`: serve verdicts and evidence to a coding agent.

use std::process::ExitCode;

use didcall_agent::{Agent, Allowed};

use crate::Outcome;
use crate::context::Context;
use crate::settings::Settings;

#[derive(clap::Args)]
pub struct Args {
    /// Also let the agent do this, on servers in your hosts' configs [default: it only reads]
    #[arg(long, value_name = "WHAT", value_delimiter = ',', ignore_case = true)]
    allow: Vec<Act>,

    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Act {
    /// Start or contact a server, and list its tools
    Check,
    /// Send a recorded call again, if its tool is marked read-only
    Replay,
    /// Send any recorded call again, with any arguments and without asking you
    ReplayWrites,
}

pub fn run(Args { allow, settings }: Args, context: &Context) -> Outcome {
    let [check, replay, writes] = [Act::Check, Act::Replay, Act::ReplayWrites].map(|act| allow.contains(&act));
    let allowed = Allowed { check, replay: replay || writes, writes };
    let silenced = &|| settings.silenced(context);
    Agent { store: context.store()?, lang: context.lang(), allowed, silenced }.serve_stdio()?;
    Ok(ExitCode::SUCCESS)
}
