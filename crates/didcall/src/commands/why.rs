//! `didcall why`: say what became of each call.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use didcall_report::{Question, Reading, Report};

use crate::context::Context;
use crate::{Outcome, WORDS};

#[derive(clap::Args)]
pub struct Args {
    /// Judge all that the store holds
    #[arg(long)]
    all: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(_: Args, context: &Context) -> Outcome {
    let store = context.store()?;
    let about_store = |key| WORDS.text(key).with("store", store.root().display().to_string());
    let reading =
        Reading::whole(&store).map_err(|error| about_store("store-unreadable").with("error", error.to_string()))?;
    if reading.ledger.taps.is_empty() {
        return Err(about_store("store-empty"));
    }
    let report = Report::new(&reading, &Question::default());
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    match report.write_json(&mut out, context.lang()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(WORDS.text("cannot-write").with("error", error.to_string()))
        }
        _ => Ok(ExitCode::from(u8::from(report.has_alarm()))),
    }
}
