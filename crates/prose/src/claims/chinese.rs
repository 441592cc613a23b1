//! Whether a Chinese clause reports its verb as done by the speaker.

use super::deeds::Clause;
use super::fit::things;
use crate::words::chinese::{
    ALREADY, FINISHED, NO_SUBJECT, NOT_NEWS, NOT_OUR_DEED, ON_BEHALF, SPEAKER, SUCCEEDED, THIRD_PARTY, UNREAL,
    USERS_THING,
};

pub fn says_done(&Clause { lead, before, after, is_statement, .. }: &Clause) -> bool {
    let is_a_field = lead.trim_end_matches(before).trim_end().ends_with(':');
    if NOT_NEWS.found_in(after) || !(SPEAKER.found_in(before) || (is_statement && !is_a_field)) {
        return false;
    }
    match ALREADY.regex().find(before) {
        Some(already) => is_ours(&before[..already.start()]) && !NOT_OUR_DEED.found_in(already.as_str()),
        None if ON_BEHALF.found_in(before) => FINISHED.found_in(after) || SUCCEEDED.found_in(after),
        None => SUCCEEDED.found_in(after) && is_ours(before),
    }
}

/// Whether a subject is the speaker or the thing acted on, rather than someone else.
fn is_ours(subject: &str) -> bool {
    let is_the_object = USERS_THING.found_in(subject) || things(subject) != 0;
    NO_SUBJECT.found_in(subject) || (is_the_object && !THIRD_PARTY.found_in(subject) && !UNREAL.found_in(subject))
}
