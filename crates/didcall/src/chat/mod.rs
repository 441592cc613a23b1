//! The terminal's side of a chat: it passes on what is typed, and shows the transcript as it grows.

mod keyboard;
mod lines;
mod printer;
mod slash;
pub mod tally;

use std::sync::mpsc::{self, Receiver};

use didcall_chat::{CallStatus, Chat, Choice, Decision, Entry, Event, Order, ServerState, Setup, Transcript};
use didcall_client::Target;
use didcall_i18n::{Catalog, Text, catalog};

use self::keyboard::{Keyboard, Typed};
use self::printer::Printer;
use crate::context::Context;
use crate::server::is_yes;

pub static WORDS: Catalog = catalog!("chat");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Talking,
    /// In these two stdout is kept for the outcome.
    OneTurn,
    Counting,
}

pub struct Terminal {
    pub chat: Chat,
    /// Whether Ctrl-C ended the last wait.
    pub interrupted: bool,
    mode: Mode,
    choice: Choice,
    news: Receiver<News>,
    keyboard: Keyboard,
    printer: Printer,
    /// The keys of the calls that were answered, which the transcript may not show yet.
    decided: Vec<usize>,
}

enum News {
    Chat(Event),
    CtrlC,
}

impl Terminal {
    pub fn open(setup: Setup, mode: Mode, context: &Context) -> Result<Self, Text> {
        let ((tell, news), choice) = (mpsc::channel(), setup.model.clone());
        let pressed = tell.clone();
        let keyboard = Keyboard::take(move || drop(pressed.send(News::CtrlC)))?;
        let (printer, servers) = (Printer::new(mode, context), setup.servers.len());
        let chat = Chat::start(setup, move |event| drop(tell.send(News::Chat(event))))?;
        let mut terminal =
            Self { chat, interrupted: false, mode, choice, news, keyboard, printer, decided: Vec::new() };
        if servers == 0 {
            terminal.printer.aside(&WORDS.text("no-servers"));
        }
        terminal.follow(|transcript| transcript.servers.len() == servers && are_up(transcript));
        Ok(terminal)
    }

    /// Takes messages and commands until the input ends. `find` gives the server of a name or a URL.
    pub fn talk(&mut self, go_on: bool, find: impl Fn(&str) -> Result<Target, Text>) {
        if self.keyboard.has_person() {
            self.printer.aside(&WORDS.text("welcome"));
        }
        if go_on {
            self.play(Order::GoOn);
        }
        loop {
            self.printer.gap();
            let typed = self.keyboard.message();
            self.interrupted = false;
            self.follow(|_| true);
            match typed {
                Typed::End => return,
                Typed::CtrlC => self.printer.aside(&WORDS.text("how-to-leave")),
                Typed::Line(line) if line.trim().is_empty() => {}
                Typed::Line(line) => match slash::parse(&line) {
                    Some(("quit" | "exit", _)) => return,
                    Some((command, rest)) => self.obey(command, rest, &find),
                    None => self.play(Order::Say(line)),
                },
            }
        }
    }

    /// Gives an order to the conversation, and shows what comes of it.
    pub fn play(&mut self, order: Order) {
        if !self.interrupted || self.mode == Mode::Talking {
            self.chat.order(order);
            self.follow(|_| true);
        }
    }

    pub fn restart(&mut self, words: &Text) {
        self.play(Order::Restart);
        self.printer.restart();
        self.printer.aside(words);
    }

    /// Shows what happens until the chat is idle, and `is_over` or Ctrl-C.
    fn follow(&mut self, is_over: impl Fn(&Transcript) -> bool) {
        let mut next = None;
        loop {
            for news in next.take().into_iter().chain(self.news.try_iter()) {
                match news {
                    News::Chat(Event::Server(status)) => self.printer.server(&status),
                    News::Chat(_) => {}
                    News::CtrlC => {
                        self.interrupted = true;
                        self.chat.order(Order::Cancel);
                    }
                }
            }
            let (over, waiting) = self.chat.read(|transcript| {
                self.printer.catch_up(transcript);
                let waiting = transcript.entries.iter().find_map(|entry| match entry {
                    Entry::Call(call) if call.awaiting_approval && !self.decided.contains(&call.key) => {
                        Some(call.clone())
                    }
                    _ => None,
                });
                (!transcript.busy && (self.interrupted || is_over(transcript)), waiting)
            });
            self.printer.flush();
            match waiting.filter(|_| !self.interrupted) {
                Some(call) => self.approve(&call),
                None if over => {
                    // The news of a server may come a moment after the transcript has it.
                    self.chat.transcript().servers.iter().for_each(|status| self.printer.server(status));
                    return self.printer.flush();
                }
                None => {}
            }
            next = self.news.recv().ok();
        }
    }

    fn approve(&mut self, call: &CallStatus) {
        let decision = if self.keyboard.has_person() && self.mode != Mode::Counting {
            self.ask(call)
        } else {
            self.printer.aside(&WORDS.text("needs-yes").with("tool", &call.tool));
            Some(Decision::No)
        };
        self.decided.push(call.key);
        if decision == Some(Decision::Always) {
            self.chat.read(|transcript| {
                self.decided.extend(transcript.entries.iter().filter_map(|entry| match entry {
                    Entry::Call(it) if (&it.server, &it.tool) == (&call.server, &call.tool) => Some(it.key),
                    _ => None,
                }));
            });
        }
        self.interrupted |= decision.is_none();
        self.chat.order(decision.map_or(Order::Cancel, |decision| Order::Decide(call.key, decision)));
    }

    fn ask(&mut self, call: &CallStatus) -> Option<Decision> {
        // A key that was pressed before the question must not answer it.
        didcall_os::stdio::discard_typed();
        let question = self.printer.question(call);
        loop {
            let Typed::Line(answer) = self.keyboard.answer(&question) else { return None };
            match answer.trim().to_lowercase().as_str() {
                yes if is_yes(yes) => return Some(Decision::Once),
                "a" | "always" | "ａ" | "总是" => return Some(Decision::Always),
                "n" | "no" | "ｎ" | "否" | "不" => return Some(Decision::No),
                _ => {}
            }
        }
    }
}

fn are_up(transcript: &Transcript) -> bool {
    transcript.servers.iter().all(|server| !matches!(server.state, ServerState::Connecting))
}

#[test]
fn both_languages_say_the_same() {
    assert_eq!(WORDS.flaws(), [""; 0]);
}
