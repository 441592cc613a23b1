//! The binary, a store of its own, and what ends up in that store.

use std::io::{BufRead, BufReader, Read};
use std::ops::{Deref, DerefMut};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use didcall_capture::{Channel, Entry, Feed, Header, Item, Record, Store};
use rustix::process::{Pid, Signal};
use tempfile::TempDir;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(20);

pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub fn store(&self) -> Store {
        Store::at(self.path(".didcall"))
    }

    /// Any program, with as little environment as a host would give it.
    pub fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).env_clear().env("PATH", "/usr/bin:/bin").env("HOME", self.0.path()).env("LANG", "C");
        command.current_dir(self.0.path()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn didcall(&self, arguments: &[&str]) -> Command {
        self.command(env!("CARGO_BIN_EXE_didcall"), arguments)
    }

    fn each_record(&self, mut visit: impl FnMut(Record<'_>)) {
        let sink = |item: Item<'_>| match item {
            Item::Record(_, record) => visit(record),
            Item::Ended(_) => {}
            Item::Unreadable(error) => panic!("{error}"),
        };
        Feed::new(&self.store(), |_| true).unwrap().poll(sink).unwrap();
    }

    pub fn header(&self) -> Header {
        let mut last = None;
        self.each_record(|record| {
            if let Entry::Opened(header) = record.entry {
                last = Some(Header::clone(&header));
            }
        });
        last.unwrap()
    }

    pub fn bytes(&self, wanted: Channel) -> Vec<u8> {
        let mut all = Vec::new();
        self.each_record(|record| match record.entry {
            Entry::Data(channel, bytes) if channel == wanted => all.extend(bytes),
            _ => {}
        });
        all
    }

    /// A line for each record of an exchange, or with 0 of the tap itself. Data that follows data is joined to it.
    pub fn story(&self, exchange: u32) -> Vec<String> {
        let (mut lines, mut last_channel) = (Vec::<String>::new(), None);
        self.each_record(|record| {
            if record.exchange != exchange {
                return;
            }
            let previous = last_channel.take();
            match record.entry {
                Entry::Opened(_) => {}
                Entry::Data(channel, bytes) => {
                    if previous != Some(channel) {
                        lines.push(format!("{channel:?} "));
                    }
                    *lines.last_mut().unwrap() += &String::from_utf8_lossy(bytes);
                    last_channel = Some(channel);
                }
                Entry::Request(head) => lines.push(format!("{} {}", head.method(), head.target())),
                Entry::Response(head) => lines.push(head.status().to_string()),
                Entry::Mark(mark) => lines.push(format!("{mark:?}")),
            }
        });
        lines
    }

    /// Waits for an exchange to end, and tells its story.
    pub fn ended(&self, exchange: u32) -> Vec<String> {
        eventually(|| self.story(exchange).last().is_some_and(|line| line.starts_with("Ended")));
        self.story(exchange)
    }
}

/// A process that does not outlive its test.
pub struct Running(Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap())
    }

    /// Reads no further than that, so that nothing is lost.
    pub fn line(&mut self) -> String {
        let mut line = String::new();
        BufReader::with_capacity(1, self.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        line.trim_end().to_owned()
    }

    pub fn signal(&self, signal: Signal) {
        rustix::process::kill_process(Pid::from_child(self), signal).unwrap();
    }

    /// Ends it with SIGTERM, and returns its stderr.
    pub fn stop(&mut self) -> String {
        self.signal(Signal::TERM);
        assert!(self.wait().unwrap().success());
        read_to_end(self.stderr.take())
    }
}

impl Deref for Running {
    type Target = Child;

    fn deref(&self) -> &Child {
        &self.0
    }
}

impl DerefMut for Running {
    fn deref_mut(&mut self) -> &mut Child {
        &mut self.0
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn read_to_end(pipe: Option<impl Read>) -> String {
    std::io::read_to_string(pipe.unwrap()).unwrap()
}

#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// A container may have nobody to reap orphans, so a zombie counts as gone.
#[cfg(target_os = "linux")]
pub fn is_gone(pid: &str) -> bool {
    std::fs::read_to_string(format!("/proc/{pid}/stat")).map_or(true, |stat| stat.contains(") Z "))
}

/// Every byte value, in no short cycle.
pub fn noise(length: usize) -> Vec<u8> {
    (0..length).map(|at| (at ^ (at / 251)) as u8).collect()
}
