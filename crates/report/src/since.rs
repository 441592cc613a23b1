//! Reads the value of `--since`.

use didcall_i18n::Text;
use jiff::civil::{DateTime, Time};
use jiff::{Span, Timestamp, ZonedDateTime};

use crate::WORDS;

/// A span back from now, a time of day, a date with or without a time, or a timestamp with an offset.
pub fn parse(text: &str, now: &ZonedDateTime) -> Result<Timestamp, Text> {
    let text = text.trim();
    let ago = || now.checked_sub(text.parse::<Span>().ok()?.abs()).ok();
    let dated = || text.parse::<DateTime>().ok()?.to_zoned_datetime(now.time_zone().clone()).ok();
    let last_at = || {
        let time = ["%H:%M:%S%.f", "%H:%M"].into_iter().find_map(|format| Time::strptime(format, text).ok())?;
        let today = now.with().time(time).build().ok()?;
        if today > *now { today.yesterday().ok() } else { Some(today) }
    };
    // A time of day would pass for a span too, so it is tried first.
    (text.parse().ok().or_else(|| last_at().or_else(dated).or_else(ago).map(|moment| moment.timestamp())))
        .ok_or_else(|| WORDS.text("bad-since").with("text", text))
}

#[test]
fn spans_times_and_dates_count_in_the_local_zone() {
    let now: ZonedDateTime = "2030-05-06T12:00:00+08:00[+08:00]".parse().unwrap();
    let local = |text| {
        parse(text, &now).ok().map(|at| at.to_zoned_datetime(now.time_zone().clone()).strftime("%d %T").to_string())
    };
    for (text, moment) in [
        ("10m", "06 11:50:00"),
        ("2h", "06 10:00:00"),
        ("1h 30m ago", "06 10:30:00"),
        ("1d", "05 12:00:00"),
        ("9:05", "06 09:05:00"),
        ("23:10:07", "05 23:10:07"),
        ("2030-05-01", "01 00:00:00"),
        ("2030-05-01 14:02", "01 14:02:00"),
        ("2030-05-01T01:00:00Z", "01 09:00:00"),
    ] {
        assert_eq!(local(text).as_deref(), Some(moment), "{text}");
    }
    assert_eq!(["10", "soon", "", "99999y"].map(local), [const { None }; 4]);
}
