//! Whatever the layout, attaching wraps every server and detaching restores every byte.

use didcall_hosts::ConfigFile;
use didcall_hosts::attach::Job;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::support::{Scratch, attach};

const STRINGS: &[&str] = &[r#""npx""#, r#""C:\\程序 文件\\服务.cmd""#, r#""${env:X}/\u00e9,]#""#, r#""//😀""#];
const YAML_STRINGS: &[&str] = &["npx", "'/opt/it''s 这里'", r"C:\程序\x.exe", r#""/a, #b""#];

/// A list in brackets, with one of `gaps` wherever the syntax allows one.
fn bracketed(strings: &'static [&str], gaps: &'static [&str]) -> impl Strategy<Value = String> {
    let item =
        (select(gaps), select(strings), select(gaps)).prop_map(|(before, item, after)| [before, item, after].concat());
    (prop::collection::vec(item, 0..3), any::<bool>(), select(gaps)).prop_map(|(items, trailing, gap)| {
        format!("[{}{}{gap}]", items.join(","), if trailing && !items.is_empty() { "," } else { "" })
    })
}

/// The members of one entry in any order, `args` among them or not.
fn members(
    strings: &'static [&str],
    args: impl Strategy<Value = String>,
    member: fn(&str, &str) -> String,
) -> impl Strategy<Value = Vec<String>> {
    let members = (select(strings), prop::option::of(args), any::<bool>()).prop_map(move |(command, args, other)| {
        let args = args.map(|args| member("args", &args));
        [Some(member("command", command)), args, other.then(|| member("cwd", "\"工 作\""))]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
    });
    members.prop_shuffle()
}

fn entries<S: Strategy>(entry: S, write: fn(usize, S::Value) -> String) -> impl Strategy<Value = String> {
    prop::collection::vec(entry, 1..4)
        .prop_map(move |entries| entries.into_iter().enumerate().map(|(number, entry)| write(number, entry)).collect())
}

fn json() -> impl Strategy<Value = String> {
    const GAPS: &[&str] = &["", " ", "\n\t", " // a, b\n  ", "/* ,] */"];
    let members = members(STRINGS, bracketed(STRINGS, GAPS), |key, value| format!("\"{key}\":{value}"));
    let entry = (members, select(GAPS), select(GAPS), select(&["", ","][..]));
    let entries = entries(entry, |number, (members, before, after, trailing)| {
        format!("\"服务 {number}\": {{{before}{}{trailing}{after}}},", members.join(&format!("{after},{before}")))
    });
    entries.prop_map(|entries| format!("{{\"mcpServers\": {{{entries}}}}}\n"))
}

fn toml() -> impl Strategy<Value = String> {
    let members = || {
        members(STRINGS, bracketed(STRINGS, &["", " ", "\n\t", " # a, b\n"]), |key, value| format!("{key} = {value}"))
    };
    prop_oneof![
        entries((members(), select(&["\n", "\t# a\n\t"][..])), |number, (members, end)| {
            format!("[mcp_servers.'服务 {number}']\n{}{end}", members.join(end))
        }),
        entries(members(), |number, members| members
            .iter()
            .map(|it| format!("mcp_servers.s{number}.{it}\n"))
            .collect()),
        entries(members(), |number, members| format!("mcp_servers.s{number} = {{ {} }}\n", members.join(", "))),
    ]
}

fn yaml() -> impl Strategy<Value = String> {
    let dashed = (prop::collection::vec(select(YAML_STRINGS), 1..3), select(&["\n    - ", " # a\n\n      -   "][..]))
        .prop_map(|(items, dash)| items.iter().flat_map(|item| [dash, item]).collect::<String>());
    let flow = || bracketed(YAML_STRINGS, &["", " ", " # a, b\n      "]);
    let member = |key: &str, value: &str| format!("{key}: {value}");
    let block = (members(YAML_STRINGS, prop_oneof![dashed, flow()], member), select(&["\n    ", "  # 注\n    "][..]));
    let listed =
        entries(block, |number, (members, gap)| format!("  - {}{gap}name: 服务 {number}\n", members.join(gap)));
    let braced = entries(members(YAML_STRINGS, flow(), member), |number, members| {
        format!("  s{number}: {{{}}}\n", members.join(", "))
    });
    prop_oneof![listed, braced].prop_map(|entries| format!("# 注释\n---\nmcpServers:\n{entries}"))
}

/// A file name, and its text as one editor or another would save it.
fn saved() -> impl Strategy<Value = (&'static str, String)> {
    let config = prop_oneof![(Just("a.json"), json()), (Just("a.toml"), toml()), (Just("a.yaml"), yaml())];
    (config, select(&["", "\u{feff}"][..]), select(&["\n", "\r\n"][..]), any::<bool>()).prop_map(
        |((name, text), mark, line_end, trimmed)| {
            (name, [mark, if trimmed { text.trim_end() } else { &text }].concat().replace('\n', line_end))
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn attach_then_detach_is_byte_identical((name, text) in saved()) {
        let scratch = Scratch::new(name, &text);
        let before = scratch.read().servers;
        let attached = scratch.after(&attach());
        prop_assert!(!before.is_empty());
        for (before, after) in before.iter().zip(scratch.read().servers) {
            prop_assert_eq!(after.wrapper().and_then(|wrapper| wrapper.name), Some(before.name.clone()));
            prop_assert_eq!(&after.stdio().unwrap().unwrapped(), before.stdio().unwrap());
        }
        if text.contains("\r\n") {
            prop_assert!(!attached.replace("\r\n", "").contains('\n'));
        }
        prop_assert_eq!(scratch.plan(&attach()).change_count(), 0);
        prop_assert_eq!(scratch.after(&Job::Detach), text);
    }

    #[test]
    fn a_damaged_config_is_refused_or_still_restored(
        (name, text) in saved(),
        at: prop::sample::Index,
        cut in 0..4usize,
        put in select(&["", "&a ", "*a", "|\n", "\r", "\"", "[", "{", "? ", "!!str ", "\n", "中"][..]),
    ) {
        let letters: Vec<_> = text.chars().collect();
        let at = at.index(letters.len());
        let text: String = letters[..at].iter().copied().chain(put.chars()).chain(letters.iter().skip(at + cut).copied()).collect();
        let scratch = Scratch::new(name, &text);
        if ConfigFile::read(&scratch.file).is_ok() {
            scratch.after(&attach());
            prop_assert_eq!(scratch.after(&Job::Detach), text);
        }
    }
}
