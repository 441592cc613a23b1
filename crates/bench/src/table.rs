//! The results as a Markdown table, printed row by row.

use std::io;
use std::path::Path;

use crate::subject::Figures;

pub struct Table(String);

impl Table {
    pub fn start() -> Self {
        let mut table = Self(String::new());
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let load = std::fs::read_to_string("/proc/loadavg").unwrap_or_default();
        let load = load.split_once(' ').map(|(load, _)| format!(", load {load} at the start")).unwrap_or_default();
        table.line(format!("Measured on {} {}, {cores} cores{load}.\n", std::env::consts::OS, std::env::consts::ARCH));
        table
    }

    pub fn heading(&mut self, columns: &[&str]) {
        self.row(columns.join(" | "));
        self.line(format!("|---|{}", "--:|".repeat(columns.len() - 1)));
    }

    pub fn row(&mut self, cells: String) {
        self.line(format!("| {cells} |"));
    }

    pub fn added(&mut self, measure: &str, [direct, floor, didcall]: Figures) {
        let (floor, didcall) = (floor - direct, didcall - direct);
        let ratio = if floor > 0.0 { format!("{:.2}×", didcall / floor) } else { "too noisy".into() };
        self.line(format!("| {measure} | {direct:.0} µs | {floor:+.0} µs | {didcall:+.0} µs | {ratio} |"));
    }

    pub fn rate(&mut self, measure: &str, figures: Figures) {
        let [direct, floor, didcall] = figures.map(|rate| rate / 1e3);
        let share = 100.0 * didcall / floor;
        self.line(format!("| {measure} | {direct:.0}k/s | {floor:.0}k/s | {didcall:.0}k/s | {share:.0}% |"));
    }

    pub fn memory(&mut self, measure: &str, [_, floor, didcall]: Figures) {
        self.line(format!("| {measure} | | {floor:.1} MB | {didcall:.1} MB | {:.2}× |", didcall / floor));
    }

    /// Puts the table between its two markers in a page.
    pub fn replace_in(&self, page: &Path, marker: &str) -> io::Result<()> {
        let (opens, closes) = (&*format!("<!-- {marker} -->\n"), &*format!("<!-- /{marker} -->"));
        let text = std::fs::read_to_string(page)?;
        let parts = text.split_once(opens).and_then(|(before, rest)| Some((before, rest.split_once(closes)?.1)));
        let (before, after) = parts.ok_or_else(|| io::Error::other("the page has lost its markers"))?;
        std::fs::write(page, [before, opens, &self.0, closes, after].concat())
    }

    fn line(&mut self, line: String) {
        println!("{line}");
        self.0 += &(line + "\n");
    }
}
