//! Sets captured text apart behind a bar, and underlines the spot that matters.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::{DIM, PLAIN, Page, RED, room, wrap};
use crate::inert;

impl Page<'_> {
    /// Takes text that is masked, and defuses it. Of more than `most_rows` it shows those around the mark.
    pub fn excerpt(&mut self, indent: &str, masked: &str, mark: Option<Range<usize>>, most_rows: usize) {
        if masked.is_empty() {
            return;
        }
        let moved = |at: usize| inert::lines(&masked[..at]).len();
        let mark = mark.map_or(0..0, |mark| moved(mark.start)..moved(mark.end));
        let text = inert::lines(masked);
        let lead = [(PLAIN, indent), (DIM, "│ ")];
        let rows = wrap::rows(text.trim_end(), room(self.screen.width, &lead));

        let marked = rows.iter().position(|row| row.end > mark.start).unwrap_or_default();
        let first = marked.saturating_sub(most_rows / 2).min(rows.len().saturating_sub(most_rows));
        let shown = &rows[first..rows.len().min(first.saturating_add(most_rows))];
        let left_out = [(PLAIN, indent), (DIM, "┆ …")];
        if first > 0 {
            self.line(&left_out);
        }
        for row in shown {
            let (start, end) = (mark.start.clamp(row.start, row.end), mark.end.clamp(row.start, row.end));
            let (before, spot, after) = (&text[row.start..start], &text[start..end], &text[end..row.end]);
            self.line(&[lead[0], lead[1], (PLAIN, before), (RED, spot), (PLAIN, after)]);
            if !spot.is_empty() {
                self.line(&[lead[0], lead[1], (PLAIN, &" ".repeat(before.width())), (RED, &"^".repeat(spot.width()))]);
            }
        }
        if first + shown.len() < rows.len() {
            self.line(&left_out);
        }
    }
}
