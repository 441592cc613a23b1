use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::Home;
use crate::{check, findings};

const PAGE: &str = "http://localhost:5173";

/// A server with sessions. It adds `headers` to each response, and ends its silent stream after `silence` seconds.
fn serve(headers: &'static str, silence: u64) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/mcp", listener.local_addr().unwrap());
    let accept = move |stream| drop(thread::spawn(move || answer(&stream, headers, silence)));
    thread::spawn(move || listener.incoming().flatten().for_each(accept));
    url
}

fn answer(mut stream: &TcpStream, headers: &str, silence: u64) -> Option<()> {
    let mut reader = BufReader::new(stream);
    let head: Vec<_> = (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let request: Value = serde_json::from_reader(reader.take(length.unwrap_or(0))).unwrap_or_default();
    let reply = |key: &str, value: Value| json!({"jsonrpc": "2.0", "id": request["id"], key: value}).to_string();
    let listens = head.first()?.starts_with("GET");
    let (status, body) = match request["method"].as_str() {
        Some("server/discover") => (400, reply("error", json!({"code": -32601, "message": "Method not found"}))),
        Some("initialize") => (200, reply("result", json!({"protocolVersion": "2025-06-18", "capabilities": {}}))),
        Some("tools/list") => (200, reply("result", json!({"tools": []}))),
        Some(_) => (202, String::new()),
        None => (200, String::new()),
    };
    let kind = if listens { "text/event-stream" } else { "application/json" };
    let session = if request["method"] == "initialize" { "mcp-session-id: s1\r\n" } else { "" };
    write!(stream, "HTTP/1.1 {status} -\r\nconnection: close\r\ncontent-type: {kind}\r\n{session}{headers}\r\n{body}")
        .ok()?;
    listens.then(|| thread::sleep(Duration::from_secs(silence)))
}

#[test]
fn cors_is_asked_about_only_for_a_page() {
    let closed = serve("", 600);
    assert_eq!(check(&Home::new(), &[&closed]).0, 0);
    let hiding = serve("access-control-allow-origin: *\r\naccess-control-allow-headers: *\r\n", 600);
    let narrow = serve("access-control-allow-origin: *\r\naccess-control-expose-headers: *\r\n", 600);
    for (url, mend) in [(closed, "Allow-Origin"), (hiding, "Expose-Headers"), (narrow, "Allow-Headers")] {
        let (_, report) = check(&Home::new(), &["--origin", PAGE, &url]);
        assert_eq!(findings(&report), ["error cors-blocked"]);
        assert!(report["findings"][0]["fix"].as_str().unwrap().contains(mend), "{report}");
    }
    let open =
        "access-control-allow-origin: *\r\naccess-control-allow-headers: *\r\naccess-control-expose-headers: *\r\n";
    assert_eq!(check(&Home::new(), &["--origin", PAGE, &serve(open, 600)]).0, 0);
}

#[test]
fn a_silent_stream_is_timed_until_it_is_cut() {
    let (_, cut) = check(&Home::new(), &["--idle", "5", &serve("", 2)]);
    assert_eq!(findings(&cut), ["warning idle-stream-cut"]);
    let (status, held) = check(&Home::new(), &["--idle", "2", &serve("", 600)]);
    let stream = &held["servers"][0]["idle_stream"];
    assert!(status == 0 && stream["open_seconds"].is_number() && stream["cut_after_seconds"].is_null(), "{held}");
}
