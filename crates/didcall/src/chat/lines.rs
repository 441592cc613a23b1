//! How a server, a call and a finding look in a chat.

use didcall_chat::{CallStatus, Remark, ServerState, ServerStatus};
use didcall_diagnose::{Outcome, Severity, State};
use didcall_report::terminal::{BOLD, DIM, GREEN, PLAIN, Page, Piece, RED, YELLOW};
use didcall_report::{inert, state_sign, term};

use super::WORDS;

pub fn server(page: &mut Page<'_>, status: &ServerStatus) {
    let sign = match status.state {
        ServerState::Ready => (GREEN, "✓ "),
        ServerState::Connecting => (YELLOW, "… "),
        ServerState::Retrying { .. } | ServerState::Down(_) => (RED, "✗ "),
        ServerState::Off => (DIM, "- "),
    };
    page.prose(&[sign], (PLAIN, &page.say(&status.words())));
}

/// One line: a sign for each checkpoint, and the outcome or else the furthest that the call has come.
pub fn standing(page: &mut Page<'_>, call: &CallStatus) {
    let Some((standing, id)) = call.standing.zip(call.id) else {
        return page.clipped(&[(DIM, "  ? ")], (DIM, &page.say(&WORDS.text("not-on-record").with("tool", &call.tool))));
    };
    let lead: Vec<Piece<'_>> =
        [(PLAIN, "  ")].into_iter().chain(standing.checkpoints().map(|(_, it)| state_sign(it))).collect();
    let at = |wanted| standing.checkpoints().filter(move |(_, state)| *state == wanted).map(|(it, _)| term(it.name()));
    let words = match (at(State::Failed).next(), at(State::Passed).last()) {
        (Some(checkpoint), _) => WORDS.text("failed-at").with("checkpoint", checkpoint),
        (_, Some(checkpoint)) if standing.outcome == Outcome::Pending && call.result.is_none() => {
            WORDS.text("under-way").with("checkpoint", checkpoint).with("progress", call.progress)
        }
        _ => WORDS.text("outcome").with("outcome", term(standing.outcome.name())),
    };
    page.clipped(&lead, (PLAIN, &page.say(&words.with("tool", &call.tool).with("call", id.short()))));
}

pub fn conclusion(page: &mut Page<'_>, call: &CallStatus) {
    standing(page, call);
    page.clipped(&[(PLAIN, "  ")], (DIM, &inert::line(call.result.as_deref().unwrap_or_default())));
    call.findings.iter().for_each(|finding| remark(page, finding));
    call.note.iter().for_each(|note| page.prose(&[(YELLOW, "  ! ")], (PLAIN, &page.say(note))));
}

pub fn remark(page: &mut Page<'_>, Remark { severity, message, fix, .. }: &Remark) {
    let (sign, style) = match severity {
        Severity::Error => ((RED, "  ✗ "), BOLD),
        Severity::Warning => ((YELLOW, "  ! "), BOLD),
        Severity::Note => return page.prose(&[(DIM, "  - ")], (DIM, &page.say(message))),
    };
    page.prose(&[sign], (style, &page.say(message)));
    page.prose(&[(PLAIN, "    ")], (PLAIN, &page.say(fix)));
}
