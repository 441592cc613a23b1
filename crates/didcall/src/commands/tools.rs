//! `didcall tools`: list what a server offers.

use std::process::ExitCode;

use didcall_client::Session;
use didcall_report::{Question, inert};

use crate::Outcome;
use crate::context::{Context, print};
use crate::server::Server;
use crate::talking::Talk;

#[derive(clap::Args)]
pub struct Args {
    /// A URL, or a server's name in any host's config
    #[arg(value_name = "NAME|URL")]
    name: Option<String>,

    #[command(flatten)]
    server: Server,
}

pub fn run(Args { name, server }: Args, context: &Context) -> Outcome {
    let target = server.target(name.as_deref(), context)?;
    let options = server.options(&target, context)?;
    let talk = Talk::begin(context)?;
    let listed = talk.run(async {
        let session = Session::open(&target, &talk.recording, options).await?;
        let tools = session.tools().await;
        session.close().await;
        tools
    });
    match listed {
        Some(Ok(tools)) => print(&tools.iter().map(|tool| inert::line(&tool.name) + "\n").collect::<String>())?,
        _ => {
            talk.with_report(&Question::default(), |report| print(&report.to_text(&context.screen())))?;
            return Ok(ExitCode::FAILURE);
        }
    };
    Ok(ExitCode::SUCCESS)
}
