//! Whether an English clause reports its verb as done by the speaker.

use super::Clause;
use super::fit::things;
use crate::words::english::{
    EMBEDDED, IDIOM, NEWS_ENDING, NO_SUBJECT, NOT_NEWS, NOUN_ONLY, OBJECT_OR_END, PERFECT_PASSIVE, PLAIN_PASSIVE,
    SPEAKER, SPEAKER_GOES_ON, USERS_THING,
};

pub fn says_done(&Clause { lead, before, after, is_statement }: &Clause) -> bool {
    if IDIOM.found_in(after) {
        return false;
    }
    if SPEAKER.found_in(before) || SPEAKER_GOES_ON.found_in(lead) {
        return true;
    }
    if !is_statement || NOT_NEWS.found_in(after) || EMBEDDED.found_in(before) {
        return false;
    }
    let names_a_thing = things(before) != 0;
    if PERFECT_PASSIVE.found_in(before) {
        return names_a_thing
            || USERS_THING.found_in(before)
            || before.contains("successfully")
            || after.contains("successfully");
    }
    if PLAIN_PASSIVE.found_in(before) {
        return NEWS_ENDING.found_in(after) && (names_a_thing || USERS_THING.found_in(before));
    }
    // Without a subject, only the opening of a sentence will do: later on, the verb describes what came before.
    let opens =
        NO_SUBJECT.found_in(&lead[..lead.len() - before.len()].replace(super::CLAUSE_ENDS, "").replace("  ", " "));
    let is_headline = NOUN_ONLY.found_in(before)
        && before.split(' ').rfind(|word| !matches!(*word, "" | "successfully")).is_some_and(|noun| things(noun) != 0);
    opens
        && (NO_SUBJECT.found_in(before) || (is_headline && !after.starts_with(" the ") && !after.starts_with(" a")))
        && OBJECT_OR_END.found_in(after)
}
