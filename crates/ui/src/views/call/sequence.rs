//! The arrows between model, host and server, on a time axis.

use askama::Template;
use didcall_diagnose::ledger::{Fate, between};
use didcall_diagnose::{Attempt, Call, Checkpoint, State, quote};
use jiff::Timestamp;

use crate::board::Board;
use crate::html::Html;
use crate::pen::Pen;
use crate::views::sign::Sign;

/// Of more, the first and the last ones are drawn.
const MOST_ATTEMPTS: usize = 6;

#[derive(Template)]
#[template(path = "sequence.html")]
struct Sequence<'s> {
    pen: &'s Pen<'s>,
    arrows: Vec<Arrow>,
}

struct Arrow {
    /// Its class, and the key of the words that stand for it where it cannot be seen.
    way: &'static str,
    label: String,
    detail: String,
    at: Option<Timestamp>,
    state: State,
    /// The time since the first arrow.
    offset: String,
    /// The start and the width of the wait for it, in hundredths of the whole.
    wait: Option<(f64, f64)>,
}

struct Artist<'a> {
    pen: &'a Pen<'a>,
    board: &'a Board<'a>,
    call: &'a Call<'a>,
}

pub fn of(pen: &Pen<'_>, board: &Board<'_>, call: &Call<'_>) -> Html {
    use Checkpoint::{Assembled, Emitted, Offered, Prompt, Reported};
    let (artist, emitted) = (Artist { pen, board, call }, call.emitted.as_deref());
    let told = emitted.and_then(|emitted| emitted.told());
    let mut arrows = vec![
        artist.arrow("host-model", "arrow-request", &[Prompt, Offered], emitted.map(|it| it.turn.origin.at)),
        artist.arrow("model-host", "arrow-call", &[Emitted, Assembled], emitted.map(|it| it.reply.at())),
    ];
    let attempts = call.attempts.iter().enumerate();
    let near_an_end = attempts.filter(|(at, _)| (*at).min(call.attempts.len() - 1 - at) < MOST_ATTEMPTS / 2);
    arrows.extend(near_an_end.flat_map(|(_, attempt)| artist.round(Some(attempt))));
    arrows.extend(call.attempts.is_empty().then(|| artist.round(None)).into_iter().flatten());
    arrows.push(artist.arrow("host-model", "arrow-told", &[Reported], told.map(|told| told.origin.at)));
    if let Some(words) = told.and_then(|told| board.ledger().turns[told.turn].final_words()) {
        let detail = pen.veil.content(&quote(&words.text)).unwrap_or_default();
        arrows.push(Arrow { detail, ..artist.plain("model-host", "arrow-words", Some(words.at()), State::Passed) });
    }
    // A host may send a call before the stream has ended, or tell the model before the server has answered.
    if arrows.iter().all(|arrow| arrow.at.is_some()) {
        arrows.sort_by_key(|arrow| arrow.at);
    }
    put_on_axis(pen, &mut arrows);
    Html::of(&Sequence { pen, arrows })
}

impl Artist<'_> {
    fn plain(&self, way: &'static str, label: &'static str, at: Option<Timestamp>, state: State) -> Arrow {
        Arrow { way, label: self.pen.word(label), detail: String::new(), at, state, offset: String::new(), wait: None }
    }

    /// Stands as the first of its checkpoints that failed does, or else as the last.
    fn arrow(
        &self,
        way: &'static str,
        label: &'static str,
        checkpoints: &[Checkpoint],
        at: Option<Timestamp>,
    ) -> Arrow {
        let state = |checkpoint| self.call.standing.state(checkpoint);
        let failed = checkpoints.iter().find(|&&checkpoint| state(checkpoint) == State::Failed);
        let telling = *failed.unwrap_or(&checkpoints[checkpoints.len() - 1]);
        let detail = self.pen.say(&self.board.report.detail(self.call, telling));
        Arrow { detail, ..self.plain(way, label, at, state(telling)) }
    }

    /// A request and its answer.
    fn round(&self, attempt: Option<&Attempt<'_>>) -> [Arrow; 2] {
        use Checkpoint::{Answered, Connected, Received, Resolved, Sent};
        let sent = attempt.map(|attempt| attempt.request.origin.at);
        let replied = |attempt: &&Attempt<'_>| {
            matches!(attempt.fate, Fate::Answered(_) | Fate::Misaddressed(_) | Fate::Garbled(_) | Fate::Refused(_))
        };
        let answered = attempt.filter(replied).and_then(|attempt| attempt.fate.at());
        match attempt.zip(self.call.attempt()) {
            // The checkpoints tell only of the attempt that decides.
            Some((attempt, deciding)) if !std::ptr::eq(attempt, deciding) => {
                let error = attempt.answer().and_then(|answer| answer.error());
                let state = if answered.is_none() || error.is_some() { State::Failed } else { State::Passed };
                let detail = error.and_then(|error| self.pen.veil.content(&quote(&error))).unwrap_or_default();
                let answer = Arrow { detail, ..self.plain("server-host", "arrow-answer", answered, state) };
                [self.plain("host-server", "arrow-sent", sent, State::Passed), answer]
            }
            _ => [
                self.arrow("host-server", "arrow-sent", &[Connected, Resolved, Received, Sent], sent),
                self.arrow("server-host", "arrow-answer", &[Answered], answered),
            ],
        }
    }
}

fn put_on_axis(pen: &Pen<'_>, arrows: &mut [Arrow]) {
    let times = arrows.iter().filter_map(|arrow| arrow.at);
    let Some((first, last)) = times.clone().min().zip(times.max()) else { return };
    let share = |at| 100.0 * between(first, at).as_secs_f64() / between(first, last).as_secs_f64().max(1e-9);
    let mut previous = 0.0;
    for arrow in arrows {
        let Some(at) = arrow.at else { continue };
        arrow.offset = if at == first { "0".into() } else { pen.duration(between(first, at)) };
        let start = share(at).min(std::mem::replace(&mut previous, share(at)));
        arrow.wait = Some((start.min(98.0), (share(at) - start).max(2.0)));
    }
}

impl Arrow {
    /// How it is drawn: a failed arrow is broken if it was seen, and missing if it was not.
    fn look(&self) -> &'static str {
        match (self.state, self.at) {
            (State::Failed, Some(_)) => "broken",
            (State::Failed, None) => "missing",
            (_, Some(_)) => "whole",
            (_, None) => "absent",
        }
    }

    fn sign(&self) -> Option<Sign> {
        (self.look() != "whole").then(|| Sign::of_state(self.state))
    }
}
