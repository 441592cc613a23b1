//! The little HTTP that the actors need: JSON in, server-sent events out, on loopback.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};

use bytes::Bytes;
use http_body_util::channel::{Channel, Sender};
use http_body_util::{BodyExt, Full};
use hyper::body::Incoming;
use hyper::header::{ACCEPT, CONTENT_TYPE, HOST, HeaderValue};
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode, Uri};
use hyper_util::rt::TokioIo;
use serde_json::Value;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;

use crate::Result;

pub const ANY_LOOPBACK_PORT: (Ipv4Addr, u16) = (Ipv4Addr::LOCALHOST, 0);

pub type Response = hyper::Response<Channel<Bytes, io::Error>>;

/// Serves until the runtime ends. `answer` is given each request's body, which is null unless it is JSON.
pub async fn serve(answer: impl Fn(Method, Value) -> Response + Clone + Send + Sync + 'static) -> Result<SocketAddr> {
    let listener = TcpListener::bind(ANY_LOOPBACK_PORT).await?;
    let address = listener.local_addr()?;
    let service = service_fn(move |request: Request<Incoming>| {
        let answer = answer.clone();
        async move {
            let method = request.method().clone();
            let body = request.collect().await.map(|body| body.to_bytes()).unwrap_or_default();
            Ok::<_, Infallible>(answer(method, serde_json::from_slice(&body).unwrap_or_default()))
        }
    });
    tokio::spawn(async move {
        while let Ok((socket, _)) = listener.accept().await {
            let _ = socket.set_nodelay(true);
            let http = hyper::server::conn::http1::Builder::new();
            tokio::spawn(http.serve_connection(TokioIo::new(socket), service.clone()));
        }
    });
    Ok(address)
}

pub fn empty(status: StatusCode) -> Response {
    let mut response = Response::new(Channel::new(1).1);
    *response.status_mut() = status;
    response
}

/// A response that streams whatever the sender is given.
pub fn event_stream() -> (Sender<Bytes, io::Error>, Response) {
    let (sender, body) = Channel::new(1);
    let mut response = Response::new(body);
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("text/event-stream"));
    (sender, response)
}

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
