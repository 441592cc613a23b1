//! `didcall why`: say what became of each call.

use std::path::PathBuf;
use std::process::ExitCode;

use didcall_report::{Question, Span};

use crate::context::{Context, print, stream};
use crate::settings::Settings;
use crate::{Outcome, WORDS, asking, since};

#[derive(clap::Args)]
pub struct Args {
    /// One call's id or the start of it, or files to import and judge [default: the latest activity]
    #[arg(value_name = "CALL | FILE")]
    subjects: Vec<PathBuf>,

    /// Judge all that the store holds
    #[arg(long)]
    all: bool,

    /// Judge from this moment on: 10m, 2h, 14:02 or 2030-05-01
    #[arg(long, value_name = "WHEN")]
    since: Option<String>,

    /// Only this run of `didcall run`, by the id in its verdict
    #[arg(long, value_name = "ID")]
    run: Option<String>,

    /// Only this server, by its tap's name
    #[arg(long, value_name = "NAME")]
    server: Option<String>,

    /// Only this tool. If it has no call, say how far it got
    #[arg(long, value_name = "NAME")]
    tool: Option<String>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    settings: Settings,
}

pub fn run(Args { subjects, all, since, run, server, tool, json, settings }: Args, context: &Context) -> Outcome {
    let screen = context.screen();
    let call = match &subjects[..] {
        [word] if !word.is_file() => {
            word.to_str().filter(|word| word.chars().all(char::is_alphanumeric)).map(Into::into)
        }
        _ => None,
    };
    if call.is_some() && (server.is_some() || tool.is_some()) {
        return Err(WORDS.text("call-and-filter"));
    }
    let captures = if call.is_none() { super::import::quietly(&subjects, context)? } else { Vec::new() };
    let span = match since {
        Some(since) => Span::Since(since::parse(&since, &screen.now)?),
        None if all || run.is_some() => Span::All,
        None => Span::Latest,
    };
    let question = Question { span, call, run, server, tool, captures, silenced: settings.silenced(context)? };
    asking::with_report(&question, context, |report| {
        if json { stream(|out| report.write_json(out, screen.lang)) } else { print(&report.to_text(&screen)) }?;
        Ok(ExitCode::from(u8::from(report.has_alarm())))
    })
}
