//! What holds for all traffic. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a run longer or different.

use std::sync::LazyLock;

use didcall_wire::mcp::{CallResult, TaskState, ToolList, Welcome};
use didcall_wire::{Kind, Str, json};
use jiff::Timestamp;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::transcript::{Line, Transcript};
use crate::{anthropic, chat, gemini, http, ollama, responses, socket, stdio};

static SAMPLES: LazyLock<Vec<Transcript>> = LazyLock::new(|| {
    let models = [chat::sample, responses::sample, socket::sample, anthropic::sample, gemini::sample, ollama::sample];
    models.map(|sample| sample()).into_iter().chain([stdio::sample()]).chain(http::samples()).collect()
});

const TOKENS: &[&str] = &["{", "}", "[", "]", "\"", "\\", "\\ud83d", "\n", "\r", "\n\n", "null", "1e999", "data:", "é"];

fn config() -> ProptestConfig {
    let config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    if config.rng_seed == RngSeed::Random { ProptestConfig { rng_seed: RngSeed::Fixed(1), ..config } } else { config }
}

/// Cuts every chunk into pieces of these sizes, over and over.
fn recut(traffic: &Transcript, sizes: &[usize]) -> Transcript {
    let (mut recut, mut sizes) = (traffic.clone(), sizes.iter().cycle());
    recut.lines.clear();
    for (exchange, line) in &traffic.lines {
        let Line::Data(channel, bytes) = line else {
            recut.lines.push((*exchange, line.clone()));
            continue;
        };
        let mut rest = &bytes[..];
        while !rest.is_empty() {
            let piece = rest.split_off(..rest.len().min(*sizes.next().unwrap())).unwrap();
            recut.lines.push((*exchange, Line::Data(*channel, piece.into())));
        }
    }
    recut
}

fn timeless(traffic: &Transcript) -> Vec<Kind> {
    let mut kinds: Vec<_> = traffic.kinds().collect();
    for kind in &mut kinds {
        match kind {
            Kind::ModelReply(reply) => reply.began = Timestamp::UNIX_EPOCH,
            Kind::HttpEnded { last_heard, .. } => *last_heard = None,
            _ => {}
        }
    }
    kinds
}

/// Which line, where in it, how many bytes go, and what comes instead.
type Edit = (Index, Index, usize, Vec<u8>);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let bytes = prop_oneof![select(TOKENS).prop_map(Vec::from), vec(any::<u8>(), 0..8), vec(any::<u8>(), 0..300)];
    vec((any::<Index>(), any::<Index>(), 0..12usize, bytes), 1..5)
}

fn mutate(traffic: &Transcript, edits: &[Edit]) -> Transcript {
    let mut traffic = traffic.clone();
    for (line, at, removed, inserted) in edits {
        let line = line.index(traffic.lines.len());
        if let Line::Data(_, bytes) = &mut traffic.lines[line].1 {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + removed), inserted.iter().copied());
        }
    }
    traffic
}

#[test]
fn one_byte_at_a_time_gives_the_same_events() {
    for sample in SAMPLES.iter() {
        assert_eq!(timeless(&recut(sample, &[1])), timeless(sample));
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn where_chunks_are_cut_never_changes_the_events(sample in any::<Index>(), sizes in vec(1..60usize, 1..9)) {
        let sample = sample.get(&SAMPLES);
        prop_assert_eq!(timeless(&recut(sample, &sizes)), timeless(sample));
    }

    #[test]
    fn nor_does_it_for_damaged_traffic(sample in any::<Index>(), edits in edits(), sizes in vec(1..60usize, 1..9)) {
        let damaged = mutate(sample.get(&SAMPLES), &edits);
        let whole = timeless(&damaged);
        // What cannot be decoded is reported chunk by chunk.
        if !whole.iter().any(|kind| matches!(kind, Kind::Skipped { .. })) {
            prop_assert_eq!(timeless(&recut(&damaged, &sizes)), whole);
        }
    }

    #[test]
    fn no_bytes_gaps_or_limits_make_it_panic(
        sample in any::<Index>(),
        edits in edits(),
        size in 1..400usize,
        limit in 0..2000u64,
        lost in vec(any::<Index>(), 0..3),
    ) {
        let mut traffic = recut(&mutate(sample.get(&SAMPLES), &edits), &[size]).limit(limit).gap();
        let gap = traffic.lines.pop().unwrap();
        lost.iter().for_each(|line| *line.get_mut(&mut traffic.lines) = gap.clone());
        let kinds = timeless(&traffic);
        let count = |wanted: fn(&&Kind) -> bool| kinds.iter().filter(wanted).count();
        let replies = count(|kind| matches!(kind, Kind::ModelReply(_)));
        prop_assert!(replies <= count(|kind| matches!(kind, Kind::ModelRequest(_))));
    }

    #[test]
    fn no_text_makes_a_parser_panic(tokens in vec(select(TOKENS), 0..12)) {
        for text in [tokens.concat(), format!("{{\"content\":[{{\"text\":\"{}\"}}]}}", tokens.concat())].map(Str::from) {
            let _ = (json::parse(&text), Welcome::parse(&text), CallResult::parse(&text), TaskState::parse(&text));
            prop_assert_eq!(ToolList::parse(&text).tools, None);
        }
    }
}
