//! The chat's own thread: it takes the orders, and holds what the conversation, its calls and its servers share.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use didcall_client::session::Options;
use didcall_client::{Limits, Recording, Target};
use didcall_models::Model;
use futures_util::future::join_all;
use tokio::sync::mpsc::{self, UnboundedReceiver};
use tokio::sync::watch;

use crate::approval::Approvals;
use crate::errand::Conversation;
use crate::server::{Server, Wish};
use crate::transcript::Board;
use crate::witness::Witness;
use crate::{Event, Order, Setup, WORDS};

pub struct Engine {
    pub setup: Setup,
    pub board: Arc<Board>,
    pub recording: Recording,
    pub approvals: Approvals,
    pub witness: Witness,
    servers: RefCell<Vec<Rc<Server>>>,
}

/// Stops the work of an order once the user cancels after giving it.
pub struct Leash(watch::Receiver<()>);

impl Engine {
    pub fn new(setup: Setup, board: Arc<Board>, recording: Recording) -> Self {
        let witness = Witness::new(recording.clone(), Arc::clone(&board), setup.silenced.clone());
        Self { setup, board, recording, approvals: Approvals::default(), witness, servers: RefCell::default() }
    }

    /// Returns when no more orders can come and the servers have ended.
    pub async fn run(self, model: Model, mut orders: UnboundedReceiver<Order>, open: &AtomicUsize) {
        self.setup.servers.iter().for_each(|target| self.add(target.clone()));
        let (queue, mut queued) = mpsc::unbounded_channel();
        let mut conversation = Conversation::new(&self, model);
        let obey = async {
            let (cancel, queue) = (watch::Sender::new(()), queue);
            while let Some(order) = orders.recv().await {
                match order {
                    Order::Cancel => cancel.send_replace(()),
                    Order::Decide(key, decision) => self.approvals.decide(key, decision),
                    Order::Switch(name, on) => self.wish(&name, if on { Wish::On } else { Wish::Off }),
                    Order::Reconnect(Some(name)) => self.wish(&name, Wish::Afresh),
                    Order::Reconnect(None) => self.servers_on().iter().for_each(|it| it.wish(Wish::Afresh)),
                    Order::Add(target) => self.add(target),
                    order => drop(queue.send((order, Leash(cancel.subscribe())))),
                }
            }
        };
        let converse = async {
            while let Some((order, leash)) = queued.recv().await {
                conversation.carry_out(order, &leash).await;
                let mut transcript = self.board.lock();
                transcript.busy = open.fetch_sub(1, SeqCst) > 1;
                if !transcript.busy {
                    drop(transcript);
                    (self.board.tell)(Event::Idle);
                }
            }
        };
        tokio::select! {
            _ = async { tokio::join!(obey, converse) } => {}
            () = self.witness.keep_looking() => {}
        }
        join_all(self.servers().iter().map(|server| server.end())).await;
    }

    pub fn servers(&self) -> Vec<Rc<Server>> {
        self.servers.borrow().clone()
    }

    pub fn servers_on(&self) -> Vec<Rc<Server>> {
        self.servers().into_iter().filter(|server| server.is_on()).collect()
    }

    fn add(&self, target: Target) {
        let numbered = (2..).map(|number| format!("{}-{number}", target.name));
        let name = [target.name.clone()].into_iter().chain(numbered).find(|name| self.server(name).is_none());
        let target = Target { name: name.unwrap_or_default(), ..target };
        let options = Options { limits: Limits::waiting(self.setup.patience), ..(self.setup.connect)(&target) };
        let server = Server::start(target, options, self.recording.clone(), Arc::clone(&self.board));
        self.servers.borrow_mut().push(server);
    }

    fn server(&self, name: &str) -> Option<Rc<Server>> {
        self.servers().into_iter().find(|server| server.name() == name)
    }

    fn wish(&self, name: &str, wish: Wish) {
        match self.server(name) {
            Some(server) => server.wish(wish),
            None => self.board.notice(WORDS.text("no-such-server").with("server", name)),
        }
    }
}

impl Leash {
    /// `None` if the work was stopped, by dropping it. The end of the chat stops it too.
    pub async fn hold<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        let mut cancelled = self.0.clone();
        tokio::select! {
            biased;
            _ = cancelled.changed() => None,
            outcome = work => Some(outcome),
        }
    }

    pub fn is_pulled(&self) -> bool {
        self.0.has_changed().unwrap_or(true)
    }
}
