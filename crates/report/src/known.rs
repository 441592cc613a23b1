//! The secrets that this process has met, since traffic may repeat one without the name that gave it away.
//!
//! They are kept for the whole process, so that no way of showing text can forget to ask.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::{PoisonError, RwLock};

use aho_corasick::{AhoCorasick, MatchKind};
use didcall_capture::secrets::{self, HIDDEN, Sign};
use didcall_diagnose::ledger::{Request, Turn};
use didcall_diagnose::{Call, Finding};

/// A shorter secret, or a plain word, is masked only where its name or shape gives it away.
const SHORTEST_BYTES: usize = 8;
const SHORTEST_WORD_BYTES: usize = 16;
/// The oldest ones are forgotten, so that a page that stays open for months does not grow.
const MOST_SECRETS: usize = 20_000;
/// Of each text that is looked over in passing.
const GLANCE_BYTES: usize = 64 << 10;

/// A message's key, and the name that held the secret if one did.
pub(crate) type Kind = (&'static str, String);

struct Known {
    secrets: Vec<(String, Kind)>,
    finder: Option<AhoCorasick>,
}

static KNOWN: RwLock<Known> = RwLock::new(Known { secrets: Vec::new(), finder: None });

/// Learns the secrets around some calls and in the evidence of some findings.
pub fn glance<'a>(calls: impl Iterator<Item = &'a Call<'a>>, findings: &'a [Finding]) {
    learn(calls.flat_map(texts_of).chain(evidence_of(findings)));
}

pub fn learn<'t>(texts: impl IntoIterator<Item = &'t str>) {
    let openings: HashSet<_> = texts.into_iter().map(|text| &text[..text.floor_char_boundary(GLANCE_BYTES)]).collect();
    remember(openings.iter().flat_map(|text| secrets::find(text).map(|it| (text[it.place].into(), kind_of(it.sign)))));
}

fn texts_of<'a>(call: &'a Call<'a>) -> impl Iterator<Item = &'a str> {
    let sent = call.attempts.iter().flat_map(|attempt| texts_of_request(attempt.request));
    sent.chain(call.emitted.iter().flat_map(|emitted| texts_of_turn(emitted.turn)))
}

pub(crate) fn texts_of_request(request: &Request) -> impl Iterator<Item = &str> {
    request.answer.iter().map(|answer| &answer.raw).chain([&request.raw]).map(|text| text.as_str())
}

pub(crate) fn texts_of_turn(turn: &Turn) -> impl Iterator<Item = &str> {
    // The turns after the first repeat its prompt and its message.
    let asked = (turn.key == turn.opening).then(|| [Some(&turn.request.system), turn.last_user_message()]);
    let arguments = turn.reply.iter().flat_map(|reply| &reply.calls).map(|call| &call.arguments);
    asked.into_iter().flatten().flatten().chain(arguments).map(|text| text.as_str())
}

pub(crate) fn evidence_of(findings: &[Finding]) -> impl Iterator<Item = &str> {
    findings.iter().flat_map(|finding| &finding.evidence).map(|evidence| evidence.text.as_str())
}

pub(crate) fn remember(met: impl IntoIterator<Item = (String, Kind)>) {
    let telling = |secret: &str| {
        let plain = secret.chars().all(|letter| letter.is_alphabetic() || "_- ".contains(letter));
        secret.len() >= if plain { SHORTEST_WORD_BYTES } else { SHORTEST_BYTES }
    };
    let is_new = |secret: &str| places(secret).first().is_none_or(|(place, _)| place.len() < secret.len());
    let new: Vec<_> = met.into_iter().filter(|(secret, _)| telling(secret) && is_new(secret)).collect();
    if !new.is_empty() {
        let Known { secrets, finder } = &mut *KNOWN.write().unwrap_or_else(PoisonError::into_inner);
        secrets.drain(..secrets.len().saturating_sub(MOST_SECRETS));
        secrets.extend(new);
        let patterns = secrets.iter().map(|(secret, _)| secret);
        *finder = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(patterns).ok();
    }
}

pub(crate) fn places(text: &str) -> Vec<(Range<usize>, Kind)> {
    let known = KNOWN.read().unwrap_or_else(PoisonError::into_inner);
    let found = known.finder.iter().flat_map(|finder| finder.find_iter(text));
    found.map(|it| (it.range(), known.secrets[it.pattern()].1.clone())).collect()
}

/// Hides the secrets that have been met before, and no others.
pub(crate) fn hide(text: Cow<'_, str>) -> Cow<'_, str> {
    let (mut clean, mut copied) = (String::new(), 0);
    for (place, _) in places(&text) {
        clean.extend([&text[copied..place.start], HIDDEN, ">"]);
        copied = place.end;
    }
    if copied == 0 { text } else { (clean + &text[copied..]).into() }
}

/// Hides the secrets that the text itself gives away, and those met before.
pub fn mask(text: &str) -> Cow<'_, str> {
    hide(secrets::mask(text))
}

pub(crate) fn kind_of(sign: Sign<'_>) -> Kind {
    let (key, name) = match sign {
        Sign::Name(name) => ("masked-name", name),
        Sign::KeyPrefix => ("masked-key", ""),
        Sign::UrlPassword => ("masked-url-password", ""),
        Sign::Scheme => ("masked-scheme", ""),
        Sign::PrivateKey => ("masked-private-key", ""),
    };
    (key, name.into())
}
