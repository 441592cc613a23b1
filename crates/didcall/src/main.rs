//! The command line: one file a command, and no logic of its own.

mod asking;
mod attaching;
mod chat;
mod choosing;
mod commands;
mod context;
mod direct;
mod gating;
mod model;
mod saving;
mod server;
mod settings;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use didcall_i18n::{Catalog, Lang, Text, catalog};
use didcall_report::since;

use crate::commands::Command;
use crate::context::Context;

static WORDS: Catalog = catalog!("main");

/// The exit status of a command that could not do its job.
const COULD_NOT_RUN: u8 = 2;

/// A command's exit status, or one sentence on why it could not run and what to do next.
type Outcome = Result<ExitCode, Text>;

/// Did that LLM tool call really happen, and if not, where did it die and why?
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Where captures are kept [default: ~/.didcall]
    #[arg(long, global = true, value_name = "DIR")]
    store: Option<PathBuf>,

    /// Language of messages: en or zh [default: from the locale]
    #[arg(long, global = true, value_parser = |tag: &str| Lang::parse(tag).ok_or("use en or zh"))]
    lang: Option<Lang>,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let context = Context { store: cli.store, lang: cli.lang };
    cli.command.run(&context).unwrap_or_else(|problem| {
        context.complain(&problem);
        ExitCode::from(COULD_NOT_RUN)
    })
}

#[test]
fn both_languages_say_the_same() {
    assert_eq!(WORDS.flaws(), [""; 0]);
}

/// A doc comment on a struct of options would replace it.
#[test]
fn a_commands_help_opens_with_its_line_from_the_list() {
    let summaries = |cli: &clap::Command| -> Vec<_> {
        let commands = cli.get_subcommands().filter(|command| command.get_name() != "help");
        commands.map(|command| command.get_about().map(ToString::to_string)).collect()
    };
    let mut cli = <Cli as clap::CommandFactory>::command();
    let listed = summaries(&cli);
    cli.build();
    assert_eq!(summaries(&cli), listed);
}
