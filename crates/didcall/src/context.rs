//! What every command is given.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use didcall_capture::Store;
use didcall_i18n::{Lang, Text};
use didcall_oauth::Vault;
use didcall_report::{Screen, inert};
use didcall_tap::Membership;
use jiff::ZonedDateTime;
use terminal_size::{Height, Width};

use crate::WORDS;

const OUTPUT_BUFFER_BYTES: usize = 64 << 10;

#[derive(Clone)]
pub struct Context {
    pub store: Option<PathBuf>,
    pub lang: Option<Lang>,
}

impl Context {
    pub fn store(&self) -> Result<Store, Text> {
        self.store.clone().map(Store::at).or_else(Store::in_home).ok_or_else(|| WORDS.text("no-home"))
    }

    pub fn vault(&self) -> Result<Vault, Text> {
        Ok(didcall_direct::vault(&self.store()?))
    }

    /// For what records. Inside a run, that run's store is the default.
    pub fn within_run(&self) -> Self {
        Self { store: self.store.clone().or_else(|| Some(Membership::inherited()?.store)), lang: self.lang }
    }

    pub fn lang(&self) -> Lang {
        self.lang.unwrap_or_else(Lang::of_system)
    }

    /// What stdout is like now.
    pub fn screen(&self) -> Screen {
        self.screen_sized(terminal_size::terminal_size_of(io::stdout()))
    }

    pub fn screen_of_stderr(&self) -> Screen {
        self.screen_sized(terminal_size::terminal_size_of(io::stderr()))
    }

    fn screen_sized(&self, size: Option<(Width, Height)>) -> Screen {
        let measured = size.map(|(width, _)| width.0.into());
        let width = measured.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok().filter(|&columns| columns > 0));
        Screen { lang: self.lang(), width, now: ZonedDateTime::now(), store: self.store.clone() }
    }

    pub fn complain(&self, problem: &Text) {
        // A closed stderr is no reason to panic.
        let _ = writeln!(anstream::stderr(), "didcall: {}", inert::say(problem, self.lang()));
    }
}

/// Prints styled text, plain where styles are not wanted, and tells whether anyone is still reading.
pub fn print(text: &str) -> Result<bool, Text> {
    let mut out = anstream::stdout().lock();
    still_read(out.write_all(text.as_bytes()).and_then(|()| out.flush()))
}

/// Like [`print`], for a great deal of output that has no styles.
pub fn stream(write: impl FnOnce(&mut BufWriter<io::StdoutLock<'_>>) -> io::Result<()>) -> Result<bool, Text> {
    let mut out = BufWriter::with_capacity(OUTPUT_BUFFER_BYTES, io::stdout().lock());
    still_read(write(&mut out).and_then(|()| out.flush()))
}

fn still_read(written: io::Result<()>) -> Result<bool, Text> {
    match written {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(WORDS.text("cannot-write").with("error", error.to_string())),
    }
}
