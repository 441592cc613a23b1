//! What `gist` costs, beside decoding the same result from a JSON string, which every result has been through.

use std::hint::black_box;
use std::time::Instant;

use didcall_prose::gist;

const BYTES_PER_ROUND: usize = 2_000_000;
const ROUNDS: usize = 15;

fn main() {
    let rows = r#"{"id":"c_8842","text":"你好"},"#.repeat(250_000);
    for (name, text) in [
        ("short text", "Delivered as m_1".to_owned()),
        ("a line of prose", "The depot opens at nine and takes parcels of up to twenty kilograms. ".repeat(4)),
        ("Chinese text", "草鱼切片，酸菜炒香，加水煮开。".repeat(4)),
        ("small JSON", r#"{"message_id":"m_1","contact":"c_8842","remaining":96}"#.to_owned()),
        ("an error", "MCP error -32001: Request timed out".to_owned()),
        ("8 MB of text", "c_8842: 你好\n".repeat(550_000)),
        ("8 MB of JSON", format!(r#"{{"count":250000,"rows":[{rows}0]}}"#)),
    ] {
        let encoded = serde_json::to_string(&text).unwrap();
        let repeats = (BYTES_PER_ROUND / text.len()).max(1);
        let reading = nanoseconds(repeats, || gist(black_box(&text)));
        let decoding = nanoseconds(repeats, || serde_json::from_str::<String>(black_box(&encoded)));
        println!("{name:16} {reading:10.0} ns {:8.2} times the decoding", reading / decoding);
    }
}

/// The best round, since a busy machine only adds time.
fn nanoseconds<T>(repeats: usize, work: impl Fn() -> T) -> f64 {
    let round = |_| {
        let start = Instant::now();
        (0..repeats).for_each(|_| drop(black_box(work())));
        start.elapsed().as_nanos() as f64 / repeats as f64
    };
    (0..ROUNDS).map(round).fold(f64::MAX, f64::min)
}
