//! Trace and span ids: made from a place in a capture, or read from a W3C `traceparent`.

use didcall_diagnose::CallId;
use didcall_wire::Origin;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

/// A span, as others refer to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Context {
    pub trace: u128,
    pub span: u64,
}

impl Context {
    /// The span with this id, in a trace of its own.
    pub fn alone(span: u64) -> Self {
        Self { trace: xxh3_128(&span.to_le_bytes()).max(1), span }
    }

    pub fn parse(traceparent: &str) -> Option<Self> {
        let mut fields = traceparent.trim().split('-');
        let mut hex = |digits: usize| {
            let is_digit = |letter| matches!(letter, b'0'..=b'9' | b'a'..=b'f');
            u128::from_str_radix(fields.next().filter(|it| it.len() == digits && it.bytes().all(is_digit))?, 16).ok()
        };
        let (version, trace, span, _flags) = (hex(2)?, hex(32)?, hex(16)? as u64, hex(2)?);
        // Only a later version may have more fields.
        let is_valid = version != 0xff && (version > 0 || fields.next().is_none()) && trace != 0 && span != 0;
        is_valid.then_some(Self { trace, span })
    }
}

/// The same digits as in `didcall show`.
pub(crate) fn of_call(call: CallId) -> u64 {
    u64::from_str_radix(&call.to_string(), 16).unwrap_or_default().max(1)
}

/// `role` tells apart the spans that begin at one place.
pub(crate) fn of_place(Origin { capture, record, nth, .. }: Origin, role: &str) -> u64 {
    xxh3_64(format!("{capture} {record} {nth} {role}").as_bytes()).max(1)
}

#[test]
fn a_traceparent_counts_only_if_it_is_well_formed() {
    let (trace, span) = ("0123456789abcdef0123456789abcdef", "00000000000000f7");
    let expected = Context { trace: 0x0123456789abcdef0123456789abcdef, span: 0xf7 };
    for good in [format!("00-{trace}-{span}-01"), format!(" 01-{trace}-{span}-00-more")] {
        assert_eq!(Context::parse(&good), Some(expected));
    }
    for bad in [
        format!("00-{trace}-{span}"),
        format!("00-{trace}-{span}-01-more"),
        format!("ff-{trace}-{span}-01"),
        format!("00-{}-{span}-01", trace.to_uppercase()),
        format!("00-{:032}-{span}-01", 0),
        format!("00-{trace}-{:016}-01", 0),
        format!("00-{trace}-+{}-01", &span[1..]),
    ] {
        assert_eq!(Context::parse(&bad), None, "{bad}");
    }
}
