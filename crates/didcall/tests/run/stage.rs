//! A run that is held open, so that a test can do what the host would.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;

use serde_json::Value;

use crate::support::{Home, Running};

pub const DIDCALL: &str = env!("CARGO_BIN_EXE_didcall");

pub struct Held {
    run: Running,
    pub arguments: Vec<String>,
    pub env: BTreeMap<String, String>,
}

impl Held {
    /// The first word is the name that the stand-in goes by.
    pub fn start(home: &Home, words: &[&str], env: &[(&str, &str)]) -> Self {
        // A link to a file that no test writes, since one that another thread has open cannot be run.
        let program = home.path(words[0]);
        let _ = std::os::unix::fs::symlink(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/run/stand-in"), &program);
        let mut command = home.didcall(&["run", "--", program.to_str().unwrap()]);
        let mut run = Running::start(command.args(&words[1..]).envs(env.iter().copied()));
        let mut lines = BufReader::new(run.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let mut paragraph = || lines.by_ref().take_while(|line| !line.is_empty()).collect::<Vec<_>>();
        let (arguments, env) = (paragraph(), paragraph());
        let env = env.iter().filter_map(|line| line.split_once('=')).map(|(name, value)| (name.into(), value.into()));
        Self { run, arguments, env: env.collect() }
    }

    /// What follows this start of an argument.
    pub fn argument(&self, start: &str) -> Option<&str> {
        self.arguments.iter().rev().find_map(|word| word.strip_prefix(start))
    }

    /// Returns what didcall then prints.
    pub fn end(mut self) -> String {
        self.run.stdin.take();
        let mut printed = String::new();
        self.run.stderr.take().unwrap().read_to_string(&mut printed).unwrap();
        assert!(self.run.wait().unwrap().success(), "{printed}");
        printed
    }

    pub fn kill(mut self) {
        self.run.kill().unwrap();
        self.run.wait().unwrap();
    }
}

pub fn write(home: &Home, path: &str, content: impl ToString) {
    fs::create_dir_all(home.path(path).parent().unwrap()).unwrap();
    fs::write(home.path(path), content.to_string()).unwrap();
}

pub fn json_in(path: impl AsRef<Path>) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// The origin of a server that answers each request with its target, as this type of content.
pub fn echo(content_type: &'static str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let target = head[0].split(' ').nth(1).unwrap();
            let length = target.len();
            let _ = write!(
                stream,
                "HTTP/1.1 200 OK\r\nContent-Type: {content_type}\r\nContent-Length: {length}\r\n\r\n{target}"
            );
        }
    });
    origin
}

/// Asks `tapped`, and checks that the request went to `upstream` by way of a proxy of the run.
#[track_caller]
pub fn assert_leads_to(home: &Home, tapped: &str, upstream: &str) {
    let parts = |url: &str| {
        let (address, path) = url["http://".len()..].split_once('/').unwrap_or((&url["http://".len()..], ""));
        (address.to_owned(), format!("/{path}"))
    };
    let (address, path) = parts(tapped);
    let mut stream = TcpStream::connect(&address).unwrap();
    write!(stream, "GET {path} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n").unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    assert!(answer.ends_with(&format!("\r\n\r\n{}", parts(upstream).1)), "{answer}");
    let header = home.header();
    assert_eq!((header.upstream.as_deref(), header.run.is_some()), (Some(upstream), true));
}
