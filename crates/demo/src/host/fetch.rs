//! The host's HTTP: JSON out, server-sent events in, on loopback.

use bytes::Bytes;
use http_body_util::{BodyExt, Full};
use hyper::body::Incoming;
use hyper::header::{ACCEPT, CONTENT_TYPE, HOST};
use hyper::{Request, Uri};
use hyper_util::rt::TokioIo;
use serde_json::Value;
use tokio::net::TcpStream;
use tokio::sync::mpsc;

use crate::Result;

/// Posts `body`, or with none gets `url`. It dials directly, whatever proxy the system has.
///
/// Returns the data of each event in the response. The channel closes when the response ends or is cut.
pub async fn fetch(url: &Uri, body: Option<&Value>) -> Result<mpsc::UnboundedReceiver<String>> {
    let authority = url.authority().ok_or("no host in the URL")?.as_str();
    let socket = TcpStream::connect(authority).await?;
    socket.set_nodelay(true)?;
    let (mut client, connection) = hyper::client::conn::http1::handshake(TokioIo::new(socket)).await?;
    tokio::spawn(connection);

    let path = url.path_and_query().map_or("/", |path| path.as_str());
    let request = match body {
        Some(_) => Request::post(path).header(CONTENT_TYPE, "application/json"),
        None => Request::get(path).header(ACCEPT, "text/event-stream"),
    };
    let body = Full::<Bytes>::from(body.map(Value::to_string).unwrap_or_default());
    let response = client.send_request(request.header(HOST, authority).body(body)?).await?;
    if !response.status().is_success() {
        return Err(format!("HTTP {}", response.status()).into());
    }
    let (sender, events) = mpsc::unbounded_channel();
    tokio::spawn(read_events(response.into_body(), sender));
    Ok(events)
}

/// The actors put an event's data on one line, so this needs no more of the format.
async fn read_events(mut body: Incoming, events: mpsc::UnboundedSender<String>) {
    let mut unread = Vec::new();
    while let Some(Ok(frame)) = body.frame().await {
        unread.extend(frame.into_data().unwrap_or_default());
        while let Some(end) = unread.iter().position(|&byte| byte == b'\n') {
            let line: Vec<u8> = unread.drain(..=end).collect();
            if let Some(data) = String::from_utf8_lossy(&line).strip_prefix("data:") {
                let _ = events.send(data.trim().to_owned());
            }
        }
    }
}
