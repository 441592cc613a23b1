//! The server's process ended while it owed a call its reply.

use didcall_capture::Exit;

use super::prelude::*;

pub static RULE: Rule = rule!("crash-mid-call", Answered, Server, [Call(check)]);

fn check<'l>(scene: &Scene<'l>, call: &Call<'l>) -> Option<Finding> {
    let (attempt, Fate::Died(tap)) = (call.attempt()?, call.fate()?) else { return None };
    let log = LastWords::of(tap.log_between(attempt.request.origin.at, scene.now));
    let finding = RULE
        .finding()
        .citing(log.as_ref().map(LastWords::evidence))
        .citing(tap.exit_evidence())
        .citing(attempt.request.evidence());
    let Some(exit) = &tap.exit else { return Some(finding.saying("message-closed").advising("fix-closed")) };
    let finding = finding.with("status", status(exit.value));
    Some(match (log, exit.value) {
        (Some(log), _) if log.is_error => finding.caused_by(&log.cause()).with("error", log.cause()),
        (_, Exit::Signal(9) | Exit::Code(137)) => finding.saying("message-silent").advising("fix-killed"),
        (Some(log), _) => finding.with("error", log.cause()),
        (None, _) => finding.saying("message-silent").advising("fix-silent"),
    })
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn the_last_words_are_quoted() {
        let (stage, im, _, _) = sending(Wire::Stdio);
        im.log(
            "TypeError: Cannot read properties of undefined (reading 'id')\n    at send (im.js:9)\nNode.js v22.1.0\n",
        );
        im.exit(1);
        stage.fires("crash-mid-call", &["send_text", "status 1", "reading 'id'"]);
        assert_eq!(stage.calls(), ["send_text failed maybe"]);
    }

    #[test]
    fn a_host_that_quits_during_the_call_is_no_crash() {
        let (stage, im, _, _) = sending(Wire::Stdio);
        im.dismiss();
        stage.is_quiet();
        assert_eq!(stage.calls(), ["send_text cancelled maybe"]);
    }
}
