//! A little HTTP on loopback: JSON in, JSON or server-sent events out.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};

use bytes::Bytes;
use didcall_wire::MESSAGE_LIMIT;
use http_body_util::channel::{Channel, Sender};
use http_body_util::{BodyExt, Either, Full, Limited};
use hyper::StatusCode;
use hyper::body::Incoming;
use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use serde_json::Value;
use tokio::net::TcpListener;

pub const ANY_LOOPBACK_PORT: (Ipv4Addr, u16) = (Ipv4Addr::LOCALHOST, 0);

/// Its body is null unless it is JSON.
pub type Request = hyper::Request<Value>;
pub type Response = hyper::Response<Either<Full<Bytes>, Channel<Bytes, io::Error>>>;
pub type Stream = Sender<Bytes, io::Error>;

/// Serves until the runtime ends. Like a proxy, it turns away other hosts' names and their web pages.
pub async fn serve(answer: impl Fn(Request) -> Response + Clone + Send + Sync + 'static) -> io::Result<SocketAddr> {
    let listener = TcpListener::bind(ANY_LOOPBACK_PORT).await?;
    let address = listener.local_addr()?;
    let service = service_fn(move |request| {
        let answer = answer.clone();
        async move { Ok::<_, Infallible>(admit(request).await.map_or_else(empty, answer)) }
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

async fn admit(request: hyper::Request<Incoming>) -> Result<Request, StatusCode> {
    let host = header(&request, "host").unwrap_or_default();
    didcall_tap::check_origin(host, header(&request, "origin"), &[]).or(Err(StatusCode::FORBIDDEN))?;
    let (head, body) = request.into_parts();
    let body =
        Limited::new(body, MESSAGE_LIMIT as usize).collect().await.or(Err(StatusCode::PAYLOAD_TOO_LARGE))?.to_bytes();
    Ok(Request::from_parts(head, didcall_wire::json::parse(&String::from_utf8_lossy(&body)).unwrap_or_default()))
}

pub fn header<'r, B>(request: &'r hyper::Request<B>, name: &str) -> Option<&'r str> {
    request.headers().get(name)?.to_str().ok()
}

pub fn empty(status: StatusCode) -> Response {
    let mut response = Response::new(Either::Left(Full::default()));
    *response.status_mut() = status;
    response
}

pub fn json(status: StatusCode, body: &Value) -> Response {
    let mut response = empty(status).map(|_| Either::Left(body.to_string().into()));
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response
}

/// A response that streams whatever the sender is given.
pub fn event_stream() -> (Stream, Response) {
    let (sender, body) = Channel::new(1);
    let mut response = Response::new(Either::Right(body));
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("text/event-stream"));
    (sender, response)
}

/// One server-sent event. Its data must be one line.
pub fn event(name: &str, data: impl std::fmt::Display) -> String {
    format!("event: {name}\ndata: {data}\n\n")
}
