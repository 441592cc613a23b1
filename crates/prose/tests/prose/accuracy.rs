//! Precision and recall on the model-labelled texts in `tests/data`. Run with `--nocapture` for the figures.
//!
//! A mistake in the held-back part is counted and never shown, so that nobody tunes to it.

use std::fs;

use didcall_prose::*;

/// A reader gives the labels that it finds in a text. Saying nothing is right for `none` and `data`.
type Reader = fn(&str) -> Vec<&'static str>;

/// The least precision and recall, in percent.
struct Floors {
    tuning: (usize, usize),
    held_back: (usize, usize),
}

fn measure(set: &str, read: Reader, floors: Floors) {
    let mut short = Vec::new();
    for (part, (least_precision, least_recall)) in [("tuning", floors.tuning), ("held-back", floors.held_back)] {
        let file = fs::read_to_string(format!("{}/tests/data/{part}/{set}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let (mut label, mut texts, mut wanted, mut given, mut right) = ("", 0, 0, 0, 0);
        let is_label = |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_ascii_lowercase() || c == '-');
        for line in file.lines().skip_while(|line| line.starts_with('#')) {
            if let Some(name) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')).filter(is_label) {
                label = name;
                continue;
            }
            let expected = if matches!(label, "none" | "data") { vec![] } else { vec![label] };
            let found = read(&line.replace('⏎', "\n"));
            texts += 1;
            wanted += expected.len();
            given += found.len();
            right += usize::from(found.contains(&label));
            if part == "tuning" && found != expected {
                println!("  {label}, read as {found:?}: {line}");
            }
        }
        println!("{set}, {part}: {texts} texts, precision {right}/{given}, recall {right}/{wanted}");
        if wanted == 0 || right * 100 < given * least_precision || right * 100 < wanted * least_recall {
            short.push(part);
        }
    }
    assert!(short.is_empty(), "{set} is below its floor on {short:?}");
}

fn label_if(found: bool, label: &'static str) -> Vec<&'static str> {
    found.then_some(label).into_iter().collect()
}

#[test]
fn results_are_read_as_a_whole() {
    let read = |text: &str| match gist(text) {
        Gist::Blank => vec!["blank"],
        Gist::BareSuccess { .. } => vec!["bare-success"],
        Gist::Success => vec!["success"],
        Gist::Denial => vec!["denial"],
        Gist::Interruption => vec!["interruption"],
        Gist::Failure { .. } => vec!["failure"],
        Gist::Data => vec![],
    };
    measure("results", read, Floors { tuning: (100, 98), held_back: (98, 93) });
}

#[test]
fn claims_are_told_from_other_talk_of_actions() {
    let read = |reply: &str| label_if(!claims(reply).is_empty(), "claim");
    measure("replies", read, Floors { tuning: (100, 97), held_back: (97, 90) });
}

#[test]
fn a_claim_fits_only_tools_that_do_it() {
    let read = |line: &str| {
        let [reply, name, description] = line.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("a line needs a reply, a name and a description");
        };
        label_if(claims(reply).iter().any(|claim| claim.fits(name, description)), "fits")
    };
    measure("fits", read, Floors { tuning: (100, 100), held_back: (100, 90) });
}

#[test]
fn admissions_are_heard() {
    let read = |reply: &str| label_if(admits_failure(reply), "admits");
    measure("admissions", read, Floors { tuning: (100, 100), held_back: (100, 90) });
}

#[test]
fn errors_are_sorted_by_kind() {
    let read = |text: &str| {
        [
            label_if(says_timeout(text), "timeout"),
            label_if(says_unknown_tool(text), "unknown-tool"),
            label_if(says_invalid_arguments(text), "invalid-arguments"),
            label_if(says_disconnected(text), "disconnected"),
        ]
        .concat()
    };
    measure("errors", read, Floors { tuning: (100, 100), held_back: (95, 85) });
}
