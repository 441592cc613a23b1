//! `report`: what its three files hold, and what the receiver of a capture sees.

use std::fs;
use std::io::Write;

use didcall_capture::{Channel, Ending, Entry, Header, Mark, Recorder, Source};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::support::{DESCRIPTION, Home, schema};

/// Each secret has this in it, and so has each piece of content the other.
const SECRET: &str = "S3CR3T";
const CONTENT: &str = "zebra";
const FILES: [&str; 3] = ["r.html", "r.md", "r.didcall"];

impl Home {
    fn report(&self, choice: &str, file: &str) -> (String, Vec<u8>) {
        let said = self.run(format!("report -o {file} {choice}").trim());
        assert_eq!(said.status, 0, "{}", said.err);
        (said.out, fs::read(self.0.path().join(file)).unwrap())
    }

    fn receiving(bytes: &[u8]) -> Self {
        let home = Self::new();
        home.write("r.didcall", bytes);
        home
    }

    fn call_ids(&self) -> Vec<String> {
        let calls = self.json("why --all")["calls"].take();
        calls.as_array().unwrap().iter().map(|call| call["id"].as_str().unwrap().into()).collect()
    }
}

fn gist(verdict: &Value) -> Vec<Value> {
    let pick = |list: &str, fields: &[&str]| {
        let items = verdict[list].as_array().unwrap().iter();
        items.map(|item| fields.iter().map(|&field| item[field].clone()).collect()).collect::<Vec<Value>>()
    };
    let calls = pick("calls", &["id", "tool", "server", "outcome", "ran", "checkpoints"]);
    [calls, pick("findings", &["rule", "checkpoint", "layer", "severity", "certainty"])].concat()
}

fn holds(bytes: &[u8], text: &str) -> bool {
    String::from_utf8_lossy(bytes).contains(text)
}

