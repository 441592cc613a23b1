//! Makes large stores: the same bytes and stamps that taps would have recorded, without the wait.

use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicI64, Ordering};

use didcall_capture::{Channel, Ending, Entry, Header, Mark, Recorder, Source, Store};
use jiff::Timestamp;

/// One call in this many fails.
const FAILING: usize = 100;
const REPLIES_IN_A_CHAT: usize = 4;
const SCHEMA: &str = r#"{"type":"object","properties":{"text":{"type":"string"}},"required":["text"]}"#;

static MILLISECONDS: AtomicI64 = AtomicI64::new(0);

#[derive(Clone, Copy)]
pub enum Traffic {
    /// Calls of 200 B each way to one stdio server.
    Stdio,
    /// The same calls, made by a model with this many in each reply.
    BothWires { parallel: usize },
}

/// The text that call `number` sends and gets back.
pub fn text_of(number: usize) -> String {
    format!("order {number:07} is on its way to the warehouse, and the customer has been told by mail. 订单已发货")
}

pub fn make(store: &Path, traffic: Traffic, calls: usize) -> io::Result<()> {
    let mut server = Server::start(store)?;
    match traffic {
        Traffic::Stdio => (0..calls).for_each(|number| drop(server.echo(number))),
        Traffic::BothWires { parallel } => {
            let mut model = Model { recorder: recorder(store, "model", Source::Proxy)?, exchanges: 0 };
            let numbers: Vec<_> = (0..calls).collect();
            for chat in numbers.chunks(parallel * REPLIES_IN_A_CHAT) {
                model.chat(chat.chunks(parallel), &mut server);
            }
            model.recorder.close();
        }
    }
    server.recorder.close();
    Ok(())
}

/// Adds one call to the tool `dump`, with a result of this size.
pub fn add_large_result(store: &Path, bytes: usize) -> io::Result<()> {
    let mut server = Server::start(store)?;
    let line = text_of(0) + r"\n";
    server.call("dump", "all", &line.repeat(bytes / line.len()), false);
    server.recorder.close();
    Ok(())
}

fn recorder(store: &Path, name: &str, source: Source) -> io::Result<Recorder> {
    // Far enough back that the largest store ends in the past.
    let start = Timestamp::now().as_millisecond() - 24 * 3_600_000;
    MILLISECONDS.fetch_max(start, Ordering::Relaxed);
    let clock = || Timestamp::from_millisecond(MILLISECONDS.fetch_add(2, Ordering::Relaxed)).expect("a recent time");
    Recorder::start_with_clock(&Store::at(store), Header::new(name, source), clock, |error| panic!("{error}"))
}

struct Server {
    recorder: Recorder,
    requests: usize,
}

impl Server {
    fn start(store: &Path) -> io::Result<Self> {
        let mut server = Self { recorder: recorder(store, "shop", Source::Tap)?, requests: 0 };
        let hello = |role| {
            let info = format!(r#""{role}Info":{{"name":"bench","version":"1"}}"#);
            format!(r#"{{"protocolVersion":"2025-06-18","capabilities":{{"tools":{{}}}},{info}}}"#)
        };
        server.ask("initialize", &hello("client"), &hello("server"));
        server.line(Channel::ToServer, r#""method":"notifications/initialized""#);
        let tool = |name| format!(r#"{{"name":"{name}","description":"Gives a text.","inputSchema":{SCHEMA}}}"#);
        server.ask("tools/list", "{}", &format!(r#"{{"tools":[{},{}]}}"#, tool("echo"), tool("dump")));
        Ok(server)
    }

    /// Returns the text of the result.
    fn echo(&mut self, number: usize) -> String {
        let fails = number % FAILING == FAILING / 2;
        let result = if fails { "Error: the warehouse did not answer".into() } else { text_of(number) };
        self.call("echo", &text_of(number), &result, fails);
        result
    }

    fn call(&mut self, tool: &str, text: &str, result: &str, fails: bool) {
        let params = format!(r#"{{"name":"{tool}","arguments":{{"text":"{text}"}}}}"#);
        let result = format!(r#"{{"content":[{{"type":"text","text":"{result}"}}],"isError":{fails}}}"#);
        self.ask("tools/call", &params, &result);
    }

    fn ask(&mut self, method: &str, params: &str, result: &str) {
        self.requests += 1;
        let id = self.requests;
        self.line(Channel::ToServer, &format!(r#""id":{id},"method":"{method}","params":{params}"#));
        self.line(Channel::ToHost, &format!(r#""id":{id},"result":{result}"#));
    }

    fn line(&self, channel: Channel, members: &str) {
        let line = format!("{{\"jsonrpc\":\"2.0\",{members}}}\n");
        self.recorder.append(0, &[Entry::Data(channel, line.as_bytes())]);
    }
}

/// Speaks Chat Completions.
struct Model {
    recorder: Recorder,
    exchanges: u32,
}

impl Model {
    fn chat<'n>(&mut self, replies: impl Iterator<Item = &'n [usize]>, server: &mut Server) {
        let mut messages = format!(
            r#"{{"role":"system","content":"You help a shop."}},{{"role":"user","content":"Check batch {}."}}"#,
            self.exchanges
        );
        for numbers in replies {
            let call = |&number: &usize| {
                let function = format!(r#"{{"name":"shop__echo","arguments":"{{\"text\":\"{}\"}}"}}"#, text_of(number));
                format!(r#"{{"id":"call_{number}","type":"function","function":{function}}}"#)
            };
            let calls = numbers.iter().map(call).collect::<Vec<_>>().join(",");
            let reply = format!(r#"{{"role":"assistant","content":null,"tool_calls":[{calls}]}}"#);
            self.turn(&messages, &reply, "tool_calls");
            messages += &format!(",{reply}");
            for &number in numbers {
                let result = server.echo(number);
                messages += &format!(r#",{{"role":"tool","tool_call_id":"call_{number}","content":"{result}"}}"#);
            }
        }
        self.turn(&messages, r#"{"role":"assistant","content":"Here is what the warehouse says."}"#, "stop");
    }

    fn turn(&mut self, messages: &str, reply: &str, finish: &str) {
        self.exchanges += 1;
        let tool = |name| {
            let function = format!(r#"{{"name":"shop__{name}","description":"Gives a text.","parameters":{SCHEMA}}}"#);
            format!(r#"{{"type":"function","function":{function}}}"#)
        };
        let request =
            format!(r#"{{"model":"bench","messages":[{messages}],"tools":[{},{}]}}"#, tool("echo"), tool("dump"));
        let choice = format!(r#"{{"index":0,"message":{reply},"finish_reason":"{finish}"}}"#);
        let response = format!(r#"{{"id":"chat-{}","object":"chat.completion","choices":[{choice}]}}"#, self.exchanges);
        let (scrubber, json) = (self.recorder.scrubber(), [("content-type", &b"application/json"[..])]);
        let asked = Entry::Request(scrubber.request("POST", "/v1/chat/completions", json));
        let answered = Entry::Response(scrubber.response(200, json));
        for entries in [
            [asked, Entry::Data(Channel::ToServer, request.as_bytes()), Entry::Mark(Mark::RequestEnded)],
            [answered, Entry::Data(Channel::ToHost, response.as_bytes()), Entry::Mark(Mark::Ended(Ending::Complete))],
        ] {
            self.recorder.append(self.exchanges, &entries);
        }
    }
}
