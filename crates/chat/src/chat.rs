//! The handle on a chat, for any thread.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::thread::{self, JoinHandle};

use didcall_capture::CaptureFile;
use didcall_client::{Recording, Target};
use didcall_direct::Talk;
use didcall_i18n::Text;
use didcall_models::{Choice, Model};
use tokio::sync::mpsc::{self, UnboundedSender};
use tokio::task::LocalSet;

use crate::engine::Engine;
use crate::transcript::Board;
use crate::{Event, Setup, Transcript};

/// Dropping it ends the chat and its servers, without waiting for that.
pub struct Chat {
    orders: UnboundedSender<Order>,
    board: Arc<Board>,
    /// How many orders to the conversation are waiting or under way. It changes only with the board locked.
    open: Arc<AtomicUsize>,
    recording: Recording,
    run: String,
    engine: JoinHandle<()>,
}

/// The first four are orders to the conversation, and wait their turn. The rest act at once.
pub enum Order {
    Say(String),
    /// Asks the model with the history as it is.
    GoOn,
    UseModel(Choice),
    /// Goes back to the history of the [`Setup`], and empties the transcript. The servers stay as they are.
    Restart,
    /// Answers the call with this key, if it awaits approval.
    Decide(usize, Decision),
    /// Stops the reply or the calls under way, and the messages that wait.
    Cancel,
    /// Switches the server of this name on or off.
    Switch(String, bool),
    /// One server, or all that are on.
    Reconnect(Option<String>),
    Add(Target),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Once,
    /// For this tool of this server, as long as the chat lasts.
    Always,
    No,
}

impl Chat {
    /// `on_event` runs on the chat's own thread, and must not block.
    pub fn start(setup: Setup, on_event: impl Fn(Event) + Send + Sync + 'static) -> Result<Self, Text> {
        let model = Model::choose(&setup.model)?;
        let (board, run) = (Arc::new(Board::new(on_event)), didcall_tap::Membership::new_id());
        board.lock().model = model.name().to_owned();
        let troubled = Arc::clone(&board);
        let talk = Talk::begin(setup.store.clone(), move |trouble| troubled.notice(trouble.clone()))?;
        let (recording, open) = (talk.recording.clone().of_run(&run), Arc::new(AtomicUsize::new(0)));
        let (orders, ordered) = mpsc::unbounded_channel();
        let shared = (Arc::clone(&board), recording.clone(), Arc::clone(&open));
        let engine = thread::Builder::new().spawn(move || {
            let (board, recording, open) = shared;
            talk.run(LocalSet::new().run_until(Engine::new(setup, board, recording).run(model, ordered, &open)));
        });
        let failed = didcall_direct::WORDS.text("could-not-start");
        let engine = engine.map_err(|error| failed.with("error", error.to_string()))?;
        Ok(Self { orders, board, open, recording, run, engine })
    }

    pub fn order(&self, order: Order) {
        if order.is_to_the_conversation() {
            let mut transcript = self.board.lock();
            self.open.fetch_add(1, SeqCst);
            transcript.busy = true;
        }
        let _ = self.orders.send(order);
    }

    pub fn transcript(&self) -> Transcript {
        self.read(Transcript::clone)
    }

    /// A look at the transcript that copies nothing. The chat waits meanwhile.
    pub fn read<T>(&self, look: impl FnOnce(&Transcript) -> T) -> T {
        look(&self.board.lock())
    }

    /// The id that its captures share, as `why --run` takes it.
    pub fn run(&self) -> &str {
        &self.run
    }

    pub fn captures(&self) -> Vec<CaptureFile> {
        self.recording.captures()
    }

    /// Cancels what is under way, ends the servers, and gives the captures, now complete.
    pub fn close(self) -> Vec<CaptureFile> {
        drop(self.orders);
        let _ = self.engine.join();
        self.recording.captures()
    }
}

impl Order {
    fn is_to_the_conversation(&self) -> bool {
        matches!(self, Self::Say(_) | Self::GoOn | Self::UseModel(_) | Self::Restart)
    }
}