fn say_in_pieces(tap: &Recorder, exchange: u32, channel: Channel, bytes: &[u8]) {
    bytes.chunks(7).for_each(|piece| tap.append(exchange, &[Entry::Data(channel, piece)]));
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn ask_model(proxy: &Recorder, exchange: u32, messages: &[Value], deltas: Vec<Value>, finish: &str) {
    let tool = |name| json!({"type": "function", "function": {"name": name, "description": DESCRIPTION, "parameters": schema()}});
    let body = gzip(
        &json!({"model": "m-1", "stream": true, "tools": [tool("save"), tool("erase")], "messages": messages})
            .to_string(),
    );
    let length = body.len().to_string();
    let headers = [("content-encoding", "gzip"), ("content-length", &length), ("authorization", "Bearer S3CR3Theader")];
    let head =
        proxy.scrubber().request("POST", "/v1/chat/completions", headers.map(|(name, value)| (name, value.as_bytes())));
    proxy.append(exchange, &[Entry::Request(head)]);
    say_in_pieces(proxy, exchange, Channel::ToServer, &body);
    proxy.mark(exchange, Mark::RequestEnded);

    let headers = [("content-encoding", &b"gzip"[..]), ("content-type", b"text/event-stream")];
    proxy.append(exchange, &[Entry::Response(proxy.scrubber().response(200, headers))]);
    let choices = deltas.into_iter().map(|delta| json!({"index": 0, "delta": delta}));
    let choices = choices.chain([json!({"index": 0, "delta": {}, "finish_reason": finish})]);
    let events: String = choices.map(|choice| format!("data: {}\n\n", json!({"choices": [choice]}))).collect();
    say_in_pieces(proxy, exchange, Channel::ToHost, &gzip(&(events + "data: [DONE]\n\n")));
    proxy.mark(exchange, Mark::Ended(Ending::Complete));
}

fn in_threes(text: &str) -> impl Iterator<Item = &str> {
    text.as_bytes().chunks(3).map(|piece| str::from_utf8(piece).unwrap())
}

/// An unrelated call, then a failing one with secrets and content in every place. Returns the latter's id.
fn planted(home: &Home) -> String {
    let tap = home.tap("notes", "save");
    tap.append(0, &[Entry::Data(Channel::Log, b"saved the unrelated note\n")]);
    let proxy = Recorder::start(&home.store(), Header::new("model", Source::Proxy), |_| {}).unwrap();
    ask_model(
        &proxy,
        1,
        &[json!({"role": "user", "content": "An unrelated chat"})],
        vec![json!({"content": "Hi"})],
        "stop",
    );

    let arguments = json!({"text": "zebra argument", "password": "S3CR3T\"argument", "token": "S3CR3T-echoed"});
    let text = arguments.to_string();
    let mut messages = vec![
        json!({"role": "system", "content": "zebra prompt\napi_key=S3CR3Tprompt"}),
        json!({"role": "user", "content": "zebra question with sk-S3CR3T0123456789abcdef"}),
    ];
    let mut deltas = vec![json!({"tool_calls": [{"index": 0, "id": "c1", "function": {"name": "erase"}}]})];
    deltas
        .extend(in_threes(&text).map(|piece| json!({"tool_calls": [{"index": 0, "function": {"arguments": piece}}]})));
    ask_model(&proxy, 2, &messages, deltas, "tool_calls");

    let error = "zebra error: S3CR3T-echoed was refused by pg://me:S3CR3Turl@db\n```\n<img src=x> @someone";
    let request =
        json!({"jsonrpc": "2.0", "id": 3, "method": "tools/call", "params": {"name": "erase", "arguments": arguments}});
    let reply =
        json!({"jsonrpc": "2.0", "id": 3, "result": {"content": [{"type": "text", "text": error}], "isError": true}});
    say_in_pieces(&tap, 0, Channel::ToServer, format!("{request}\n").as_bytes());
    say_in_pieces(&tap, 0, Channel::Log, b"zebra log Authorization: Bearer S3CR3Tlog1\n");
    say_in_pieces(&tap, 0, Channel::ToHost, format!("{reply}\n").as_bytes());

    let echo = json!({"id": "c1", "type": "function", "function": {"name": "erase", "arguments": text}});
    messages.push(json!({"role": "assistant", "tool_calls": [echo]}));
    messages.push(json!({"role": "tool", "tool_call_id": "c1", "content": error}));
    let words = in_threes("zebra answer: that failed, as S3CR3T-echoed was refused.").map(|it| json!({"content": it}));
    ask_model(&proxy, 3, &messages, words.collect(), "stop");
    [tap, proxy].iter().for_each(Recorder::close);
    home.call_ids().pop().unwrap()
}

#[test]
fn no_file_holds_a_secret_and_the_command_says_what_it_masked() {
    let home = Home::new();
    let call = planted(&home);
    for file in FILES {
        let (said, bytes) = home.report(&call, file);
        assert!(holds(&bytes, "error") && !holds(&bytes, SECRET), "{file}: {}", String::from_utf8_lossy(&bytes));
        assert!(said.contains("1 × password in a URL") && said.contains("1 × the value of token"), "{file}: {said}");
        assert!(!said.contains(SECRET));
    }
    // Only what is put together again shows a secret that came in pieces.
    let receiver = Home::receiving(&home.report(&call, "r.didcall").1);
    assert_eq!(gist(&receiver.json("why r.didcall")), gist(&home.json(&format!("why {call}"))));
    let decoded = receiver.run(&format!("show {call} --full")).out.replace('│', "");
    assert!(decoded.contains("zebra answer: that failed, as <hidden> was refused."), "{decoded}");
    let reading = didcall_report::Reading::whole(&receiver.store()).unwrap();
    let (ledger, masked) = (&reading.ledger, r#"{"text":"zebra argument","password":"<hidden>","token":"<hidden>"}"#);
    assert_eq!(ledger.turns.first().unwrap().reply.as_ref().unwrap().calls[0].arguments, masked);
    assert_eq!(ledger.turns.first().unwrap().request.system, "zebra prompt\napi_key=<hidden>");
    assert_eq!(ledger.requests.last().unwrap().call().unwrap().arguments.as_deref(), Some(masked));
    assert_eq!(ledger.taps.first().unwrap().log[0].value, "zebra log Authorization: Bearer <hidden>");
    assert!(!ledger.requests.last().unwrap().answer.as_ref().unwrap().raw.contains(SECRET));
}

#[test]
fn a_shared_capture_holds_no_unrelated_traffic() {
    let home = Home::new();
    let (_, bytes) = home.report(&planted(&home), "r.didcall");
    assert!(!holds(&bytes, "unrelated") && !holds(&bytes, "你好") && !holds(&bytes, crate::support::RESULT));
}

#[test]
fn without_content_only_the_verdict_and_the_names_are_left() {
    let home = Home::new();
    let choice = format!("{} --no-content", planted(&home));
    for file in FILES {
        let (_, bytes) = home.report(&choice, file);
        let text = String::from_utf8_lossy(&bytes);
        assert!(!text.contains(CONTENT) && !text.contains(SECRET), "{file}: {text}");
        assert!(["tool-error", "erase", "notes", "m-1"].iter().all(|name| text.contains(name)), "{file}: {text}");
    }
}

#[test]
fn markdown_keeps_captured_text_in_code() {
    let home = Home::new();
    let text = String::from_utf8(home.report(&planted(&home), "r.md").1).unwrap();
    let mut fence = None;
    for line in text.lines() {
        match fence {
            Some(closing) => fence = fence.filter(|_| !line.starts_with(closing)),
            None if line.ends_with("```text") => fence = line.strip_suffix("text"),
            None => {
                assert!(!line.contains("@someone") || line.starts_with("```` ") && line.ends_with(" ````"), "{line}")
            }
        }
    }
    assert!(["zebra log", "@someone", "`stdio`", "Chat Completions"].iter().all(|it| text.contains(it)), "{text}");
}

#[test]
fn each_call_of_the_demo_opens_elsewhere_to_the_same_verdict() {
    let home = Home::new();
    assert_eq!(home.run("demo --store .didcall").status, 0);
    let calls = home.call_ids();
    assert_eq!(calls.len(), 5);
    for content in ["", " --no-content"] {
        // One receiver for all, since excerpts of one capture must not stand in each other's way.
        let receiver = Home::new();
        for choice in calls.iter().map(String::as_str).filter(|_| content.is_empty()).chain(["--all"]) {
            receiver.write("r.didcall", home.report(&format!("{choice}{content}"), "r.didcall").1);
            let mut opened = receiver.json("why r.didcall");
            if choice != "--all" && opened["calls"][1].is_object() {
                opened = receiver.json(&format!("why {choice}"));
            }
            assert_eq!(gist(&opened), gist(&home.json(&format!("why {choice}"))), "{choice}{content}");
        }
    }
}

#[test]
fn a_shared_file_that_is_cut_short_brings_nothing_in() {
    let home = Home::new();
    let (_, bytes) = home.report(&planted(&home), "r.didcall");
    for length in [16, 20, bytes.len() - 1] {
        let receiver = Home::receiving(&bytes[..length]);
        assert!(receiver.run("import r.didcall").err.contains("cut short"));
        assert_eq!(receiver.kept(), "");
    }
}

#[test]
fn a_report_that_cannot_be_made_leaves_the_old_file() {
    let home = Home::new();
    home.tap("notes", "erase").close();
    let old = home.write("r.md", "old");
    assert_eq!(home.run("report ffffffff -o r.md").status, 2);
    assert_eq!(fs::read_to_string(old).unwrap(), "old");
    let refusal = home.run("report -o r.pdf").err;
    assert!([".html", ".md", ".didcall"].iter().all(|choice| refusal.contains(choice)), "{refusal}");
}
