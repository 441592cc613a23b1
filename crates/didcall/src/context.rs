//! What every command is given.

use std::io::Write;
use std::path::PathBuf;

use didcall_capture::Store;
use didcall_i18n::{Lang, Text};

use crate::WORDS;

#[derive(Clone)]
pub struct Context {
    pub store: Option<PathBuf>,
    pub lang: Option<Lang>,
}

impl Context {
    pub fn store(&self) -> Result<Store, Text> {
        self.store.clone().map(Store::at).or_else(Store::in_home).ok_or_else(|| WORDS.text("no-home"))
    }

    pub fn lang(&self) -> Lang {
        self.lang.unwrap_or_else(Lang::of_system)
    }

    pub fn complain(&self, problem: &Text) {
        // A closed stderr is no reason to panic.
        let _ = writeln!(anstream::stderr(), "didcall: {}", problem.render(self.lang()));
    }
}
