//! Connections, kept for a moment so that a handshake costs one TLS setup and not four.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bytes::Bytes;
use didcall_tap::{Connector, Upstream};
use http_body_util::Full;
use hyper::client::conn::http1::{self, SendRequest};
use hyper_util::rt::TokioIo;
use url::Url;

use crate::lock;

/// Below any server's keep-alive. A request that met a closing connection could not be told from one that was cut.
const FRESH: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Pool(Mutex<HashMap<String, Arc<Origin>>>);

pub struct Origin {
    pub connector: Connector,
    idle: Mutex<Option<(SendRequest<Full<Bytes>>, Instant)>>,
}

/// A connection that is in use.
pub struct Line {
    pub sender: SendRequest<Full<Bytes>>,
    pub origin: Arc<Origin>,
}

impl Pool {
    pub async fn line_to(&self, url: &Url) -> Result<Line, String> {
        let origin = self.origin(url).ok_or_else(|| format!("{}: is neither http nor https", url.scheme()))?;
        let idle = lock(&origin.idle).take().filter(|(_, since)| since.elapsed() < FRESH);
        if let Some((mut sender, _)) = idle
            && sender.ready().await.is_ok()
        {
            return Ok(Line { sender, origin });
        }
        let stream = TokioIo::new(origin.connector.connect().await?);
        let (sender, connection) = http1::handshake(stream).await.map_err(|error| error.to_string())?;
        tokio::spawn(connection);
        Ok(Line { sender, origin })
    }

    fn origin(&self, url: &Url) -> Option<Arc<Origin>> {
        let name = url.origin().ascii_serialization();
        let upstream: Upstream = name.parse().ok()?;
        let new = || Arc::new(Origin { connector: Connector::new(&upstream), idle: Mutex::default() });
        Some(Arc::clone(lock(&self.0).entry(name).or_insert_with(new)))
    }
}

impl Line {
    /// Its response has been read to the end.
    pub fn give_back(self) {
        *lock(&self.origin.idle) = Some((self.sender, Instant::now()));
    }
}
