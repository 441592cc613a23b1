//! The commands that begin with a slash.

use std::time::Duration;

use didcall_chat::{Choice, Order};
use didcall_client::Target;
use didcall_i18n::Text;

use super::{News, Terminal, WORDS, are_up};

/// Each with what follows it, and the key of its help.
const COMMANDS: [(&str, &str); 10] = [
    ("/servers", "help-servers"),
    ("/tools", "help-tools"),
    ("/reconnect [SERVER]", "help-reconnect"),
    ("/off SERVER", "help-off"),
    ("/on SERVER", "help-on"),
    ("/add NAME|URL", "help-add"),
    ("/model NAME", "help-model"),
    ("/continue", "help-continue"),
    ("/clear", "help-clear"),
    ("/quit", "help-quit"),
];

/// A command and the rest of its line. A message may begin with a path, which has more than letters in it.
pub fn parse(line: &str) -> Option<(&str, &str)> {
    let line = line.trim().strip_prefix(['/', '／'])?;
    let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    command.chars().all(|letter| letter.is_ascii_lowercase() || letter == '?').then_some((command, rest.trim()))
}

impl Terminal {
    pub(super) fn obey(&mut self, command: &str, rest: &str, find: impl Fn(&str) -> Result<Target, Text>) {
        let named = Some(rest.to_owned()).filter(|name| !name.is_empty());
        match (command, named) {
            ("servers" | "tools", _) => self.printer.servers(&self.chat.transcript().servers, command == "tools"),
            ("reconnect", name) => self.steer(Order::Reconnect(name)),
            ("on" | "off", Some(name)) => self.steer(Order::Switch(name, command == "on")),
            ("add", Some(name)) => match find(&name) {
                Ok(target) => self.steer(Order::Add(target)),
                Err(problem) => self.printer.aside(&problem),
            },
            ("model", model @ Some(_)) => self.play(Order::UseModel(Choice { model, ..self.choice.clone() })),
            ("continue", _) => self.play(Order::GoOn),
            ("clear", _) => self.restart(&WORDS.text("cleared")),
            _ => self.printer.help(&COMMANDS),
        }
    }

    /// Gives an order about servers, and waits for them.
    fn steer(&mut self, order: Order) {
        self.chat.order(order);
        match self.news.recv_timeout(Duration::from_secs(1)) {
            Ok(News::Chat(didcall_chat::Event::Server(status))) => self.printer.server(&status),
            news => self.interrupted = matches!(news, Ok(News::CtrlC)),
        }
        self.follow(are_up);
    }
}

#[test]
fn a_path_is_no_command() {
    assert_eq!(parse(" ／off　笔记 "), Some(("off", "笔记")));
    assert_eq!(parse("/etc/hosts holds what?"), None);
}
