//! Both ends of an HTTP connection as bare sockets, so that a test sees every byte and every close.

use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::Command;
use std::time::Duration;

use socket2::{Domain, SockRef, Socket, Type};

use crate::support::{Home, PATIENCE, Running};

/// A loopback port that is this test's own, also while it refuses connections.
pub struct Port(Socket);

impl Port {
    pub fn closed() -> Self {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.bind(&SocketAddr::from(([127, 0, 0, 1], 0)).into()).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        Self(socket)
    }

    pub fn open(self) -> Self {
        self.0.listen(128).unwrap();
        self
    }

    pub fn address(&self) -> SocketAddr {
        self.0.local_addr().unwrap().as_socket().unwrap()
    }

    pub fn accept(&self) -> Wire {
        Wire::on(self.0.accept().unwrap().0.into(), self.address().to_string())
    }
}

/// The way from a client to an upstream.
pub struct Route {
    pub proxy: Option<Running>,
    pub home: Home,
    pub upstream: Port,
    /// What the client dials.
    pub authority: String,
}

impl Route {
    pub fn both() -> [Self; 2] {
        let upstream = Port::closed().open();
        [Self { authority: upstream.address().to_string(), upstream, home: Home::new(), proxy: None }, Self::proxied()]
    }

    pub fn proxied() -> Self {
        Self::to(Port::closed().open(), "http://@", |_| ())
    }

    /// In `url`, a last `@` stands for the upstream's address.
    pub fn to(upstream: Port, url: &str, prepare: impl FnOnce(&mut Command)) -> Self {
        let url = url.rsplit_once('@').map_or(url.into(), |(start, end)| format!("{start}{}{end}", upstream.address()));
        let home = Home::new();
        let mut command = home.didcall(&["proxy", "--listen", "0", &url]);
        prepare(&mut command);
        let mut proxy = Running::start(&mut command);
        let authority = proxy.line().split('/').nth(2).unwrap().rsplit('@').next().unwrap().to_owned();
        Self { proxy: Some(proxy), home, upstream, authority }
    }

    pub fn dial(&self) -> Wire {
        Wire::on(TcpStream::connect(&self.authority).unwrap(), self.authority.clone())
    }

    /// The client and the upstream, once `request` has passed unchanged on a new connection.
    pub fn open(&self, request: &str) -> (Wire, Wire) {
        let mut client = self.dial();
        client.send(request);
        let mut server = self.upstream.accept();
        server.expect(request);
        (client, server)
    }

    #[track_caller]
    pub fn recorded(&self, exchange: u32, story: &[&str]) {
        if self.proxy.is_some() {
            assert_eq!(self.home.ended(exchange), story);
        }
    }
}

/// In text, `|` stands for CRLF, and `HOST` for the server's address as this end knows it.
pub struct Wire<S = TcpStream> {
    pub stream: S,
    pub authority: String,
}

impl Wire {
    fn on(stream: TcpStream, authority: String) -> Self {
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        Self { stream, authority }
    }

    pub fn reset(self) {
        SockRef::from(&self.stream).set_linger(Some(Duration::ZERO)).unwrap();
    }
}

impl<S: Read + Write> Wire<S> {
    pub fn spell(&self, text: &str) -> String {
        text.replace('|', "\r\n").replace("HOST", &self.authority)
    }

    pub fn send(&mut self, text: &str) {
        self.stream.write_all(self.spell(text).as_bytes()).unwrap();
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) {
        let expected = self.spell(text);
        let mut got = Vec::new();
        let read = (&mut self.stream).take(expected.len() as u64).read_to_end(&mut got);
        assert_eq!(String::from_utf8_lossy(&got), expected, "{read:?}");
    }

    /// Sends `text`, and sees it arrive before anything else is sent.
    #[track_caller]
    pub fn pass(&mut self, text: &str, to: &mut Wire<impl Read + Write>) {
        self.send(text);
        to.expect(text);
    }

    /// All that comes before a plain close.
    #[track_caller]
    pub fn rest(&mut self) -> String {
        std::io::read_to_string(&mut self.stream).unwrap()
    }

    #[track_caller]
    pub fn expect_reset(&mut self) {
        assert_eq!(self.stream.read(&mut [0]).map_err(|error| error.kind()), Err(ErrorKind::ConnectionReset));
    }
}

pub const GET: &str = "GET /mcp HTTP/1.1|Host: HOST||";
pub const POST: &str = "POST /mcp HTTP/1.1|Host: HOST|Content-Length: 4||ping";
pub const OK: &str = "HTTP/1.1 200 OK|Content-Length: 4||pong";
pub const STREAM: &str = "HTTP/1.1 200 OK|Content-Type: text/event-stream|Transfer-Encoding: chunked||";
/// What is recorded of [`POST`] and [`OK`].
pub const PING_PONG: &[&str] = &["POST /mcp", "ToServer ping", "RequestEnded", "200", "ToHost pong", "Ended(Complete)"];
