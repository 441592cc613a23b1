//! A table of wordings, compiled when it is first asked.

use std::sync::OnceLock;

use regex::Regex;

/// One regular expression a line, any of which may match. `\b`, `\w` and `\d` are ASCII only, which compiles faster
/// and puts a boundary between a Latin word and a Chinese one.
pub struct Phrases {
    table: &'static str,
    compiled: OnceLock<Regex>,
}

impl Phrases {
    pub const fn new(table: &'static str) -> Self {
        Self { table, compiled: OnceLock::new() }
    }

    pub fn found_in(&self, text: &str) -> bool {
        self.regex().is_match(text)
    }

    pub fn regex(&self) -> &Regex {
        self.compiled.get_or_init(|| {
            let rows: Vec<_> = self.table.lines().map(str::trim).filter(|row| !row.is_empty()).collect();
            let pattern =
                rows.join("|").replace(r"\b", r"(?-u:\b)").replace(r"\w", "[[:word:]]").replace(r"\d", "[0-9]");
            Regex::new(&pattern).expect("the tables are constants, and the tests compile each")
        })
    }
}
