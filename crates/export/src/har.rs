//! HAR 1.2, with Chrome's fields for errors, event streams and WebSockets, and two of didcall's own for its import.

use std::collections::BTreeSet;
use std::io::{self, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use didcall_capture::Ending;
use didcall_diagnose::ledger::{Transport, between};
use didcall_share::{Exchange, Message};
use jiff::Timestamp;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::{Value, json};
use url::Url;

use crate::{Export, Items, VERSION, WORDS};

/// What a URI may not hold, such as the brackets of `<hidden>`.
const NOT_IN_A_URI: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

pub fn har(export: &Export<'_>, out: &mut dyn Write) -> io::Result<()> {
    write!(out, r#"{{"log":{{"version":"1.2","creator":{{"name":"didcall","version":"{VERSION}"}},"entries":["#)?;
    let mut entries = Items { out, count: 0 };
    didcall_share::exchanges(export.report, &export.veil, |exchange| entries.push(&entry(&exchange)))?;

    let ledger = &export.report.reading.ledger;
    let since = export.report.since.unwrap_or(jiff::Timestamp::MIN);
    let is_covered = |ended: Option<_>| ended.is_none_or(|ended| ended >= since);
    let on_stdio = ledger
        .connections
        .iter()
        .filter(|it| it.transport == Transport::Stdio && is_covered(ledger.taps[it.tap].ended));
    let lacking: BTreeSet<_> = on_stdio.map(|connection| ledger.servers[connection.server].name.as_str()).collect();
    export.remarks.borrow_mut().extend(match entries.count {
        0 => Some(WORDS.text("no-http")),
        _ if lacking.is_empty() => None,
        _ => Some(WORDS.text("stdio-left-out").with("servers", Vec::from_iter(lacking).join(", "))),
    });
    writeln!(out, "\n]}}}}")
}

fn entry(exchange: &Exchange) -> Value {
    let Exchange { tap, request, response, end } = exchange;
    let heard = response.as_ref().map(|it| it.chunks.last().map_or(it.at, |(at, _)| *at));
    let listens = request.head.method() == "GET";
    // A host acts on a reply's last chunk, however long its stream stays open after that.
    let over = match end {
        Some((_, Ending::Complete)) if !listens => heard,
        _ => end.as_ref().map(|(at, _)| *at).or(heard),
    };
    let over = over.unwrap_or(request.at);
    let answered = response.as_ref().map_or(over, |response| response.at);
    let [wait, receive] =
        [(request.at, answered), (answered, over)].map(|(from, to)| between(from, to).as_secs_f64() * 1e3);
    let mut entry = json!({
        "startedDateTime": format!("{:.6}", request.at),
        "time": wait + receive,
        "request": of_request(request, tap.upstream.as_deref()),
        "response": of_response(response.as_ref()),
        "cache": {},
        "timings": {"send": 0, "wait": wait, "receive": receive},
        "_didcallTap": tap.name,
        "_didcallEnding": end.as_ref().map(|(_, ending)| ending),
    });
    if let Some((_, Ending::Cut { error } | Ending::Unreachable { error })) = end {
        entry["response"]["_error"] = error.as_str().into();
    }
    match response {
        Some(response) if response.head.status() == 101 => {
            let mut messages = [socket_messages(request, "send"), socket_messages(response, "receive")].concat();
            messages.sort_by_key(|(at, _)| *at);
            entry["_resourceType"] = "websocket".into();
            entry["_webSocketMessages"] = messages.into_iter().map(|(_, message)| message).collect();
        }
        Some(response) if listens && response.head.carries("text/event-stream") => {
            entry["_eventSourceMessages"] = events(response).into();
        }
        _ => {}
    }
    entry
}

fn of_request(request: &Message, upstream: Option<&str>) -> Value {
    let (target, body) = (request.head.target(), body(request));
    // A user's name before the host is hidden, which leaves no valid URL.
    let upstream = upstream.and_then(|url| url.split_once("://")).and_then(|(scheme, rest)| {
        Url::parse(&format!("{scheme}://{}", rest.split(['/', '?']).next()?.rsplit('@').next()?)).ok()
    });
    let origin = upstream.map_or("http://unknown.invalid".into(), |url| url.origin().ascii_serialization());
    let query = url::form_urlencoded::parse(target.split_once('?').map_or("", |(_, query)| query).as_bytes());
    let mut json = json!({
        "method": request.head.method(),
        "url": origin + &encoded(target),
        "httpVersion": "HTTP/1.1",
        "cookies": [],
        "headers": pairs(request.head.headers()),
        "queryString": pairs(query),
        "headersSize": -1,
        "bodySize": body.len(),
    });
    if !body.is_empty() {
        json["postData"] = json!({"mimeType": media_type(request), "text": String::from_utf8_lossy(&body)});
    }
    json
}

/// Browsers give the status 0 to a request that got no response.
fn of_response(response: Option<&Message>) -> Value {
    let (head, body) = (response.map(|it| &it.head), response.map(body).unwrap_or_default());
    let status = head.map_or(0, |head| head.status());
    let mut content = json!({"size": body.len(), "mimeType": response.map_or("x-unknown", media_type)});
    match String::from_utf8(body) {
        Ok(text) => content["text"] = text.into(),
        Err(binary) => {
            content["text"] = BASE64_STANDARD.encode(binary.as_bytes()).into();
            content["encoding"] = "base64".into();
        }
    }
    json!({
        "status": status,
        "statusText": http::StatusCode::from_u16(status).ok().and_then(|it| it.canonical_reason()).unwrap_or_default(),
        "httpVersion": "HTTP/1.1",
        "cookies": [],
        "headers": pairs(head.into_iter().flat_map(|head| head.headers())),
        "content": content,
        "redirectURL": head.and_then(|head| head.header("location")).unwrap_or_default(),
        "headersSize": -1,
        "bodySize": -1,
    })
}

/// Each event with its time, which orders a legacy server's replies among the requests.
fn events(response: &Message) -> Vec<Value> {
    let (mut events, mut line) = (Vec::new(), Vec::new());
    let (mut name, mut id, mut data) = (None, String::new(), Vec::new());
    for (at, chunk) in &response.chunks {
        for piece in chunk.split_inclusive(|&byte| byte == b'\n') {
            line.extend(piece);
            if !piece.ends_with(b"\n") {
                continue;
            }
            let text = String::from_utf8_lossy(&std::mem::take(&mut line)).trim_end_matches(['\r', '\n']).to_owned();
            match text.split_once(':').map(|(field, value)| (field, value.strip_prefix(' ').unwrap_or(value))) {
                Some(("event", value)) => name = Some(value.to_owned()),
                Some(("id", value)) => id = value.into(),
                // Spelled as in the URLs of the requests that go there.
                Some(("data", value)) if name.as_deref() == Some("endpoint") => data.push(encoded(value)),
                Some(("data", value)) => data.push(value.into()),
                None if text.is_empty() => {
                    let (name, data) = (name.take().unwrap_or("message".into()), std::mem::take(&mut data));
                    let event =
                        json!({"time": seconds(*at), "eventName": name, "eventId": id, "data": data.join("\n")});
                    events.extend((!data.is_empty()).then_some(event));
                }
                _ => {}
            }
        }
    }
    events
}

fn socket_messages(side: &Message, direction: &str) -> Vec<(Timestamp, Value)> {
    let messages = didcall_wire::unpack::socket(side.chunks.iter().map(|(_, chunk)| &chunk[..]));
    let timed = messages.into_iter().filter_map(|message| Some((side.chunks[message.ended].0, message.text?)));
    timed
        .map(|(at, text)| {
            (at, json!({"type": direction, "time": seconds(at), "opcode": 1, "data": String::from_utf8_lossy(&text)}))
        })
        .collect()
}

/// The frames of a WebSocket are no body.
fn body(message: &Message) -> Vec<u8> {
    let is_socket = message.head.status() == 101 || message.head.method() == "GET";
    message.chunks.iter().filter(|_| !is_socket).flat_map(|(_, chunk)| chunk).copied().collect()
}

fn media_type(message: &Message) -> &str {
    message.head.header("content-type").unwrap_or_default()
}

fn pairs(pairs: impl Iterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> Value {
    pairs.map(|(name, value)| json!({"name": name.as_ref(), "value": value.as_ref()})).collect()
}

fn encoded(target: &str) -> String {
    utf8_percent_encode(target, NOT_IN_A_URI).to_string()
}

fn seconds(at: Timestamp) -> f64 {
    at.as_duration().as_secs_f64()
}
