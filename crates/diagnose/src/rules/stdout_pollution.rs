//! A stdio server wrote something other than messages to stdout.

use didcall_wire::{Flaw, Side, Stray};

use super::prelude::*;
use crate::ledger::Seen;

pub static RULE: Rule = rule!("stdout-pollution", Connected, Server, [Connection(check), Call(in_a_call)]);

fn check<'l>(scene: &Scene<'l>, connection: &'l Connection) -> Option<Finding> {
    let (ledger, tap) = (scene.ledger, scene.tap(connection));
    let strays =
        || connection.strays.iter().filter(|stray| connection.transport == Transport::Stdio && pollutes(stray));
    strays().next()?;
    let mut others = ledger.requests.pick(&connection.requests).filter(|request| request.call().is_none());
    if let Some(spoilt) = others.find_map(|request| request.garbled().filter(|stray| pollutes(stray))) {
        return Some(glued(spoilt).advising(fix(tap)));
    }
    // What a server prints as it ends, with nobody listening, harms no one.
    let heard = |stray: &&Seen<Stray>| tap.dismissed.is_none_or(|dismissed| stray.origin.record < dismissed.record);
    let stray = strays().filter(heard).find(|stray| stray.message.is_none())?;
    let finding = RULE.finding().with("text", quote(&stray.text)).citing(stray.evidence().marking(&stray.text));
    let hung_up = tap.dismissed.is_some() && connection.initialized.is_none() && connection.listings.is_empty();
    Some(
        if hung_up && connection.requests.len() <= 1 {
            finding.saying("message-hung-up").lasting()
        } else {
            finding.warning()
        }
        .advising(fix(tap)),
    )
}

fn in_a_call<'l>(scene: &Scene<'l>, call: &Call<'l>) -> Option<Finding> {
    let Fate::Garbled(stray) = call.fate()? else { return None };
    let connection = scene.connection(call.attempt()?);
    (pollutes(stray) && connection.transport == Transport::Stdio)
        .then(|| glued(stray).saying("message-call").advising(fix(scene.tap(connection))).at(Checkpoint::Answered))
}

fn pollutes(stray: &Stray) -> bool {
    stray.from == Side::Server && matches!(stray.flaw, Flaw::NotJsonRpc | Flaw::Glued)
}

fn glued(stray: &Seen<Stray>) -> Finding {
    let around = stray.message.as_ref().and_then(|message| stray.text.split_once(message.raw.as_str()));
    let text =
        around.map_or(stray.text.as_str(), |(before, after)| if before.trim().is_empty() { after } else { before });
    RULE.finding().saying("message-glued").with("text", quote(text)).citing(stray.evidence().marking(text))
}

fn fix(tap: &Tap) -> &'static str {
    match runtime(tap) {
        Some(Runtime::Python) => "fix-python",
        Some(Runtime::Node) => "fix-node",
        None => "fix",
    }
}

#[cfg(test)]
mod tests {
    use crate::Severity;
    use crate::stage::*;

    #[test]
    fn a_banner_is_a_warning() {
        let stage = Stage::default();
        let im = stage.server("im", Wire::Stdio);
        im.print("Listening on stdio\n");
        im.connect();
        assert_eq!(stage.fires("stdout-pollution", &["Listening on stdio", "sys.stderr"]).severity, Severity::Warning);
    }

    #[test]
    fn text_on_the_replys_line_breaks_the_call() {
        let (stage, im, _, request) = sending(Wire::Stdio);
        im.print("working... ");
        request.text("Delivered");
        stage.fires("stdout-pollution", &["working...", "send_text"]);
        assert_eq!((stage.calls(), stage.alarms().len()), (vec!["send_text failed yes".to_owned()], 1));
    }

    #[test]
    fn anything_may_go_to_stderr() {
        let (stage, im, _, request) = sending(Wire::Stdio);
        im.log("Traceback (most recent call last):\nValueError: retrying\n");
        request.text("Delivered");
        stage.is_quiet();
    }
}
