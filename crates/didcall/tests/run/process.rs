//! The host's streams, signals and status are its own, and a run leaves only its captures behind.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;

use rustix::process::{Pid, Signal, kill_process};

use crate::stage::{Held, write};
use crate::support::{Home, Running};

fn stderr(output: &std::process::Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[test]
fn stdout_and_the_status_are_the_hosts() {
    let output = Home::new().didcall(&["run", "--", "sh", "-c", "echo out; echo err >&2; exit 7"]).output().unwrap();
    assert_eq!((output.status.code(), &*output.stdout), (Some(7), &b"out\n"[..]));
    assert!(stderr(&output).starts_with("err\n"));
}

#[test]
fn a_signal_reaches_the_host_and_its_death_is_repeated_after_the_verdict() {
    let home = Home::new();
    let mut run = Running::start(&mut home.didcall(&["run", "--", "sh", "-c", "echo ready; exec sleep 60"]));
    BufReader::new(run.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    kill_process(Pid::from_child(&run), Signal::TERM).unwrap();
    assert!(std::io::read_to_string(run.stderr.take().unwrap()).unwrap().contains("No model request was seen"));
    assert_eq!(run.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
}

#[test]
fn unused_proxies_leave_nothing_and_a_killed_run_is_swept_up_but_not_a_live_one() {
    let home = Home::new();
    let runs = || fs::read_dir(home.path(".didcall/runs")).unwrap().count();
    let live = Held::start(&home, &["app"], &[]);
    Held::start(&home, &["app"], &[]).kill();
    assert_eq!(runs(), 2);
    Held::start(&home, &["app"], &[]).end();
    assert_eq!(runs(), 1);
    live.end();
    assert_eq!((runs(), home.store().captures().unwrap().len()), (0, 0));
}

#[test]
fn what_cannot_run_says_why() {
    let home = Home::new();
    write(&home, "file", "");
    for (arguments, status, words) in [
        (&["run"][..], 2, "didcall run -- codex"),
        (&["run", "--", "no such program"], 127, "Cannot find the command"),
        (&["run", "--", "./file"], 126, "Cannot run"),
        (&["run", "--store", "file", "--", "true"], 2, "Cannot prepare the run in file"),
        (&["run", "--proxy", "http://localhost/?a=b", "--", "true"], 2, "Write --proxy as"),
        (&["why", "--run", "abc"], 2, "nothing of a run abc"),
    ] {
        let output = home.didcall(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments:?}");
        assert!(stderr(&output).contains(words), "{}", stderr(&output));
    }
}
