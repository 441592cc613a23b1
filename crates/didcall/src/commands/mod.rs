//! The list of commands.

mod attach;
mod bridge;
mod call;
mod chat;
mod check;
mod demo;
mod detach;
mod explain;
mod export;
pub mod import;
mod log;
mod login;
mod mcp;
mod mock;
mod otlp;
mod proxy;
mod prune;
mod replay;
mod report;
mod run;
mod show;
mod status;
mod tap;
mod tools;
mod ui;
mod watch;
mod why;

use crate::context::Context;
use crate::{Outcome, attaching};

// Only the command that was asked for has its options built, since a tap starts with every server.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Run a terminal host or your own program with both wires tapped, then say what became of its calls
    Run(run::Args),
    /// Change your hosts' configs so that their stdio servers are recorded
    Attach(attach::Args),
    /// Undo attach
    Detach(attaching::Args),
    /// Run a stdio MCP server, or bridge to a remote one, and record the traffic
    Tap(tap::Args),
    /// Record the traffic to a model API or to an MCP server on HTTP
    Proxy(proxy::Args),
    /// Take in a HAR file or a log that was recorded without didcall
    Import(import::Args),
    /// Say what became of each call, and why one failed
    Why(why::Args),
    /// Follow calls as they happen, and say at once why one fails
    Watch(watch::Args),
    /// Open the verdicts in a browser, live
    Ui(ui::Args),
    /// Let a coding agent ask what failed and why, as an MCP server on stdio
    Mcp(mcp::Args),
    /// Print one call's messages on both wires
    Show(show::Args),
    /// Print every message
    Log(log::Args),
    /// Write a verdict to one file for someone else, with secrets masked
    Report(report::Args),
    /// Write a verdict or its traffic in a format that other tools read
    Export(Box<export::Args>),
    /// Send a recorded call again, and say which side is at fault
    Replay(replay::Args),
    /// Stand in for a recorded server, and fail on request
    Mock(mock::Args),
    /// List a server's tools, resources and prompts
    Tools(tools::Args),
    /// Call a tool, read a resource or fetch a prompt
    Call(call::Args),
    /// Talk to a model that has your servers' tools, and see what becomes of each call
    Chat(Box<chat::Args>),
    /// Log in to a remote server with OAuth
    Login(Box<login::Args>),
    /// Forget and revoke a login
    Logout(login::Which),
    /// Find what is wrong with a server, or will be, without calling a tool
    Check(Box<check::Args>),
    /// Say what is attached, which taps are live, and what the store holds
    Status(status::Args),
    /// Delete old captures, now or from now on
    Prune(prune::Args),
    /// Say what a rule detects and how to fix it, or list the rules
    Explain(explain::Args),
    /// Play a good call and four failures, with no key or network
    Demo(demo::Args),
    #[command(hide = true)]
    DemoServer(demo::ServerArgs),
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        match self {
            Self::Run(args) => run::run(args, &context.within_run()),
            Self::Attach(args) => attach::run(&args, context),
            Self::Detach(args) => detach::run(&args, context),
            Self::Tap(args) => tap::run(args, context),
            Self::Proxy(args) => proxy::run(args, context),
            Self::Import(args) => import::run(args, context),
            Self::Status(args) => status::run(args, context),
            Self::Prune(args) => prune::run(args, context),
            Self::Why(args) => why::run(args, context),
            Self::Watch(args) => watch::run(args, context),
            Self::Ui(args) => ui::run(args, context),
            Self::Mcp(args) => mcp::run(args, context),
            Self::Show(args) => show::run(args, context),
            Self::Log(args) => log::run(args, context),
            Self::Report(args) => report::run(args, context),
            Self::Export(args) => export::run(*args, context),
            Self::Replay(args) => replay::run(args, context),
            Self::Mock(args) => mock::run(args, context),
            Self::Call(args) => call::run(args, context),
            Self::Chat(args) => chat::run(*args, &context.within_run()),
            Self::Tools(args) => tools::run(args, context),
            Self::Login(args) => login::log_in(*args, context),
            Self::Logout(which) => login::log_out(which, context),
            Self::Check(args) => check::run(*args, context),
            Self::Explain(args) => explain::run(args, context),
            Self::Demo(args) => demo::run(args, context),
            Self::DemoServer(args) => demo::serve(args, context),
        }
    }
}
