//! `didcall tap`: run a stdio server and record its traffic.

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;
use std::sync::Arc;

use didcall_capture::{Header, Recorder, Source, secrets};
use didcall_i18n::{Catalog, Text, catalog};
use didcall_tap::Tap;

use crate::Outcome;
use crate::context::Context;

static WORDS: Catalog = catalog!("tap");

/// What shells exit with when a command cannot be found, or cannot be run.
const NOT_FOUND: u8 = 127;
const NOT_RUNNABLE: u8 = 126;

#[derive(clap::Args)]
pub struct Args {
    /// What to call this server [default: its package or script]
    #[arg(long, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    name: Option<String>,

    /// The server's command line, after `--`
    #[arg(trailing_var_arg = true)]
    command: Vec<OsString>,
}

pub fn run(Args { name, command }: Args, context: &Context) -> Outcome {
    if command.is_empty() {
        return Err(WORDS.text("no-command"));
    }
    let tap = Tap::take_over_process().map_err(|error| could_not_start(&error))?;
    let name = name.unwrap_or_else(|| didcall_tap::name_of_command(&command));
    let recorder = start_recording(didcall_tap::header(&name, Source::Tap, &command), context);
    let status = tap.run(&command, &recorder);
    recorder.close();
    match status {
        Ok(status) => didcall_os::process::exit_like(status),
        Err(error) => Ok(could_not_spawn(&command, &error, context)),
    }
}

/// A store that cannot be written loses the recording, never the traffic.
pub fn start_recording(header: Header, context: &Context) -> Arc<Recorder> {
    let started = context.store().and_then(|store| {
        let trouble = |key, error: &io::Error| WORDS.text(key).with("error", error.to_string());
        let folder = store.root().display().to_string();
        let (later, paused_in) = (context.clone(), folder.clone());
        let paused = move |error: &io::Error| later.complain(&trouble("paused", error).with("store", &paused_in));
        Recorder::start(&store, header, paused).map_err(|error| trouble("not-recording", &error).with("store", folder))
    });
    Arc::new(started.unwrap_or_else(|problem| {
        context.complain(&problem);
        Recorder::discarding()
    }))
}

pub fn could_not_spawn(command: &[OsString], error: &io::Error, context: &Context) -> ExitCode {
    let program = command[0].to_string_lossy();
    let (key, status) = match error.kind() {
        io::ErrorKind::NotFound if program.contains(' ') => ("not-found-with-spaces", NOT_FOUND),
        io::ErrorKind::NotFound => ("not-found", NOT_FOUND),
        _ => ("not-runnable", NOT_RUNNABLE),
    };
    context.complain(&WORDS.text(key).with("program", secrets::mask(&program)).with("error", error.to_string()));
    ExitCode::from(status)
}

pub fn could_not_start(error: &io::Error) -> Text {
    WORDS.text("could-not-start").with("error", error.to_string())
}

#[test]
fn both_languages_say_the_same() {
    assert_eq!(WORDS.flaws(), [""; 0]);
}
