//! A reverse proxy for HTTP/1.1 that records what it relays.
//!
//! Each connection from a host has one connection to the upstream, and the two end together. So there is no pool, no
//! request is ever sent twice, and keep-alive, chunk boundaries and the order of headers stay the peers' own
//! business. That, and cutting a reply exactly where the upstream did, is why this relays bytes instead of using an
//! HTTP server and client.

mod body;
mod connect;
mod connection;
mod endpoint;
mod exchange;
mod guard;
mod head;
mod inbox;
mod journal;
mod response;
mod stream;
mod upgrade;
mod upstream;

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::{Arc, LazyLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use didcall_capture::{Header, Recorder};
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::{self, Runtime};
use tokio::sync::oneshot;

pub use self::connect::{Connector, Stream};
pub use self::endpoint::{Copies, Endpoint};
pub use self::guard::{Guess, Refusal, check as check_origin};
pub use self::upstream::{BadUrl, Upstream};

/// Below the ports that systems hand out by themselves, and above most servers' defaults.
const USUAL_PORTS: Range<u32> = 20_000..30_000;
const BACKLOG: u32 = 4096;
/// After a failed `accept`, which mostly means that no file descriptor is free.
const ACCEPT_PAUSE: Duration = Duration::from_millis(20);

/// Where a proxy of this name listens unless told otherwise. Hosts' settings hold it, so it must never change.
pub fn usual_address(name: &str) -> SocketAddr {
    let port = USUAL_PORTS.start + crc32fast::hash(name.as_bytes()) % USUAL_PORTS.len() as u32;
    (Ipv4Addr::LOCALHOST, port as u16).into()
}

/// A proxy that has its port. Hosts that connect now wait until it serves.
pub struct Proxy {
    listener: TcpListener,
    runtime: Runtime,
    address: SocketAddr,
    upstream: Upstream,
    allowed_hosts: Vec<String>,
}

/// What all connections of one proxy share.
struct Shared {
    upstream: Upstream,
    connector: Connector,
    allowed_hosts: Vec<String>,
    recorder: LazyLock<Arc<Recorder>, Box<dyn FnOnce() -> Arc<Recorder> + Send>>,
    exchanges: AtomicU32,
    explain: Box<dyn Fn(&Refusal) -> String + Send + Sync>,
}

impl Proxy {
    pub fn bind(address: SocketAddr, upstream: Upstream) -> io::Result<Self> {
        let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
        let _context = runtime.enter();
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // Lets a proxy restart at once. On Windows the option would let it take a port that is in use.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        let listener = socket.listen(BACKLOG)?;
        Ok(Self { address: listener.local_addr()?, listener, runtime, upstream, allowed_hosts: Vec::new() })
    }

    /// Also serves requests to these host names, and from pages on them.
    #[must_use]
    pub fn allow(self, allowed_hosts: Vec<String>) -> Self {
        Self { allowed_hosts, ..self }
    }

    pub(crate) fn address(&self) -> SocketAddr {
        self.address
    }

    /// The URL for hosts to use: the upstream's, with the proxy's origin.
    pub fn local_url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        self.upstream.url_at(address)
    }

    /// Whether the upstream is this very proxy, which would pass a request round for ever.
    pub fn is_its_own_upstream(&self) -> bool {
        self.upstream.is_at(self.address)
    }

    /// Adds both ends of the proxy to a header.
    pub fn describe(&self, header: Header) -> Header {
        Header { upstream: Some(self.upstream.url().to_owned()), listen: Some(self.address.to_string()), ..header }
    }

    /// Serves on a new thread. `explain` words the answer to each request that the proxy has to refuse.
    pub fn serve(
        self,
        recorder: Arc<Recorder>,
        explain: impl Fn(&Refusal) -> String + Send + Sync + 'static,
    ) -> io::Result<Serving> {
        self.serve_lazily(move || recorder, explain)
    }

    /// Like [`Self::serve`], but starts recording at the first request.
    pub(crate) fn serve_lazily(
        self,
        start: impl FnOnce() -> Arc<Recorder> + Send + 'static,
        explain: impl Fn(&Refusal) -> String + Send + Sync + 'static,
    ) -> io::Result<Serving> {
        let recorder = LazyLock::new(Box::new(start) as Box<dyn FnOnce() -> _ + Send>);
        let Self { listener, runtime, upstream, allowed_hosts, .. } = self;
        let (connector, explain) = (Connector::new(&upstream), Box::new(explain));
        let shared = Shared { upstream, connector, allowed_hosts, recorder, exchanges: AtomicU32::new(0), explain };
        let (stop, stopped) = oneshot::channel();
        let thread = thread::Builder::new().spawn(move || {
            runtime.spawn(accept(listener, Arc::new(shared)));
            let _ = runtime.block_on(stopped);
            // A name lookup may hang, and is not worth waiting for.
            runtime.shutdown_background();
        })?;
        Ok(Serving(Some((stop, thread))))
    }
}

/// A proxy at work. Dropping it cuts all connections, and records no ending for them: the peers ended nothing.
pub struct Serving(Option<(oneshot::Sender<()>, JoinHandle<()>)>);

impl Drop for Serving {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

async fn accept(listener: TcpListener, shared: Arc<Shared>) {
    loop {
        match listener.accept().await {
            Ok((host, _)) => drop(tokio::spawn(connection::relay(host, Arc::clone(&shared)))),
            Err(_) => tokio::time::sleep(ACCEPT_PAUSE).await,
        }
    }
}

#[test]
fn the_port_of_a_name_is_the_same_in_every_release() {
    assert_eq!(usual_address("api.openai.com").to_string(), "127.0.0.1:23297");
}
