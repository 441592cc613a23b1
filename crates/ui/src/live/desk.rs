//! The thread that keeps the store's verdict, and draws pages from it.
//!
//! A verdict borrows its ledger, so neither can move. Work comes to them instead.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use didcall_capture::Store;
use didcall_diagnose::Silence;
use didcall_i18n::Text;
use didcall_report::{Question, Reading, Report};
use tokio::sync::{oneshot, watch};

use crate::WORDS;
use crate::board::Board;

/// The store is asked for news this often while a page is open, and never otherwise.
const POLL: Duration = Duration::from_millis(200);
/// Silence can be a fault too, so a verdict that time alone may change is renewed this often.
const RENEWAL: Duration = Duration::from_secs(2);
/// Judging is followed by a rest this many times as long, so a large store costs delay rather than CPU.
const REST_PER_WORK: u32 = 4;

type Job = Box<dyn FnOnce(Result<(&Board<'_>, u64), Text>) + Send>;

enum Order {
    Draw(Job),
    /// Take in the news first, however lately that was done.
    CatchUp,
    /// Read the store from its start.
    Reread,
    /// A page has begun to wait for news.
    Watch,
}

pub struct Desk {
    orders: mpsc::Sender<Order>,
    /// Counts the verdicts. Its receivers are the open pages.
    edition: watch::Sender<u64>,
}

impl Desk {
    pub fn open(store: Store, silenced: Vec<Silence>) -> Self {
        let (orders, inbox) = mpsc::channel();
        let edition = watch::Sender::new(0);
        let question = Question { silenced, ..Question::default() };
        let mut clerk = Clerk { store, question, inbox, edition: edition.clone(), in_hand: None };
        std::thread::spawn(move || clerk.work());
        Self { orders, edition }
    }

    /// Runs `job` on the current verdict and its edition.
    pub async fn look<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Board<'_>, u64) -> T + Send + 'static,
    ) -> Result<T, Text> {
        let (answer, answered) = oneshot::channel();
        self.order(Order::Draw(Box::new(|board| drop(answer.send(board.map(|(board, edition)| job(board, edition)))))));
        answered.await.unwrap_or_else(|_| Err(WORDS.text("view-crashed")))
    }

    /// Makes the next look see all that has been recorded by now.
    pub fn catch_up(&self) {
        self.order(Order::CatchUp);
    }

    /// Like [`Desk::catch_up`], for records that are older than those read so far, as an import's are.
    pub fn reread(&self) {
        self.order(Order::Reread);
    }

    /// Waits for another edition than this one.
    pub async fn news_after(&self, seen: u64) {
        let mut editions = self.edition.subscribe();
        self.order(Order::Watch);
        let _ = editions.wait_for(|&edition| edition != seen).await;
    }

    fn order(&self, order: Order) {
        // The thread ends only when this desk has gone.
        let _ = self.orders.send(order);
    }
}

struct Clerk {
    store: Store,
    question: Question,
    inbox: Receiver<Order>,
    edition: watch::Sender<u64>,
    /// An order that is waiting for the next verdict.
    in_hand: Option<Order>,
}

enum Stop {
    Reread,
    Closed,
}

impl Clerk {
    fn work(&mut self) {
        loop {
            match self.read_and_serve() {
                Ok(Stop::Reread) => {}
                Ok(Stop::Closed) => return,
                Err(error) => match self.in_hand.take().map_or_else(|| self.inbox.recv(), Ok) {
                    Ok(Order::Draw(job)) => job(Err(self.unreadable(&error))),
                    Ok(_) => {}
                    Err(_) => return,
                },
            }
        }
    }

    fn read_and_serve(&mut self) -> io::Result<Stop> {
        let mut reading = Reading::whole(&self.store)?;
        loop {
            let began = Instant::now();
            let report = Report::new(&reading, &self.question);
            let (board, judged, may_change) = (Board::new(&report), Instant::now(), report.may_change_with_time());
            let rested = judged + (judged - began) * REST_PER_WORK;
            self.edition.send_modify(|edition| *edition += 1);
            if let Some(Order::Draw(job)) = self.in_hand.take() {
                self.run(job, &board);
            }
            let news = loop {
                let order = match self.next_order() {
                    Ok(Order::Reread) => return Ok(Stop::Reread),
                    Err(RecvTimeoutError::Disconnected) => return Ok(Stop::Closed),
                    order => order.ok(),
                };
                if matches!(order, Some(Order::CatchUp)) || Instant::now() >= rested {
                    let news = reading.news();
                    if !news.as_ref().is_ok_and(|news| news.is_empty()) || may_change && judged.elapsed() >= RENEWAL {
                        self.in_hand = order;
                        break news?;
                    }
                }
                if let Some(Order::Draw(job)) = order {
                    self.run(job, &board);
                }
            };
            drop(board);
            drop(report);
            reading.take_in(news);
        }
    }

    fn next_order(&self) -> Result<Order, RecvTimeoutError> {
        if self.edition.receiver_count() > 0 { self.inbox.recv_timeout(POLL) } else { Ok(self.inbox.recv()?) }
    }

    /// A panic costs that page, whose request then gets no answer from the job.
    fn run(&self, job: Job, board: &Board<'_>) {
        let edition = *self.edition.borrow();
        let _ = catch_unwind(AssertUnwindSafe(|| job(Ok((board, edition)))));
    }

    fn unreadable(&self, error: &io::Error) -> Text {
        let words = WORDS.text("store-unreadable").with("store", self.store.root().to_string_lossy());
        words.with("error", error.to_string())
    }
}
