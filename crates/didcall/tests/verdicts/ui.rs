//! Who `didcall ui` lets in. What it shows is tested in a browser, under e2e/ui.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use crate::stage::Stage;

struct Ui {
    child: Child,
    address: String,
    token: String,
}

impl Ui {
    fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (address, token) = url.strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
        Self { child, address: address.into(), token: token.into() }
    }

    /// The whole response. `headers` are sent as they are, so a test decides even `Host`.
    fn ask(&self, request: &str, headers: &str) -> String {
        let (mut stream, mut response) = (TcpStream::connect(&self.address).unwrap(), String::new());
        let head = format!("{request} HTTP/1.1\r\n{headers}Content-Length: 0\r\nConnection: close\r\n\r\n");
        stream.write_all(head.as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn own_host(&self) -> String {
        format!("Host: {}\r\n", self.address)
    }

    #[track_caller]
    fn refuses(&self, request: &str, headers: &str) {
        let response = self.ask(request, headers);
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        let says_only_no = body.starts_with("Open the address that didcall ui printed") && body.lines().count() == 2;
        assert!(head.starts_with("HTTP/1.1 403") && says_only_no, "{request}\n{headers}\n{response}");
        assert!(!response.contains(&self.token) && !head.contains("access-control-"), "{response}");
    }
}

impl Drop for Ui {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// `*` stands for a call's id.
const PATHS: &str = "/ /calls /calls/* /calls/*/conversation /calls/*/messages/0 /calls/*/messages/0/whole.txt \
    /calls/*/images/0 /calls/*/replay /evidence/0 /servers /servers/notes /servers/notes/check \
    /servers/notes/tools/publish /import /news/0 /app.css /app.js /icon.svg /no-such-page";

#[test]
fn no_route_gives_anything_without_the_token_or_to_a_foreign_page() {
    let stage = Stage::new();
    stage.good_call();
    let ui = Ui::start(&mut stage.command("ui --no-open"));
    let (own, token) = (ui.own_host(), &ui.token);
    let foreign = [
        String::new(),
        "Host: foreign.test\r\n".into(),
        "Host: localhost.foreign.test\r\n".into(),
        "Host: foreign.test\r\nOrigin: http://foreign.test\r\n".into(),
        format!("{own}Origin: http://foreign.test\r\n"),
        format!("{own}Origin: http://127.0.0.1:1\r\n"),
        format!("{own}Origin: http://{}.foreign.test\r\n", ui.address),
        format!("{own}Origin: null\r\n"),
    ];
    let wrong = ["", "?token=", "?ticket=", &format!("?token={}", &token[1..]), &format!("?ticket={token}")];

    for path in PATHS.replace('*', &stage.first_call()).split(' ') {
        for method in ["GET", "POST", "OPTIONS"] {
            wrong.iter().for_each(|query| ui.refuses(&format!("{method} {path}{query}"), &own));
            foreign.iter().for_each(|headers| ui.refuses(&format!("{method} {path}?token={token}"), headers));
        }
        let allowed = ui.ask(&format!("GET {path}?token={token}"), &format!("{own}Origin: http://{}\r\n", ui.address));
        let is_missing = ["/images/", "/evidence/", "/no-such-page"].iter().any(|part| path.contains(part));
        assert!(allowed.starts_with(if is_missing { "HTTP/1.1 404" } else { "HTTP/1.1 200" }), "{path}: {allowed}");
        assert!(allowed.contains("content-security-policy: default-src 'none'; script-src 'self';"), "{path}");
    }
}

#[test]
fn each_start_is_on_loopback_with_a_token_of_its_own() {
    let stage = Stage::new();
    let [first, second] = [(); 2].map(|()| Ui::start(&mut stage.command("ui --no-open")));

    assert!(first.address.starts_with("127.0.0.1:") && first.token.len() >= 32);
    second.refuses(&format!("GET /?token={}", first.token), &second.own_host());
}

#[cfg(unix)]
#[test]
fn the_browser_is_given_a_ticket_that_works_once() {
    let stage = Stage::new();
    let pipe = stage.home.path().join("opened");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let ui = Ui::start(stage.command("ui").env("BROWSER", r#"/bin/sh -c 'echo "$0" > opened'"#));
    let opened = std::fs::read_to_string(pipe).unwrap();
    assert!(!opened.contains(&ui.token));
    let request = opened.trim().replace(&format!("http://{}", ui.address), "GET ");

    // Neither of these uses it up.
    ui.refuses(&request, "Host: foreign.test\r\n");
    ui.refuses(&format!("{request}0"), &ui.own_host());

    let response = ui.ask(&request, &ui.own_host());
    assert!(response.contains(&format!("location: http://{}/?token={}\r\n", ui.address, ui.token)), "{response}");
    ui.refuses(&request, &ui.own_host());
}
