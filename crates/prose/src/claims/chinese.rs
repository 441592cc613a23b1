//! Whether a Chinese clause reports its verb as done by the speaker.

use super::Clause;
use super::fit::things;
use crate::words::chinese::{
    ALREADY, FINISHED, NO_SUBJECT, NOT_NEWS, ON_BEHALF, SPEAKER, SUCCEEDED, THIRD_PARTY, USERS_THING,
};

pub fn says_done(&Clause { lead, before, after, is_statement }: &Clause) -> bool {
    let is_a_field = lead.trim_end_matches(before).trim_end().ends_with(':');
    if NOT_NEWS.found_in(after) || !(SPEAKER.found_in(before) || (is_statement && !is_a_field)) {
        return false;
    }
    match ALREADY.regex().find(before) {
        Some(already) => {
            is_ours(&before[..already.start()]) && !before[already.start()..].contains(['被', '由'])
                || is_plain_passive(before, already.start())
        }
        None if ON_BEHALF.found_in(before) => FINISHED.found_in(after) || SUCCEEDED.found_in(after),
        None => SUCCEEDED.found_in(after) && is_ours(before),
    }
}

/// "文件已被删除" names nobody else as the doer.
fn is_plain_passive(before: &str, already: usize) -> bool {
    before.trim_end_matches("成功").ends_with('被') && is_ours(&before[..already])
}

/// Whether a subject is the speaker or the thing acted on, rather than someone else.
fn is_ours(subject: &str) -> bool {
    NO_SUBJECT.found_in(subject)
        || (!THIRD_PARTY.found_in(subject) && (USERS_THING.found_in(subject) || things(subject) != 0))
}
