//! `replay_call`: what `didcall replay CALL` finds.

use didcall_direct::{Consent, Subject, machine};
use didcall_i18n::Text;
use didcall_replay::{Account, Comparison, Destination, Edits, Original, Request};
use didcall_report::{Question, Report};
use didcall_serve::stdio::Stop;
use serde_json::{Value, json};

use super::{CALL, Reach, Tool, optional, talk, unagreed_entry};
use crate::answer::reworded;
use crate::arguments::Arguments;
use crate::pen::Pen;
use crate::schema::{object, strings};
use crate::{Agent, WORDS};

pub const TOOL: Tool = Tool {
    name: "replay_call",
    parameters: &[CALL, optional("arguments", "about-arguments")],
    reach: Reach::Replay,
    output,
    run,
};

const REPLY_CHARS: usize = 500;

fn output() -> Value {
    object(&["outcome", "summary", "then", "now", "reply", "fix", "call"], [("differences", strings())])
}

fn run(agent: &Agent<'_>, arguments: &Arguments, pen: &mut Pen, stop: &Stop) -> Result<Value, Text> {
    agent.with_call(arguments, |report| {
        pen.study(&report);
        let original = &Original::new(&report.verdict.calls[0], &report.verdict, &agent.store);
        let for_a_terminal = |key| WORDS.text(key).with("call", original.call.id.short());
        if !original.is_own {
            return Err(for_a_terminal("replay-foreign"));
        }
        let destination = Destination::recorded(original, None, machine()?).ok().filter(|it| it.file().is_some());
        let destination = &destination.ok_or_else(|| for_a_terminal("replay-unconfigured"))?;
        let request = &Request::new(original, &Edits { arguments: arguments.get("arguments"), ..Edits::default() })?;
        request.ensure_whole(destination)?;
        for consent in Consent::to_replay(original, request, destination, &agent.store) {
            match consent.subject {
                Subject::Call if agent.allowed.writes => {}
                Subject::Entry(_) => return Err(unagreed_entry(&consent)),
                _ => return Err(for_a_terminal("replay-writes").with("tool", &request.tool)),
            }
        }

        let (talk, options) = (talk(agent, stop)?, didcall_direct::options(&destination.target, &agent.store, None));
        let sent = talk.replay(original, request, destination, options, agent.allowed.writes);
        let error = sent.ok_or_else(|| WORDS.text("stopped"))?.err();
        let reading = talk.reading()?;
        let replayed = Report::new(&reading, &Question::default());
        pen.study(&replayed);
        Ok(answer(Comparison { original, request, destination, verdict: &replayed.verdict, error }.account(), pen))
    })
}

fn answer(account: Account, pen: &Pen) -> Value {
    let say = |words: &Text| pen.say(&reworded(words));
    // The first setting only says which config was used.
    let differences = account.differences.iter().chain(account.settings.iter().skip(1));
    json!({
        "outcome": if account.worked { "ok" } else { "failed" },
        "call": account.replayed.map(|call| call.short()),
        "summary": say(&account.conclusion),
        "then": say(&account.then),
        "now": account.now.as_ref().map(say),
        "reply": account.replies[1].as_deref().map(|reply| pen.data(reply, REPLY_CHARS)),
        "differences": Value::from_iter(differences.map(say)),
        "fix": account.fix.as_ref().map(say),
    })
}
