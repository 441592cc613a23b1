//! Writes a report in the formats of other tools, one file a format.
//!
//! Each writes item by item, and takes all captured text through the [`Veil`].

mod har;
mod junit;
mod sarif;

use std::cell::RefCell;
use std::io::{self, Write};

use didcall_diagnose::Finding;
use didcall_gate::Ruling;
use didcall_i18n::{Catalog, Lang, Text, catalog};
use didcall_report::{Report, Veil};
use serde_json::Value;

pub use har::har;
pub use junit::junit;
pub use sarif::sarif;

static WORDS: Catalog = catalog!("export");

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub struct Export<'e> {
    report: &'e Report<'e>,
    veil: Veil,
    lang: Lang,
    remarks: RefCell<Vec<Text>>,
}

impl<'e> Export<'e> {
    pub fn new(report: &'e Report<'e>, mut veil: Veil, lang: Lang) -> Self {
        veil.study(report);
        Self { report, veil, lang, remarks: RefCell::new(report.troubles().collect()) }
    }

    /// What the user should know about what was written.
    pub fn remarks(self) -> Vec<Text> {
        self.remarks.into_inner()
    }

    fn say(&self, text: &Text) -> String {
        self.veil.say(text, self.lang)
    }

    /// The message and the fix.
    fn advice(&self, finding: &Finding) -> String {
        format!("{}\n{}", self.say(&finding.message()), self.say(&finding.fix()))
    }

    /// The expectation as it was typed.
    fn title(&self, ruling: &Ruling) -> String {
        format!("{} {}", ruling.expectation.kind(), self.veil.name(&ruling.expectation.text))
    }

    fn explanation(&self, ruling: &Ruling) -> String {
        ruling.texts().map(|text| self.say(text)).collect::<Vec<_>>().join("\n")
    }
}

pub fn json_lines(export: &Export<'_>, out: &mut dyn Write) -> io::Result<()> {
    export.report.write_json_lines(out, &export.veil, export.lang)
}

/// The items of a JSON array, a line each.
struct Items<'o> {
    out: &'o mut dyn Write,
    count: usize,
}

impl Items<'_> {
    fn push(&mut self, item: &Value) -> io::Result<()> {
        self.out.write_all(if self.count == 0 { b"\n" } else { b",\n" })?;
        self.count += 1;
        Ok(serde_json::to_writer(&mut *self.out, item)?)
    }
}

#[test]
fn both_languages_say_the_same() {
    assert_eq!(WORDS.flaws(), [""; 0]);
}
