//! `didcall call`: call one tool, read one resource or fetch one prompt.

use didcall_client::session::Options;
use didcall_client::typing::Shape;
use didcall_client::{Error, Session};
use didcall_diagnose::nearest;
use didcall_i18n::Text;
use didcall_report::Question;
use didcall_wire::mcp::CallResult;
use didcall_wire::{Str, json};
use serde_json::{Map, Value};

use crate::Outcome;
use crate::context::Context;
use crate::direct::arguments::Arguments;
use crate::direct::form::Form;
use crate::direct::{WORDS, conclude, in_session, interrupted, output};
use crate::server::Server;
use crate::settings::Settings;
use crate::talking::Talk;

const MOST_NAMES: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// The tool's name
    tool: String,

    /// key=value, typed by the tool's schema; key=@FILE for a file's text; @FILE for a JSON object
    #[arg(value_name = "KEY=VALUE", conflicts_with = "resource")]
    pairs: Vec<String>,

    /// The arguments as a JSON object, sent as they are
    #[arg(long, value_name = "JSON|@FILE", conflicts_with = "resource")]
    args: Option<String>,

    /// Take TOOL for a resource's URI, and read that
    #[arg(long, conflicts_with = "prompt")]
    resource: bool,

    /// Take TOOL for a prompt's name, and fetch that
    #[arg(long)]
    prompt: bool,

    /// Send the name although the server does not list it
    #[arg(long)]
    unlisted: bool,

    /// Fill in this field if the server asks for it
    #[arg(long, value_name = "KEY=VALUE", value_parser = |pair: &str| {
        pair.split_once('=').map(|(key, value)| (key.to_owned(), value.to_owned())).ok_or("use key=value")
    })]
    answer: Vec<(String, String)>,

    /// Print the whole result and the verdict as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    settings: Settings,

    #[command(flatten)]
    server: Server,
}

/// The server's result, or why the user's request was not sent.
type Asked = Result<Result<Str, Text>, Error>;

pub fn run(args: Args, context: &Context) -> Outcome {
    let question = Question { silenced: args.settings.silenced(context)?, ..Question::default() };
    let is_url =
        |word: &&str| word.split('=').next().is_some_and(|start| start.contains("://") && !start.contains('"'));
    let (urls, pairs): (Vec<_>, Vec<_>) = args.pairs.iter().map(String::as_str).partition(is_url);
    let arguments = Arguments::parse(args.args.as_deref(), pairs.into_iter().chain(urls.iter().skip(1).copied()))?;
    let target = args.server.target(urls.first().copied(), context)?;
    let lang = context.lang();
    let form = Form { server: target.name.clone(), lang, answers: args.answer.clone(), yes: args.server.yes };
    let options = args.server.options(&target, context)?;
    let options = Options { elicit: Some(form.into_callback()), notified: output::progress(), ..options };

    let talk = Talk::begin(context)?;
    let asked = in_session(&talk, &target, options, async |session| match () {
        () if args.resource => session.read_resource(&args.tool).await.map(Ok),
        () if args.prompt => get_prompt(&args, &arguments, session).await,
        () => call_tool(&args, &arguments, session).await,
    });
    let result = match asked {
        None => return interrupted(context),
        Some(Err(error)) => return conclude(&talk, &question, Some(error), args.json.then(Vec::new), context),
        Some(Ok(result)) => result?,
    };
    let failed = matches!(CallResult::parse(&result), CallResult::Complete(output) if output.is_error);
    if !args.json {
        output::print(&result, lang)?;
    }
    let failure = failed.then(|| Error::Other(WORDS.text("tool-failed")));
    conclude(&talk, &question, failure, args.json.then(|| vec![("result", result.to_string())]), context)
}

async fn call_tool(args: &Args, arguments: &Arguments, session: &Session) -> Asked {
    let tools = match session.tools().await {
        Err(error) if args.unlisted && error.rpc().is_some() => Vec::new(),
        tools => tools?,
    };
    let schema = match tools.iter().find(|tool| tool.name == args.tool) {
        Some(tool) if !session.can_call(tool) => return Ok(Err(WORDS.text("unusable").with("tool", &args.tool))),
        Some(tool) => tool.input_schema.as_deref().and_then(|schema| json::parse(schema).ok()).unwrap_or_default(),
        None if args.unlisted => Value::Null,
        None => return Ok(Err(not_listed(&args.tool, tools.iter().map(|tool| &*tool.name).collect()))),
    };
    match arguments.for_schema(Shape::of(&schema)) {
        Ok(members) => {
            session.call_tool(&args.tool, serde_json::value::to_raw_value(&members).ok().as_deref()).await.map(Ok)
        }
        Err(problem) => Ok(Err(problem)),
    }
}

async fn get_prompt(args: &Args, arguments: &Arguments, session: &Session) -> Asked {
    let prompts = session.prompts().await?;
    if !args.unlisted && !prompts.iter().any(|prompt| prompt["name"] == *args.tool) {
        return Ok(Err(not_listed(&args.tool, prompts.iter().filter_map(|prompt| prompt["name"].as_str()).collect())));
    }
    // A prompt's arguments are all strings.
    let declared = prompts.iter().filter(|it| it["name"] == *args.tool).filter_map(|it| it["arguments"].as_array());
    let names = declared.flatten().filter_map(|argument| argument["name"].as_str());
    let strings: Map<_, _> = names.map(|name| (name.to_owned(), serde_json::json!({"type": "string"}))).collect();
    match arguments.for_schema(Shape::of(&serde_json::json!({"properties": strings}))) {
        Ok(members) => session.get_prompt(&args.tool, serde_json::to_value(members).unwrap_or_default()).await.map(Ok),
        Err(problem) => Ok(Err(problem)),
    }
}

fn not_listed(name: &str, mut listed: Vec<&str>) -> Text {
    let words = match nearest(name, listed.iter().copied()) {
        Some(meant) => WORDS.text("mistyped").with("nearest", meant),
        None if listed.is_empty() => WORDS.text("none-listed"),
        None => {
            listed.truncate(MOST_NAMES + 1);
            listed.iter_mut().skip(MOST_NAMES).for_each(|more| *more = "…");
            WORDS.text("not-listed").with("names", listed.join(", "))
        }
    };
    words.with("name", name)
}
