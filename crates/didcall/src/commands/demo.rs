//! `didcall demo`: play staged calls through real taps, and judge what they recorded.

use std::io::{self, Write};
use std::process::ExitCode;

use didcall_capture::Store;
use didcall_demo::{SCENES, Scene, Scratch, Stage};
use didcall_i18n::{Catalog, Lang, Text, catalog};
use didcall_report::{Question, Reading, Report};

use crate::Outcome;
use crate::context::Context;

static WORDS: Catalog = catalog!("demo");

#[derive(clap::Args)]
pub struct Args {
    /// Play just one: good-call, fabricated-success, stale-instructions, stream-cut or nested-event-loop
    fault: Option<String>,
}

#[derive(clap::Args)]
pub struct ServerArgs {
    scene: String,
}

pub fn run(args: Args, context: &Context) -> Outcome {
    let scenes = match &args.fault {
        Some(name) => std::slice::from_ref(scene_named(name)?),
        None => &SCENES,
    };
    let scratch = context.store.is_none().then(Scratch::replacing_earlier_ones).transpose();
    let scratch = scratch.map_err(|error| WORDS.text("no-scratch").with("error", error.to_string()))?;
    let store = scratch.as_ref().map_or_else(|| context.store(), |scratch| Ok(scratch.store.clone()))?;
    match play(scenes, &store, context.lang()) {
        Err(error)
            if error.downcast_ref().is_none_or(|error: &io::Error| error.kind() != io::ErrorKind::BrokenPipe) =>
        {
            Err(WORDS
                .text("could-not-play")
                .with("store", store.root().display().to_string())
                .with("error", error.to_string()))
        }
        _ => Ok(ExitCode::SUCCESS),
    }
}

fn play(scenes: &'static [Scene], store: &Store, lang: Lang) -> didcall_demo::Result<()> {
    let stage = Stage { program: &std::env::current_exe()?, store, lang };
    let say = |key| WORDS.text(key).render(lang);
    let mut out = anstream::stdout();
    writeln!(out, "{}\n{}", say("staged"), say("really"))?;
    for scene in scenes {
        writeln!(out, "\n{}: {}", scene.name, scene.premise().render(lang))?;
        writeln!(out, "  {}  {}", say("user"), scene.request().render(lang))?;
        let performance = stage.play(scene)?;
        writeln!(out, "  {}  {}", say("assistant"), performance.answer)?;
        let reading = Reading::whole(store)?;
        let verdict = Report::new(&reading, &Question::default()).verdict;
        for finding in verdict.calls.last().into_iter().flat_map(|call| verdict.findings_on(call.id)) {
            writeln!(out, "  {}", didcall_report::inert::say(&finding.message(), lang))?;
        }
    }
    Ok(())
}

/// The stdio server that the demo's host starts behind a tap.
pub fn serve(args: ServerArgs, context: &Context) -> Outcome {
    // Its pipes fail only when the host has gone, and then nobody is left to tell.
    let served = didcall_demo::serve_stdio(scene_named(&args.scene)?, context.lang());
    Ok(served.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

fn scene_named(name: &str) -> Result<&'static Scene, Text> {
    let names = SCENES.each_ref().map(|scene| scene.name).join(", ");
    Scene::named(name)
        .ok_or_else(|| WORDS.text("no-such-scene").with("name", name.escape_debug().to_string()).with("names", names))
}

#[test]
fn both_languages_say_the_same() {
    assert_eq!(WORDS.flaws(), [""; 0]);
}
