//! Breaks, cuts and pads text by the columns that it takes, which for Chinese are two a character.

use std::borrow::Cow;
use std::ops::Range;

use unicode_linebreak::{BreakOpportunity, linebreaks};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Breaks at spaces and between wide characters, so names, paths and URLs stay whole if they fit a line.
pub(super) fn prose(text: &str, columns: usize) -> Vec<&str> {
    let wide = |letter: char| letter.width() == Some(2);
    let breaks = linebreaks(text).filter(|&(at, kind)| {
        kind == BreakOpportunity::Mandatory
            || text[..at].ends_with(|letter| letter == ' ' || wide(letter))
            || text[at..].starts_with(wide)
    });
    let (mut lines, mut line, mut used) = (Vec::new(), 0..0, 0);
    for (end, kind) in breaks {
        let word = &text[line.end..end];
        let length = word.trim_end().width();
        if used > 0 && used + length > columns && length <= columns {
            lines.push(text[line.clone()].trim_end());
            (line.start, used) = (line.end, 0);
        }
        (line.end, used) = (end, used + word.width());
        if length > columns {
            let mut pieces = rows(text[line.clone()].trim_end(), columns);
            let last = pieces.pop().unwrap_or_default();
            lines.extend(pieces.into_iter().map(|piece| &text[line.start + piece.start..line.start + piece.end]));
            line.start += last.start;
            used = text[line.clone()].width();
        }
        if kind == BreakOpportunity::Mandatory {
            lines.push(text[line.clone()].trim_end());
            (line.start, used) = (end, 0);
        }
    }
    if lines.is_empty() { vec![""] } else { lines }
}

/// Breaks data where a row is full and at its own line ends, and drops nothing else.
pub(super) fn rows(text: &str, columns: usize) -> Vec<Range<usize>> {
    let (mut rows, mut start) = (Vec::new(), 0);
    for line in text.split('\n') {
        let end = start + line.len();
        loop {
            let full = start + fitting(&text[start..end], columns);
            rows.push(start..full);
            start = full;
            if full == end {
                break;
            }
        }
        start += 1;
    }
    rows
}

pub(crate) fn clip(text: &str, columns: usize) -> Cow<'_, str> {
    match fitting(text, columns) {
        all if all == text.len() => text.into(),
        _ => format!("{}…", &text[..fitting(text, columns - 1)]).into(),
    }
}

pub fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
}

/// How many bytes fit, and at least one character's.
fn fitting(text: &str, columns: usize) -> usize {
    let mut used = 0;
    let beyond = text.char_indices().find(|&(at, letter)| {
        // This selector turns the symbol before it into a wide emoji.
        used += if letter == '\u{fe0f}' { 1 } else { letter.width().unwrap_or(0) };
        at > 0 && used > columns
    });
    beyond.map_or(text.len(), |(at, _)| at)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn names_stay_whole_and_no_line_begins_with_chinese_punctuation() {
        assert_eq!(prose("no tools/call on xhs-sse", 12), ["no", "tools/call", "on xhs-sse"]);
        assert_eq!(prose("宿主没发送，模型不知。", 10), ["宿主没发", "送，模型不", "知。"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_line_fits_and_only_spaces_are_lost(text in "[a-c 中，。/\n😀]{0,80}", columns in 4..30usize) {
            let data = rows(&text, columns).into_iter().map(|row| &text[row]).collect();
            for lines in [prose(&text, columns), data] {
                prop_assert!(lines.iter().all(|line| line.width() <= columns), "{lines:?}");
                prop_assert_eq!(lines.concat().replace(' ', ""), text.replace([' ', '\n'], ""));
            }
            prop_assert!(clip(&text.replace('\n', ""), columns).width() <= columns);
        }
    }
}
