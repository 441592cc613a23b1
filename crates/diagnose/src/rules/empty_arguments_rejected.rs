//! The host failed to parse the empty argument text of a tool that needs no arguments.

use super::prelude::*;

pub static RULE: Rule = rule!("empty-arguments-rejected", Assembled, Host, [Call(check)]);

fn check<'l>(_: &Scene<'l>, call: &Call<'l>) -> Option<Finding> {
    let (emitted, told) = (call.own_emission().filter(|_| call.attempts.is_empty())?, call.told()?);
    let (_, made) = emitted.call?;
    let parse_error = || {
        pattern!(r"(?i-u:end of (?:JSON )?input|Expecting value|EOF while parsing|JSON ?(?:parse|decode)|invalid JSON|pars(?:e|ing))|解析").is_match(told.text())
    };
    (made.arguments.trim().is_empty()
        && told.text().len() < 1000
        && call.told_gist() != Some(Gist::Success)
        && parse_error())
    .then(|| RULE.finding().with("told", quote(told.text())).citing(emitted.evidence()).citing(told.evidence()))
    .filter(|_| call.told_failure().is_some() || call.target().is_some())
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    fn called_with_nothing() -> (Stage, Server, Chat) {
        let stage = Stage::default();
        let im = stage.server("im", Wire::Stdio).with_tool(tool("whoami", "The account in use.", &[])).connect();
        let mut chat = stage.chat(&[&im]);
        chat.emit("im__whoami", "");
        (stage, im, chat)
    }

    #[test]
    fn the_host_parses_the_empty_string() {
        let (stage, _, mut chat) = called_with_nothing();
        chat.admit("SyntaxError: Unexpected end of JSON input");
        stage.fires("empty-arguments-rejected", &["whoami", "{}"]);
    }

    #[test]
    fn a_host_that_reads_it_as_no_arguments_is_fine() {
        let (stage, im, mut chat) = called_with_nothing();
        im.call("whoami", "{}").text("acct_1");
        chat.tell("acct_1").say("You are acct_1.");
        assert_eq!(stage.calls(), ["whoami ok yes"]);
    }
}
