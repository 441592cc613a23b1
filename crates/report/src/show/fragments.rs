//! Shows where a call's arguments were cut into the fragments of a stream.

use crate::known::mask;

/// What stands between two fragments.
pub const SEAM: &str = "┊";

/// The arguments with a seam between fragments. They are masked first, since a seam would hide a secret from that.
pub(super) fn seamed(arguments: &str, ends: &[u32]) -> String {
    let masked = mask(arguments);
    let same = |(one, other): &(u8, u8)| one == other;
    let head = arguments.bytes().zip(masked.bytes()).take_while(same).count();
    let tail = arguments.bytes().rev().zip(masked.bytes().rev()).take_while(same).count();
    // Between the first secret and the last, no seam has a place.
    let place = |end: usize| match arguments.len().checked_sub(end)? {
        _ if end <= head => Some(end),
        rest if rest <= tail => masked.len().checked_sub(rest),
        _ => None,
    };
    let (mut seamed, mut copied) = (String::new(), 0);
    for at in ends.iter().filter_map(|&end| place(end as usize)) {
        if copied < at && at < masked.len() && masked.is_char_boundary(at) {
            seamed.extend([&masked[copied..at], SEAM]);
            copied = at;
        }
    }
    seamed + &masked[copied..]
}

#[test]
fn a_secret_that_spans_fragments_stays_hidden() {
    assert_eq!(seamed(r#"{"to":"张三"}"#, &[3, 10, 15]), r#"{"t┊o":"张┊三"}"#);
    assert_eq!(seamed(r#"{"password":"hunter2","n":1}"#, &[5, 16, 24, 28]), r#"{"pas┊sword":"<hidden>","n┊":1}"#);
}
