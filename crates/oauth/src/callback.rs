//! The loopback port that the browser is sent back to (RFC 8252).

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use didcall_i18n::Text;

use crate::{WORDS, unguessable};

const PATIENCE: Duration = Duration::from_secs(300);
const POLL: Duration = Duration::from_millis(20);
const READ_TIMEOUT: Duration = Duration::from_secs(10);
/// Browsers send along every cookie that any local server has set.
const MOST_HEAD_BYTES: u64 = 256 << 10;

pub type Query = HashMap<String, String>;

pub struct Callback {
    listener: TcpListener,
    pub url: String,
    pub state: String,
}

impl Callback {
    pub fn listen(port: u16) -> Result<Self, Text> {
        let listen = || {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            listener.set_nonblocking(true)?;
            let url = format!("http://{}/callback", listener.local_addr()?);
            Ok(Self { listener, url, state: unguessable() })
        };
        listen().map_err(|error: io::Error| {
            WORDS.text("cannot-listen").with("port", port.to_string()).with("error", error.to_string())
        })
    }

    /// Waits for the visit that has the right `state`, and shows it `page`. Any web page can cause others.
    pub fn wait(self, page: &str) -> Result<Query, Text> {
        let (sender, visits) = mpsc::channel();
        let started = Instant::now();
        while started.elapsed() < PATIENCE {
            // A thread each, because browsers open spare connections and leave them silent.
            while let Ok((stream, _)) = self.listener.accept() {
                let (sender, state, page) = (sender.clone(), self.state.clone(), page.to_owned());
                let serve = move || serve(&stream, &state, &page).map(|query| sender.send(query));
                let _ = thread::Builder::new().spawn(serve);
            }
            if let Ok(query) = visits.recv_timeout(POLL) {
                return Ok(query);
            }
        }
        Err(WORDS.text("browser-never-returned").with("time", PATIENCE))
    }
}

fn serve(mut stream: &TcpStream, state: &str, page: &str) -> Option<Query> {
    stream.set_nonblocking(false).and_then(|()| stream.set_read_timeout(Some(READ_TIMEOUT))).ok()?;
    let lines = BufReader::new(stream.take(MOST_HEAD_BYTES)).lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let query = head.first()?.split(' ').nth(1)?.strip_prefix("/callback?").unwrap_or_default();
    let query: Query = url::form_urlencoded::parse(query.as_bytes()).into_owned().collect();
    let expected = query.get("state").is_some_and(|given| given == state);
    let (status, body) = if expected { ("200 OK", page) } else { ("400 Bad Request", "") };
    let headers = "Content-Type: text/plain; charset=utf-8\r\nCache-Control: no-store\r\nConnection: close";
    let response = format!("HTTP/1.1 {status}\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    let _ = stream.write_all(response.as_bytes());
    expected.then_some(query)
}
