//! Finds the words that one text has and another lacks.

use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

/// After this the difference is given more coarsely.
const PATIENCE: Duration = Duration::from_millis(40);

/// The byte ranges of each text that the other lacks. Spaces alone are no difference.
pub fn unshared(texts: [&str; 2]) -> [Vec<Range<usize>>; 2] {
    let spans = texts.map(words);
    let [old, new] = [0, 1].map(|side| spans[side].iter().map(|span| &texts[side][span.clone()]).collect::<Vec<_>>());
    let steps = capture_diff_slices_deadline(Algorithm::Myers, &old, &new, Some(Instant::now() + PATIENCE));
    [0, 1].map(|side| {
        let changed = steps.iter().filter(|step| step.tag() != DiffTag::Equal);
        let runs = changed.map(|step| &spans[side][if side == 0 { step.old_range() } else { step.new_range() }]);
        runs.filter_map(|run| Some(run.first()?.start..run.last()?.end)).collect()
    })
}

/// Runs of ASCII letters and digits, and every other character alone, since Chinese has no spaces to cut at.
fn words(text: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut in_word = false;
    for (at, letter) in text.char_indices() {
        match (std::mem::replace(&mut in_word, letter.is_ascii_alphanumeric()) && in_word, words.last_mut()) {
            (true, Some(word)) => word.end += 1,
            _ if letter.is_whitespace() => {}
            _ => words.push(at..at + letter.len_utf8()),
        }
    }
    words
}

#[test]
fn only_what_changed_is_marked() {
    let texts = [r#"{"to":"张三","account":"main"}"#, r#"{"to": "张四", "account": "test"}"#];
    let marked = |side: usize| unshared(texts)[side].iter().map(|span| &texts[side][span.clone()]).collect::<Vec<_>>();
    assert_eq!([marked(0), marked(1)], [["三", "main"], ["四", "test"]]);
}
