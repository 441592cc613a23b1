//! Lines from the user, and Ctrl-C.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use didcall_i18n::Text;
use didcall_os::signals;
use rustyline::error::ReadlineError;
use rustyline::{Behavior, Config, DefaultEditor};

const SIGINT: i32 = 2;

pub struct Keyboard {
    /// `None` if the input is a pipe or a file. Its history is kept in memory only.
    editor: Option<DefaultEditor>,
    reading_a_pipe: Arc<AtomicBool>,
}

pub enum Typed {
    Line(String),
    CtrlC,
    End,
}

impl Keyboard {
    /// From now on Ctrl-C goes to `pressed`, unless a line is being read.
    pub fn take(pressed: impl Fn() + Send + Sync + 'static) -> Result<Self, Text> {
        let failed = |error: String| didcall_direct::WORDS.text("could-not-start").with("error", error);
        let reading_a_pipe = Arc::new(AtomicBool::new(false));
        let is_stuck = Arc::clone(&reading_a_pipe);
        let caught = move |signal: didcall_os::Signal| {
            if signal.number == SIGINT && !is_stuck.load(SeqCst) { pressed() } else { signals::die_of(signal) }
        };
        signals::catch(caught).map_err(|error| failed(error.to_string()))?;
        // Stdout may be a script's.
        let editor = (io::stdin().is_terminal() && io::stderr().is_terminal())
            .then(|| DefaultEditor::with_config(Config::builder().behavior(Behavior::PreferTerm).build()));
        Ok(Self { editor: editor.transpose().map_err(|error| failed(error.to_string()))?, reading_a_pipe })
    }

    pub fn has_person(&self) -> bool {
        self.editor.is_some()
    }

    pub fn message(&mut self) -> Typed {
        let typed = self.answer("> ");
        if let (Some(editor), Typed::Line(line)) = (&mut self.editor, &typed) {
            let _ = editor.add_history_entry(line);
        }
        typed
    }

    pub fn answer(&mut self, prompt: &str) -> Typed {
        let Some(editor) = &mut self.editor else {
            self.reading_a_pipe.store(true, SeqCst);
            let line = io::BufRead::split(io::stdin().lock(), b'\n').next().and_then(Result::ok);
            self.reading_a_pipe.store(false, SeqCst);
            let text = |line: Vec<u8>| String::from_utf8_lossy(&line).trim_matches(['\u{feff}', '\r']).to_owned();
            return line.map(text).map_or(Typed::End, Typed::Line);
        };
        match editor.readline(prompt) {
            Ok(line) => Typed::Line(line),
            Err(ReadlineError::Interrupted) => Typed::CtrlC,
            Err(_) => Typed::End,
        }
    }
}
