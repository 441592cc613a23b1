//! What the page's forms do, and refuse to do, as a browser would post them.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use didcall_client::http::Url;
use serde_json::{Value, json};

use crate::support::{DIDCALL, Home, send_to};

/// Leaves a line in `started` each time, and then is the demo's server.
const COUNTED: &str = r#"echo >> "$HOME/started"; exec "$0" demo-server good-call"#;
const SEND_TEXT: &str = "/servers/messenger/tools/send_text";

struct Page {
    server: Child,
    url: Url,
}

impl Page {
    fn of(home: &Home) -> Self {
        Self::in_folder(home, ".")
    }

    fn in_folder(home: &Home, folder: &str) -> Self {
        let mut command = home.command(DIDCALL, &["ui", "--no-open", "--listen", "127.0.0.1:0"]);
        let mut server = command.current_dir(home.0.path().join(folder)).spawn().unwrap();
        let url = BufReader::new(server.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Self { server, url: url.parse().unwrap() }
    }

    /// Follows a redirect.
    fn send(&self, method: &str, target: &str, headers: &str, body: &[u8]) -> String {
        let (host, mut response) = (self.url.authority(), String::new());
        let mut stream = TcpStream::connect(host).unwrap();
        write!(stream, "{method} {target} HTTP/1.1\r\nhost: {host}\r\nconnection: close\r\n{headers}\r\n").unwrap();
        stream.write_all(body).unwrap();
        stream.read_to_string(&mut response).unwrap();
        let moved = response.lines().take_while(|line| !line.is_empty()).find_map(|it| it.strip_prefix("location: "));
        moved.map_or_else(|| response.clone(), |target| self.send("GET", target, "", b""))
    }

    fn with_token(&self, path: &str) -> String {
        format!("{path}?{}", self.url.query().unwrap())
    }

    fn get(&self, path: &str) -> String {
        self.send("GET", &self.with_token(path), "", b"")
    }

    fn post(&self, path: &str, fields: &[(&str, &str)]) -> String {
        let mut url = self.url.clone();
        url.query_pairs_mut().clear().extend_pairs(fields);
        self.post_as(path, "application/x-www-form-urlencoded", url.query().unwrap().as_bytes())
    }

    fn post_as(&self, path: &str, kind: &str, body: &[u8]) -> String {
        let headers = format!("content-type: {kind}\r\ncontent-length: {}\r\n", body.len());
        self.send("POST", &self.with_token(path), &headers, body)
    }

    fn upload(&self, name: &str, bytes: &[u8], ending: &str) -> String {
        let head = format!("--cut\r\ncontent-disposition: form-data; name=\"file\"; filename=\"{name}\"\r\n\r\n");
        let body = [head.as_bytes(), bytes, ending.as_bytes()].concat();
        self.post_as("/import", "multipart/form-data; boundary=cut", &body)
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

impl Home {
    fn starts(&self) -> usize {
        fs::read(self.0.path().join("started")).unwrap_or_default().len()
    }
}

fn counted() -> Value {
    json!({"command": "sh", "args": ["-c", COUNTED, DIDCALL]})
}

#[track_caller]
fn says(page: &str, words: &str) {
    assert!(page.contains(words), "no {words:?} in {page}");
}

fn consent(page: &str) -> &str {
    page.split(r#"name="agreed" value=""#).nth(1).unwrap_or_else(|| panic!("{page}")).split('"').next().unwrap()
}

#[test]
fn a_configured_server_is_listed_checked_and_called_and_only_a_post_starts_it() {
    let home = Home::new();
    home.configure(&counted());
    let page = Page::of(&home);
    says(&page.get("/servers"), "/servers/messenger/check?");
    says(&page.get("/servers/messenger/check"), "Run the check");
    says(&page.send("POST", "/servers/messenger/check", "content-length: 0\r\n", b""), "403 Forbidden");
    assert_eq!(home.starts(), 0);
    says(&page.post("/servers/messenger/check", &[]), SEND_TEXT);

    let started = home.starts();
    let wrong = page.post(SEND_TEXT, &[("argument.to", "</textarea>"), ("argument.text", "hi")]);
    says(&wrong, "account_id is required");
    says(&wrong, "&#60;/textarea&#62;</textarea>");
    assert_eq!(home.starts(), started);

    let fields = [
        ("argument.to", "007"),
        ("argument.text", "a\r\nb"),
        ("rest", "{\"account_id\":\r\n\"a1\", \"more\": [\r\n]}"),
    ];
    says(&page.post(SEND_TEXT, &fields), "The tool reported success");
    let log = String::from_utf8(home.run(&["show", &home.first_call()]).stdout).unwrap().replace(' ', "");
    says(&log, r#""text":"a\nb""#);
    says(&log, r#""to":"007""#);
}

#[test]
fn a_request_cannot_name_a_command_or_a_url() {
    let home = Home::new();
    let page = Page::of(&home);
    let own_address = format!("http:%2F%2F{}%2F", page.url.authority());
    for name in ["sh", "%2Fbin%2Fsh", &own_address] {
        for action in ["check", "tools/any"] {
            let fields = [("command", "touch started"), ("url", page.url.as_str())];
            says(&page.post(&format!("/servers/{name}/{action}"), &fields), "none of your own taps");
        }
    }
    assert!(home.captures().is_empty());
}

#[test]
fn a_projects_server_needs_consent_to_just_what_was_shown() {
    let home = Home::new();
    fs::create_dir(home.0.path().join("project")).unwrap();
    let write = |entry: Value| {
        fs::write(home.0.path().join("project/.mcp.json"), json!({"mcpServers": {"messenger": entry}}).to_string())
    };
    write(json!({"command": "true"})).unwrap();
    let page = Page::in_folder(&home, "project");
    let harmless = page.post("/servers/messenger/check", &[]);
    says(&harmless, "anyone may have written");

    write(counted()).unwrap();
    says(&page.post(SEND_TEXT, &[("agreed", "yes")]), "anyone may have written");
    let changed = page.post("/servers/messenger/check", &[("agreed", consent(&harmless))]);
    assert_eq!(home.starts(), 0);
    says(&page.post("/servers/messenger/check", &[("agreed", consent(&changed))]), "No tool was called");
    says(&page.post("/servers/messenger/check", &[]), "No tool was called");
}

#[test]
fn a_replay_that_may_have_an_effect_needs_consent_to_the_call_as_edited() {
    let home = Home::new();
    home.record_script(COUNTED, &[], send_to("Ada"));
    let (page, path) = (Page::of(&home), format!("/calls/{}/replay", home.first_call()));
    let unedited = page.post(&path, &[]);
    says(&unedited, "its effect may happen twice");
    let edit = ("arguments", r#"{"account_id": "a1", "to": "Grace", "text": "hi"}"#);
    let edited = page.post(&path, &[edit, ("agreed", consent(&unedited))]);
    says(&page.post(&path, &[("arguments", "{")]), "This is not JSON");
    says(&page.post(&path, &[("arguments", r#"{"token": "<hidden>"}"#)]), "stands for a secret");
    says(&page.post(&path, &[("arguments", "{\"to\": \"two\r\nlines\"}")]), "This is not JSON");
    assert_eq!(home.starts(), 1);
    says(&page.post(&path, &[edit, ("agreed", consent(&edited))]), "It works here");
    assert_eq!(home.calls().len(), 2);
    says(&page.post("/servers/messenger/check", &[]), "No tool was called");
}

#[test]
fn an_imported_capture_shows_but_its_command_is_never_run() {
    let (stranger, home) = (Home::new(), Home::new());
    stranger.record_script(COUNTED, &[], send_to("Ada"));
    let (page, capture) = (Page::of(&home), fs::read(&stranger.captures()[0]).unwrap());
    says(&page.upload("shared.didcall", &capture, "\r\n--cut--\r\n"), "Imported shared.didcall");
    says(&page.get("/calls"), "send_text");
    let path = format!("/calls/{}/replay", home.first_call());
    says(&page.post(&path, &[("agreed", "yes")]), "never runs a command");
    says(&page.post("/servers/messenger/check", &[]), "none of your own taps");
    says(&page.post(SEND_TEXT, &[]), "none of your own taps");
    assert_eq!(home.starts(), 0);

    home.configure(&counted());
    says(&page.post(&path, &[]), "anyone may have written it");
    assert_eq!(home.starts(), 0);
}

#[test]
fn an_upload_that_is_cut_unknown_or_too_large_leaves_nothing() {
    let (stranger, home) = (Home::new(), Home::new());
    stranger.record("good-call", &[send_to("Ada")]);
    let page = Page::of(&home);
    says(&page.upload("cut.didcall", &fs::read(&stranger.captures()[0]).unwrap(), ""), "did not arrive whole");
    says(&page.upload("../notes.txt", b"hello", "\r\n--cut--\r\n"), "of no kind that didcall knows");
    says(&page.upload("", b"", "\r\n--cut--\r\n"), "No file was chosen");
    let huge = "content-type: multipart/form-data; boundary=cut\r\ncontent-length: 2000000000\r\n";
    says(&page.send("POST", &page.with_token("/import"), huge, b""), "up to 1024 MiB at once. For more");
    assert_eq!(fs::read_dir(home.0.path().join(".didcall")).unwrap().count(), 0);
}
