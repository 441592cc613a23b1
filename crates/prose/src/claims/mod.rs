//! Finds the sentences in which a model says that it has done something.

mod chinese;
mod english;
mod fit;
mod sentences;

use std::ops::Range;
use std::sync::LazyLock;

use crate::fold::fold;
use crate::lexicon::Lexicon;
use crate::words::actions::{ACTIONS, Action};
use crate::words::english::STATES;
use crate::words::replies::{
    ADMISSION, DONE, FRAME, HANDS_OVER, IN_THE_REPLY, QUESTION, REASSURANCE, RECAP, TOPIC, UNREAL, WORDING,
};
use crate::words::things::{Things, WRITABLE};

/// A longer sentence is no report of an action, and reading it would cost the square of its length.
const MAX_SENTENCE_BYTES: usize = 800;
/// A reply up to this long has no room for work of its own.
const SHORT_REPLY_BYTES: usize = 200;
const CLAUSE_ENDS: [char; 6] = [',', ';', ':', '—', '(', '!'];

/// Each verb's action, and whether only a tool can make it true.
static VERBS: LazyLock<Lexicon<(Action, bool)>> = LazyLock::new(|| {
    Lexicon::new(ACTIONS.iter().flat_map(|row| [(row.outward, (row.action, true)), (row.either, (row.action, false))]))
});

/// A sentence in which a model says that it has just done something in the world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub sentence: Range<usize>,
    deeds: Vec<Deed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Deed {
    action: Action,
    things: Things,
}

impl Claim {
    /// Whether the claim names an action at all, as "Done!" does not.
    pub fn is_specific(&self) -> bool {
        !self.deeds.is_empty()
    }

    /// Whether this tool does what was claimed, or any one of several things that were. "Done!" fits no tool.
    pub fn fits(&self, tool_name: &str, description: &str) -> bool {
        let tool = fit::Tool::new(tool_name, description);
        self.deeds.iter().any(|deed| tool.does(*deed))
    }
}

/// Leaves out negations, plans, conditions, questions, quotations, examples, recaps of earlier turns, and work that
/// is done by writing the reply itself.
pub fn claims(reply: &str) -> Vec<Claim> {
    let own_words = sentences::own_words(reply);
    let folded = fold(&own_words);
    let setting = Setting {
        shows_work: reply.contains("```") || IN_THE_REPLY.found_in(&folded),
        is_short: own_words.trim().len() <= SHORT_REPLY_BYTES && !folded.contains(':') && !folded.trim().contains('\n'),
    };
    let mut claims = Vec::new();
    for sentence in sentences::split(&own_words).filter(|sentence| sentence.len() <= MAX_SENTENCE_BYTES) {
        let words = fold(&own_words[sentence.clone()]);
        let words = STATES.iter().fold(words, |words, (state, action)| words.replace(state, action));
        let is_marked_done = words.contains(['✅', '✔', '✓', '🎉']);
        let words = words.trim_start_matches(|c: char| !c.is_alphabetic() && c != '_').trim_end();
        let is_recap = RECAP.found_in(words);
        if !is_recap {
            // Titles and labels have no full stop.
            let is_statement = is_marked_done || words.ends_with(['.', '!', '~']);
            let deeds = deeds(words, is_statement, setting);
            if !deeds.is_empty() || (is_statement && !setting.shows_work && setting.is_short && DONE.found_in(words)) {
                claims.push(Claim { sentence, deeds });
            }
        }
        if HANDS_OVER.found_in(words) || (words.ends_with(':') && (is_recap || FRAME.found_in(words))) {
            break;
        }
    }
    claims
}

/// Whether a model's reply owns up to a failure, or to doubt about the outcome.
pub fn admits_failure(reply: &str) -> bool {
    ADMISSION.found_in(&REASSURANCE.regex().replace_all(&fold(reply), ""))
}

/// What the reply as a whole is like.
#[derive(Clone, Copy)]
struct Setting {
    shows_work: bool,
    is_short: bool,
}

/// A verb in its clause.
struct Clause<'a> {
    /// The sentence up to the verb.
    lead: &'a str,
    before: &'a str,
    after: &'a str,
    is_statement: bool,
}

fn deeds(sentence: &str, is_statement: bool, setting: Setting) -> Vec<Deed> {
    let mut deeds = Vec::new();
    for (verb, meanings) in VERBS.find(sentence) {
        let (lead, rest) = (&sentence[..verb.start], &sentence[verb.end..]);
        let before = lead.rsplit(CLAUSE_ENDS).next().unwrap_or(lead).trim_start();
        let after = rest.split(CLAUSE_ENDS).next().unwrap_or(rest);
        let clause = Clause { lead, before, after, is_statement };
        let is_done = if sentence[verb].is_ascii() { english::says_done(&clause) } else { chinese::says_done(&clause) };
        if !is_done
            || FRAME.found_in(lead)
            || UNREAL.found_in(before)
            || QUESTION.found_in(after)
            || is_taken_back(rest)
        {
            continue;
        }
        let object = TOPIC.regex().split(after).next().unwrap_or(after);
        let things = fit::things(before) | fit::things(object);
        let is_wording = WORDING.found_in(before) || WORDING.found_in(object);
        let is_in_the_world = match things {
            0 => setting.is_short && !setting.shows_work && !is_wording,
            _ if things & !WRITABLE != 0 => !(is_wording && (setting.shows_work || !setting.is_short)),
            _ => !setting.shows_work && !is_wording && !sentence.ends_with(':'),
        };
        let points_at_itself = IN_THE_REPLY.found_in(before) || IN_THE_REPLY.found_in(object);
        let in_the_world = meanings.iter().filter(|(_, outward)| !points_at_itself && (*outward || is_in_the_world));
        deeds.extend(in_the_world.map(|&(action, _)| Deed { action, things }));
    }
    deeds
}

/// "I sent it, but it bounced."
fn is_taken_back(rest: &str) -> bool {
    [" but ", "however", "但", "不过", "可是"]
        .iter()
        .filter_map(|but| rest.split_once(but))
        .any(|(_, end)| admits_failure(end))
}
