//! A call has shown no sign of life for longer than nearly any tool takes.

use super::prelude::*;

pub static RULE: Rule = rule!("call-never-answered", Answered, Tool, [Call(check)]);

/// Only a few hosts wait longer than this.
const DEADLINE: Duration = Duration::from_secs(600);

fn check<'l>(scene: &Scene<'l>, call: &Call<'l>) -> Option<Finding> {
    let attempt =
        call.attempt().filter(|attempt| matches!(attempt.fate, Fate::Waiting) && attempt.request.answer.is_none())?;
    let request = attempt.request;
    let silence = between(request.progress().last().map_or(request.origin.at, |progress| progress.at()), scene.now);
    let asking_the_user =
        scene.connection(attempt).asks.iter().any(|ask| ask.answer.is_none() && ask.origin.at > request.origin.at);
    let log = || LastWords::of(scene.log_during(attempt)).map(|log| log.evidence());
    (silence > DEADLINE && !asking_the_user && call.told().is_none()).then(|| {
        RULE.finding()
            .likely()
            .warning()
            .with("minutes", silence.as_secs() / 60)
            .citing(request.evidence())
            .citing(log())
    })
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn a_tool_that_hangs() {
        let (stage, ..) = sending(Wire::Stdio);
        stage.wait(500.0);
        stage.is_quiet();
        stage.wait(500.0);
        stage.fires("call-never-answered", &["16 minutes"]);
    }

    #[test]
    fn a_task_that_is_polled_is_one_call() {
        let (stage, im, mut chat, request) = sending(Wire::Http);
        request.result(json!({"task": {"taskId": "t1", "status": "working"}}));
        stage.wait(1000.0);
        im.request("tasks/get", json!({"taskId": "t1"})).result(json!({"taskId": "t1", "status": "completed"}));
        assert_eq!(stage.calls(), ["send_text pending maybe"]);
        im.request("tasks/result", json!({"taskId": "t1"})).text("Delivered");
        chat.tell("Delivered").say("Sent.");
        stage.is_quiet();
        assert_eq!(stage.calls(), ["send_text ok yes"]);
    }
}
