//! Gets spans to a collector in batches, so that one which it refuses neither costs nor holds up the others.

use std::time::Duration;

use didcall_i18n::Text;

use crate::collector::{Answer, Failure};
use crate::span::{Attributes, Span};
use crate::{Collector, WORDS};

/// Well below what collectors take by default.
const BATCH_BYTES: usize = 1 << 20;
/// After this many single spans are refused in a row, the rest of their batch is left for later.
const MOST_SUSPECTS: usize = 8;
const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
const LONGEST_RETRY_AFTER: Duration = Duration::from_mins(15);

pub(crate) struct Delivery<'d> {
    collector: &'d Collector,
    resource: &'d Attributes,
    tell: &'d dyn Fn(&Text),
    /// Spans that were refused alone. That is their own fault only if the collector goes on to accept others.
    suspects: Vec<Span>,
    /// The last refusal, unless something was accepted since.
    pub refusal: Option<Text>,
    /// The ids of the spans that need not be sent again, for the caller to take.
    pub done: Vec<u64>,
    /// How many of those the collector would not have.
    pub dropped: u64,
}

impl<'d> Delivery<'d> {
    pub fn new(collector: &'d Collector, resource: &'d Attributes, tell: &'d dyn Fn(&Text)) -> Self {
        Self { collector, resource, tell, suspects: Vec::new(), refusal: None, done: Vec::new(), dropped: 0 }
    }

    /// Sends one batch from the front of `spans`, and tells whether there was any.
    pub fn send_next(&mut self, spans: &mut impl Iterator<Item = Span>) -> Result<bool, Failure> {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while batch.len() < self.collector.batch_size
            && bytes < BATCH_BYTES
            && let Some(span) = spans.next()
        {
            bytes += span.bytes();
            batch.push(span);
        }
        if batch.is_empty() {
            return Ok(false);
        }
        self.suspects.truncate(MOST_SUSPECTS - 1);
        self.send(batch).map(|()| true)
    }

    /// Halves a batch that is not accepted, down to single spans.
    fn send(&mut self, mut batch: Vec<Span>) -> Result<(), Failure> {
        if self.suspects.len() >= MOST_SUSPECTS {
            return Ok(());
        }
        match self.attempt(&batch)? {
            None => return self.try_suspects_again(),
            Some(reason) => self.refusal = Some(reason),
        }
        if batch.len() == 1 {
            self.suspects.append(&mut batch);
            return Ok(());
        }
        let second = batch.split_off(batch.len() / 2);
        self.send(batch)?;
        self.send(second)
    }

    fn try_suspects_again(&mut self) -> Result<(), Failure> {
        self.refusal = None;
        while let Some(span) = self.suspects.pop() {
            if let Some(reason) = self.attempt(std::slice::from_ref(&span))? {
                let words = WORDS.text("span-dropped").with("id", format!("{:016x}", span.context.span));
                (self.tell)(&words.with("name", &span.name).with("reason", reason));
                self.done.push(span.context.span);
                self.dropped += 1;
            }
        }
        Ok(())
    }

    /// Returns the reason if the batch was refused.
    fn attempt(&mut self, batch: &[Span]) -> Result<Option<Text>, Failure> {
        match self.collector.send(self.resource, batch) {
            Answer::Accepted(remark) => {
                // The protocol forbids sending them again, and does not say which they were.
                if remark.rejected > 0 {
                    let count = remark.rejected.min(batch.len() as u64);
                    (self.tell)(&WORDS.text("partly-accepted").with("count", count).with("message", remark.message));
                    self.dropped += count;
                }
                self.done.extend(batch.iter().map(|span| span.context.span));
                Ok(None)
            }
            Answer::TooLarge => Ok(Some(WORDS.text("too-large"))),
            Answer::Refused(reason) => Ok(Some(reason)),
            Answer::Failed(failure) => Err(failure),
        }
    }
}

impl Failure {
    /// How long to wait after this many failures in a row. Jitter keeps many senders from coming back at once.
    pub fn pause(&self, failures: u32) -> Duration {
        let usual = FIRST_PAUSE.saturating_mul(2u32.saturating_pow(failures.saturating_sub(1))).min(LONGEST_PAUSE);
        let jitter = f64::from(jiff::Timestamp::now().subsec_microsecond().rem_euclid(100)) / 400.0;
        usual.mul_f64(1.0 + jitter).max(self.retry_after.unwrap_or_default().min(LONGEST_RETRY_AFTER))
    }
}
