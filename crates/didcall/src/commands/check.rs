//! `didcall check`: find what is wrong with a server, or will be, without calling a tool.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use didcall_client::http::Url;
use didcall_client::survey;
use didcall_diagnose::Checkup;
use didcall_i18n::Text;
use didcall_report::{Asked, CheckReport, Question};
use serde_json::Value;

use crate::checking::WORDS;
use crate::checking::baseline::Baseline;
use crate::checking::lineup::{Entrant, lineup};
use crate::context::{Context, print, stream};
use crate::server::{Server, seconds};
use crate::settings::Settings;
use crate::talking::Talk;
use crate::{COULD_NOT_RUN, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// A URL, or a server's name in any host's config [default: every configured server]
    #[arg(value_name = "NAME|URL")]
    name: Option<String>,

    /// Warn of tools that were renamed, removed or changed since this file was saved
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// Save the tools as they are now
    #[arg(long, value_name = "FILE")]
    save_baseline: Option<PathBuf>,

    /// Leave a stream silent for this long, to see whether it is cut
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    idle: Option<Duration>,

    /// Check that a web page at this address may use the server (CORS)
    #[arg(long, value_name = "URL", value_parser = origin)]
    origin: Option<String>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    settings: Settings,

    #[command(flatten)]
    server: Server,
}

/// A server's tools as it listed them, or why it did not.
type Listed = Result<Vec<Value>, Text>;

pub fn run(mut args: Args, context: &Context) -> Outcome {
    args.server.headers.extend(args.origin.iter().map(|origin| format!("Origin: {origin}")));
    let question = Question { silenced: args.settings.silenced(context)?, ..Question::default() };
    let kept = args.save_baseline.as_deref().map(Baseline::read_if_there).transpose()?;
    let entrants = lineup(&args.server, args.name.as_deref(), context)?;
    let mut checkup = Checkup::default();
    checkup.hosts.extend(entrants.iter().map(|entrant| (entrant.name.clone(), entrant.hosts.clone())));
    if let Some(path) = &args.baseline {
        checkup.baseline.extend(saved_tools(path, &entrants, context)?);
    }

    let talk = Talk::begin(context)?;
    let lists = talk.run(survey_all(&entrants, &args, &talk, context)).ok_or_else(|| WORDS.text("interrupted"))?;
    let asked = entrants
        .iter()
        .zip(&lists)
        .map(|(it, list)| Asked { name: it.name.clone(), problem: list.as_ref().err().cloned() });
    let reading = talk.reading()?;
    let (report, screen) =
        (CheckReport::new(&reading, &question, &checkup, asked.collect(), args.idle.is_some()), context.screen());
    if args.json { stream(|out| report.write_json(out, screen.lang)) } else { print(&report.to_text(&screen)) }?;

    if let Some((path, mut baseline)) = args.save_baseline.as_ref().zip(kept) {
        let listed: Vec<_> =
            entrants.into_iter().zip(lists).filter_map(|(it, list)| Some((it.name, list.ok()?))).collect();
        let words = WORDS.text(if listed.is_empty() { "nothing-saved" } else { "saved" }).with("count", listed.len());
        if !listed.is_empty() {
            baseline.tools.extend(listed);
            baseline.save(path)?;
        }
        context.complain(&words.with("file", path.to_string_lossy()));
    }
    Ok(ExitCode::from(if report.has_alarm() || report.is_complete() {
        report.has_alarm().into()
    } else {
        COULD_NOT_RUN
    }))
}

async fn survey_all(entrants: &[Entrant], args: &Args, talk: &Talk, context: &Context) -> Vec<Listed> {
    let start = |entrant: &Entrant| {
        let (target, recording, idle) = (entrant.target.clone()?, talk.recording.clone(), args.idle);
        let options = args.server.options(&target, context)?;
        Ok(tokio::spawn(async move { survey(&target, &recording, options, idle).await }))
    };
    let mut lists = Vec::new();
    for running in entrants.iter().map(start).collect::<Vec<Result<_, Text>>>() {
        let listed = async {
            let tools = running?.await.map_err(|_| WORDS.text("interrupted"))?.map_err(|error| error.text())?;
            Ok(tools.iter().filter_map(|tool| didcall_wire::json::parse(&tool.raw).ok()).collect())
        };
        lists.push(listed.await);
    }
    lists
}

/// A baseline that has none of the servers is an error, since it would pass whatever they list.
fn saved_tools(path: &Path, entrants: &[Entrant], context: &Context) -> Result<Vec<(String, Vec<Value>)>, Text> {
    let baseline = Baseline::read(path)?;
    let lacks = |name: &str| WORDS.text("not-in-baseline").with("file", path.to_string_lossy()).with("name", name);
    let (mut saved, mut missing) = (Vec::new(), Vec::new());
    for Entrant { name, .. } in entrants.iter().filter(|entrant| entrant.target.is_ok()) {
        match baseline.name_of(name, entrants.len() == 1) {
            Some(key) => saved.push((name.clone(), baseline.tools[key].clone())),
            None => missing.push(name.as_str()),
        }
    }
    match missing.join(", ") {
        names if names.is_empty() => {}
        names if saved.is_empty() => return Err(lacks(&names)),
        names => context.complain(&lacks(&names)),
    }
    Ok(saved)
}

fn origin(address: &str) -> Result<String, &'static str> {
    let origin = address.trim().parse::<Url>().ok().map(|url| url.origin()).filter(|origin| origin.is_tuple());
    origin.map(|origin| origin.ascii_serialization()).ok_or("give the page's address, such as http://localhost:5173")
}
