//! One connection from a host, and its twin to the upstream.

use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncWriteExt, ReadHalf, WriteHalf};
use tokio::net::{TcpStream, tcp};

use super::connect::Stream;
use super::head::Request;
use super::inbox::Inbox;
use super::{Refusal, Shared, exchange};

/// How long a host gets to close its end after the proxy has closed its own.
const LINGER: Duration = Duration::from_secs(5);

pub struct Peer<R, W> {
    pub inbox: Inbox<R>,
    pub writer: W,
}

pub type Host<'a> = Peer<tcp::ReadHalf<'a>, tcp::WriteHalf<'a>>;
pub type Server = Peer<ReadHalf<Box<dyn Stream>>, WriteHalf<Box<dyn Stream>>>;

/// How to leave the host.
pub enum Close {
    Plainly,
    /// With a TCP reset, as the upstream did.
    Abruptly,
    Refusing(Refusal),
}

pub async fn relay(mut socket: TcpStream, shared: Arc<Shared>) {
    let _ = socket.set_nodelay(true);
    let (reader, writer) = socket.split();
    let mut host = Host { inbox: Inbox::new(reader), writer };
    let mut server = None;
    let close = loop {
        let relayed = match next_request(&mut host, &mut server, &shared).await {
            Ok(request) => exchange::relay(request, &mut host, &mut server, &shared).await,
            Err(close) => Err(close),
        };
        if let Err(close) = relayed {
            break close;
        }
    };
    drop(server);
    match close {
        Close::Plainly => {}
        Close::Abruptly => return drop(socket.set_zero_linger()),
        Close::Refusing(refusal) => drop(host.writer.write_all(answer(&refusal, &shared).as_bytes()).await),
    }
    // Closing with bytes unread would reset the connection, and could take the last reply with it.
    let _ = host.writer.shutdown().await;
    let discard = async {
        while let Ok(true) = host.inbox.fill().await {
            host.inbox.bytes.clear();
        }
    };
    let _ = tokio::time::timeout(LINGER, discard).await;
}

/// Waits for a request. If the upstream closes an idle connection, the host sees its own close.
async fn next_request(host: &mut Host<'_>, server: &mut Option<Server>, shared: &Shared) -> Result<Request, Close> {
    loop {
        if !host.inbox.bytes.is_empty()
            && let Some(request) = Request::parse(&host.inbox.bytes, shared).map_err(Close::Refusing)?
        {
            return Ok(request);
        }
        tokio::select! {
            biased;
            last_words = farewell(server) => {
                *server = None;
                // A request that crossed the close has not left yet, so a new connection can take it.
                if host.inbox.bytes.is_empty() && !has_more(host).await {
                    let _ = host.writer.write_all(&last_words).await;
                    return Err(Close::Plainly);
                }
            }
            more = host.inbox.fill() => if !matches!(more, Ok(true)) {
                return Err(Close::Plainly);
            }
        }
    }
}

/// Returns when an idle upstream closes or speaks unasked, with what it said. That is usually a 408.
async fn farewell(server: &mut Option<Server>) -> bytes::BytesMut {
    let Some(Server { inbox, .. }) = server else { return std::future::pending().await };
    if inbox.bytes.is_empty() {
        let _ = inbox.fill().await;
    }
    inbox.bytes.split()
}

async fn has_more(host: &mut Host<'_>) -> bool {
    tokio::select! {
        biased;
        more = host.inbox.fill() => matches!(more, Ok(true)),
        () = std::future::ready(()) => false,
    }
}

fn answer(refusal: &Refusal, shared: &Shared) -> String {
    let sentence = (shared.explain)(refusal);
    format!(
        "HTTP/1.1 {}\r\nContent-Type: text/plain; charset=utf-8\r\nX-Content-Type-Options: nosniff\r\n\
         Content-Length: {}\r\nConnection: close\r\n\r\n{sentence}\n",
        refusal.status(),
        sentence.len() + 1,
    )
}
