//! `didcall tools`: list what a server offers.

use didcall_report::Question;

use crate::Outcome;
use crate::context::{Context, print};
use crate::direct::listing::Listing;
use crate::direct::{conclude, in_session, interrupted};
use crate::server::Server;
use crate::settings::Settings;
use crate::talking::Talk;

#[derive(clap::Args)]
pub struct Args {
    /// A URL, or a server's name in any host's config
    #[arg(value_name = "NAME|URL")]
    name: Option<String>,

    /// Print JSON, with the whole schemas
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    settings: Settings,

    #[command(flatten)]
    server: Server,
}

pub fn run(Args { name, json, settings, server }: Args, context: &Context) -> Outcome {
    let question = Question { silenced: settings.silenced(context)?, ..Question::default() };
    let target = server.target(name.as_deref(), context)?;
    let options = server.options(&target, context)?;
    let talk = Talk::begin(context)?;
    let listed = in_session(&talk, &target, options, async |session| {
        let listing = Listing::of(&target.name, session).await?;
        // A server may take a second to stop, and nobody should wait for that.
        let printed = if json { Ok(true) } else { print(&listing.to_text(&context.screen())) };
        Ok(printed.map(|_| listing))
    });
    match listed {
        None => interrupted(context),
        Some(Err(error)) => conclude(&talk, &question, Some(error), json.then(Vec::new), context),
        Some(Ok(listing)) => {
            let listing = listing?;
            conclude(&talk, &question, listing.failure.clone(), json.then(|| listing.to_json()), context)
        }
    }
}
