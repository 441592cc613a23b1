//! `status` and `prune`.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use didcall_capture::{Header, Recorder, Source};
use jiff::Timestamp;
use serde_json::json;

use crate::support::Home;

fn age(path: &Path, days: u64) {
    let then = SystemTime::now() - Duration::from_secs(days * 86_400);
    File::options().write(true).open(path).unwrap().set_modified(then).unwrap();
}

/// A capture that began long ago and was last written `days` ago. It is live until it is dropped.
fn capture(home: &Home, name: &str, days: u64) -> Recorder {
    let long_ago = || Timestamp::UNIX_EPOCH;
    let recorder = Recorder::start_with_clock(&home.store(), Header::new(name, Source::Tap), long_ago, |_| {}).unwrap();
    age(&home.store().captures().unwrap().iter().find(|file| file.name == name).unwrap().path, days);
    recorder
}

fn names(home: &Home) -> Vec<String> {
    let mut names: Vec<_> = home.store().captures().unwrap().into_iter().map(|file| file.name).collect();
    names.sort();
    names
}

#[test]
fn prune_goes_by_age_or_size_and_spares_a_live_capture() {
    let home = Home::new();
    let _live = capture(&home, "live", 90);
    for (name, days) in [("a", 40), ("b", 20), ("c", 1)] {
        capture(&home, name, days);
    }
    assert!(home.run("prune").out.contains("--older-than"));
    assert!(home.run("prune --older-than 30d --dry-run").out.contains("-a.didcall"));
    for unclear in ["--older-than 3m", "--older-than 30", "--max-size 500", "--max-size lots"] {
        assert_eq!(home.run(&format!("prune {unclear}")).status, 2);
    }
    assert_eq!(names(&home), ["a", "b", "c", "live"]);

    assert!(home.run("prune --older-than 30d").out.contains("its tap is running"));
    assert_eq!(names(&home), ["b", "c", "live"]);
    home.run(&format!("prune --max-size {}B", home.json("status")["store"]["bytes"].as_u64().unwrap() - 1));
    assert_eq!(names(&home), ["c", "live"]);
}

#[test]
fn prune_clears_the_locks_of_killed_taps_and_spares_a_tap_that_cannot_write() {
    let home = Home::new();
    capture(&home, "paused", 90);
    let id = home.store().captures().unwrap()[0].id.unwrap();
    let [stale, paused] =
        ["00000000000000aa".into(), id.to_string()].map(|id| home.write(&format!(".didcall/live/{id}"), ""));
    [&stale, &paused].into_iter().for_each(|lock| age(lock, 1));
    let lock = File::open(&paused).unwrap();
    lock.lock_shared().unwrap();
    home.run("prune --max-size 0");
    assert_eq!((stale.exists(), paused.exists(), names(&home)), (false, true, vec!["paused".to_owned()]));
}

#[test]
fn a_running_tap_applies_the_retention() {
    let home = Home::new();
    assert!(home.run("prune --older-than 4w --always").out.contains("after 28d"));
    capture(&home, "old", 40);
    age(&home.store().retention_path(), 1);
    let mut proxy = home.command("proxy --name new --listen 127.0.0.1:0 http://127.0.0.1:1");
    let mut proxy = proxy.stdout(std::process::Stdio::null()).spawn().unwrap();
    let began = Instant::now();
    while names(&home) != ["new"] && began.elapsed() < Duration::from_secs(60) {
        std::thread::sleep(Duration::from_millis(50));
    }
    proxy.kill().and_then(|()| proxy.wait()).unwrap();
    assert_eq!(names(&home), ["new"]);
    home.run("prune --never");
    assert_eq!(home.store().retention().unwrap(), None);
}

#[test]
fn status_shows_attached_servers_live_taps_and_wires() {
    let home = Home::new();
    assert!(home.run("status").out.contains("0 captures") && !home.store().root().exists());

    let tapped = |program: &Path| json!({"command": program, "args": ["tap", "--", "npx", "server"]});
    let (here, gone) = (Path::new(env!("CARGO_BIN_EXE_didcall")), home.0.path().join("didcall"));
    let servers = json!({"notes": tapped(here), "diary": tapped(&gone), "files": {"command": "npx"}});
    home.write(".cursor/mcp.json", json!({"mcpServers": servers}).to_string());
    home.write(".gemini/settings.json", "{ broken");
    home.tap("ended", "save").close();
    let _tap = home.tap("notes", "save");

    let status = home.json("status");
    assert_eq!((&status["live"][0]["name"], &status["live"][1]), (&json!("notes"), &json!(null)));
    assert_eq!((&status["seen"][0]["wire"], &status["store"]["captures"]), (&json!("mcp"), &json!(2)));
    let text = home.run("status").out;
    for words in ["notes is attached", "diary cannot start", "not attached: files", "settings.json, line 1", "not yet"]
    {
        assert!(text.contains(words), "{text}");
    }
}
