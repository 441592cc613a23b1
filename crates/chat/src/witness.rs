//! Judges the chat's own captures, and writes the verdict into the transcript.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use didcall_client::Recording;
use didcall_diagnose::ledger::Turn;
use didcall_diagnose::{Call, Checkpoint, Finding, Ran, Silence};
use didcall_report::{Question, Reading, Report, Span};
use jiff::Timestamp;

use crate::Remark;
use crate::transcript::Board;

const WHILE_BUSY: Duration = Duration::from_millis(100);
/// A reply to a call that was given up may still come.
const WHILE_IDLE: u32 = 10;

pub struct Witness {
    recording: Recording,
    board: Arc<Board>,
    silenced: Vec<Silence>,
    /// With the number of captures that it covers.
    reading: RefCell<Option<(usize, Reading)>>,
    /// The replies since the user last wrote. Older entries keep the verdict that they have.
    replies: RefCell<Vec<Heard>>,
}

/// Ties entries to the wire by time and place, since a model's ids may be empty or repeated.
pub struct Heard {
    pub asked: Timestamp,
    pub ended: Timestamp,
    pub entry: usize,
    /// The entries of its calls, in order.
    pub calls: Vec<usize>,
}

impl Witness {
    pub fn new(recording: Recording, board: Arc<Board>, silenced: Vec<Silence>) -> Self {
        Self { recording, board, silenced, reading: RefCell::default(), replies: RefCell::default() }
    }

    pub fn begin_afresh(&self) {
        self.replies.borrow_mut().clear();
    }

    pub fn follow(&self, reply: Heard) {
        self.replies.borrow_mut().push(reply);
        self.look();
    }

    pub async fn keep_looking(&self) {
        for tick in (0..WHILE_IDLE).cycle() {
            tokio::time::sleep(WHILE_BUSY).await;
            let is_due = tick == 0 || self.board.lock().busy;
            if is_due && self.catch_up() {
                self.look();
            }
        }
    }

    pub fn look(&self) {
        self.with_report(|report| {
            for heard in self.replies.borrow().iter() {
                let Some(turn) = heard.turn(report) else { continue };
                if heard.calls.is_empty() {
                    self.doubt(report, turn, heard.entry);
                }
                for (place, &entry) in heard.calls.iter().enumerate() {
                    call_at(report, turn, place).into_iter().for_each(|call| self.show(report, call, entry));
                }
            }
        });
    }

    /// Whether the wire shows all the `tries` of the call at this entry, and proves that none of them ran.
    pub fn never_ran(&self, entry: usize, tries: u32) -> bool {
        let proven = self.with_report(|report| {
            let replies = self.replies.borrow();
            let heard = replies.last()?;
            let call = call_at(report, heard.turn(report)?, heard.calls.iter().position(|&it| it == entry)?)?;
            Some(call.attempts.len() >= tries as usize && call.standing.ran == Ran::No)
        });
        proven == Some(Some(true))
    }

    fn with_report<T>(&self, read: impl FnOnce(&Report<'_>) -> T) -> Option<T> {
        // Repeats are counted into one finding, so a longer span would hide a second false claim behind the first.
        let span = Span::Since(self.replies.borrow().first()?.asked);
        self.catch_up();
        let question = Question { span, silenced: self.silenced.clone(), ..Question::default() };
        Some(read(&Report::new(&self.reading.borrow().as_ref()?.1, &question)))
    }

    /// Tells whether there is news.
    fn catch_up(&self) -> bool {
        let (captures, mut reading) = (self.recording.captures(), self.reading.borrow_mut());
        let count = captures.len();
        match &mut *reading {
            Some((covered, reading)) if *covered == count => reading.catch_up().unwrap_or_default(),
            _ => {
                *reading = Reading::of_captures(self.recording.store(), captures).ok().map(|it| (count, it));
                true
            }
        }
    }

    fn doubt(&self, report: &Report<'_>, turn: &Turn, entry: usize) {
        let Some(reply) = turn.final_words() else { return };
        let quotes_it = |finding: &&Finding| finding.evidence.iter().any(|evidence| evidence.origin == reply.origin);
        let doubts = report.verdict.findings.iter().filter(quotes_it).map(Remark::from).collect();
        self.board.edit_reply(entry, |reply| reply.doubts = doubts);
    }

    fn show(&self, report: &Report<'_>, call: &Call<'_>, entry: usize) {
        self.board.edit_call(entry, |status| {
            (status.id, status.standing) = (Some(call.id), Some(call.standing));
            status.details = Checkpoint::ALL.iter().map(|&checkpoint| report.detail(call, checkpoint)).collect();
            status.findings = report.verdict.findings_on(call.id).map(Remark::from).collect();
            status.progress = call.attempt().map_or(0, |attempt| attempt.request.progress().len());
        });
    }
}

impl Heard {
    fn turn<'r>(&self, report: &Report<'r>) -> Option<&'r Turn> {
        let since = report.reading.ledger.turns.since(self.asked, |turn| turn.origin.at);
        since.iter().take_while(|turn| turn.origin.at <= self.ended).last()
    }
}

fn call_at<'v, 'r>(report: &'v Report<'r>, turn: &Turn, place: usize) -> Option<&'v Call<'r>> {
    report.verdict.calls.iter().find(|call| {
        call.emitted.as_ref().is_some_and(|it| it.turn.key == turn.key && it.call.is_some_and(|it| it.0 == place))
    })
}
