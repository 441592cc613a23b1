//! Opens connections to the upstream: directly or through the system's proxy, with TLS or without.

use std::error::Error;
use std::sync::{Arc, OnceLock};

use hyper::Uri;
use hyper_rustls::HttpsConnector;
use hyper_util::client::legacy::connect::proxy::{SocksV4, SocksV5, Tunnel};
use hyper_util::client::legacy::connect::{Connection, HttpConnector};
use hyper_util::client::proxy::matcher::{Intercept, Matcher};
use hyper_util::rt::TokioIo;
use rustls::ClientConfig;
use rustls_platform_verifier::BuilderVerifierExt;
use tokio::io::{AsyncRead, AsyncWrite};
use tower_service::Service;

use super::Upstream;

type AnyError = Box<dyn Error + Send + Sync>;

pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<S: AsyncRead + AsyncWrite + Send + Unpin> Stream for S {}

pub struct Connector {
    origin: Uri,
    via: Option<Intercept>,
    /// Loading the system's roots is slow, and fails where there are none.
    tls: OnceLock<Result<Arc<ClientConfig>, rustls::Error>>,
}

impl Connector {
    pub fn new(upstream: &Upstream) -> Self {
        let origin = upstream.origin().clone();
        let via = if upstream.is_loopback() { None } else { Matcher::from_system().intercept(&origin) };
        Self { origin, via, tls: OnceLock::new() }
    }

    /// The system's proxy, if requests go to it as they are instead of through a tunnel.
    pub fn forwarding_proxy(&self) -> Option<&Intercept> {
        let speaks_http = |via: &&Intercept| matches!(via.uri().scheme_str(), Some("http" | "https"));
        self.via.as_ref().filter(|_| !is_https(&self.origin)).filter(speaks_http)
    }

    /// An error is the whole chain of causes.
    pub async fn connect(&self) -> Result<Box<dyn Stream>, String> {
        self.route().await.map_err(|error| {
            let causes = std::iter::successors(Some(&*error as &dyn Error), |&error| error.source());
            let via = self.via.iter().map(|via| format!("through the proxy {}", via.uri()));
            via.chain(causes.map(ToString::to_string)).collect::<Vec<_>>().join(": ")
        })
    }

    async fn route(&self) -> Result<Box<dyn Stream>, AnyError> {
        let mut tcp = HttpConnector::new();
        tcp.enforce_http(false);
        tcp.set_nodelay(true);
        let Some(via) = &self.via else { return self.open(tcp, &self.origin).await };
        let proxy = via.uri().clone();
        match proxy.scheme_str() {
            _ if self.forwarding_proxy().is_some() => self.open(tcp, &proxy).await,
            Some("http") => self.open(tunnel(via, tcp), &self.origin).await,
            Some("https") => self.open(tunnel(via, HttpsConnector::from((tcp, self.tls()?))), &self.origin).await,
            Some(scheme @ ("socks4" | "socks4a")) => {
                self.open(SocksV4::new(proxy.clone(), tcp).local_dns(scheme == "socks4"), &self.with_port()?).await
            }
            scheme => {
                let mut socks = SocksV5::new(proxy.clone(), tcp).local_dns(scheme == Some("socks5"));
                if let Some((user, password)) = via.raw_auth() {
                    socks = socks.with_auth(user.to_owned(), password.to_owned());
                }
                self.open(socks, &self.with_port()?).await
            }
        }
    }

    async fn open<C>(&self, mut connector: C, to: &Uri) -> Result<Box<dyn Stream>, AnyError>
    where
        C: Service<Uri, Error: Into<AnyError>, Future: Send + 'static> + Send,
        C::Response: hyper::rt::Read + hyper::rt::Write + Connection + Send + Unpin + 'static,
    {
        Ok(if is_https(to) {
            let connecting = HttpsConnector::from((connector, self.tls()?)).call(to.clone());
            Box::new(TokioIo::new(connecting.await?))
        } else {
            Box::new(TokioIo::new(connector.call(to.clone()).await.map_err(Into::into)?))
        })
    }

    /// The SOCKS connectors take a missing port for 443.
    fn with_port(&self) -> Result<Uri, AnyError> {
        Ok(match (self.origin.host(), self.origin.port()) {
            (Some(host), None) if !is_https(&self.origin) => format!("http://{host}:80").parse()?,
            _ => self.origin.clone(),
        })
    }

    fn tls(&self) -> Result<Arc<ClientConfig>, rustls::Error> {
        let build = || {
            #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds without a large C library")]
            let builder = ClientConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()));
            let mut config =
                builder.with_safe_default_protocol_versions()?.with_platform_verifier()?.with_no_client_auth();
            config.alpn_protocols = vec![b"http/1.1".to_vec()];
            Ok(Arc::new(config))
        };
        self.tls.get_or_init(build).clone()
    }
}

fn tunnel<C>(via: &Intercept, connector: C) -> Tunnel<C> {
    let tunnel = Tunnel::new(via.uri().clone(), connector);
    match via.basic_auth() {
        Some(credentials) => tunnel.with_auth(credentials.clone()),
        None => tunnel,
    }
}

fn is_https(uri: &Uri) -> bool {
    uri.scheme_str() == Some("https")
}
