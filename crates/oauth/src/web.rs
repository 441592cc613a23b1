//! The requests that OAuth makes, on top of the caller's HTTP.

use std::net::{IpAddr, ToSocketAddrs};

use didcall_i18n::Text;
use http::header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE, LOCATION};
use http::{Request, Response, request};
use serde::de::DeserializeOwned;
use url::Url;

use crate::{WORDS, reach, shown};

const MOST_REDIRECTS: usize = 3;

pub trait Http: Send + Sync {
    /// Makes one exchange within a limit of time and size. It follows no redirect and reads no event stream.
    fn send(&self, request: Request<Vec<u8>>) -> Result<Response<Vec<u8>>, Text>;

    /// The addresses of a name. There may be none where only the system's proxy can resolve it.
    fn resolve(&self, host: &str) -> Vec<IpAddr> {
        (host, 0).to_socket_addrs().into_iter().flatten().map(|address| address.ip()).collect()
    }
}

/// A JSON document, and where it was found after any redirects.
pub struct Found<T> {
    pub document: T,
    pub at: Url,
}

impl dyn Http + '_ {
    /// The first of these URLs that holds such a document.
    pub(crate) fn first<T: DeserializeOwned>(&self, urls: Vec<Url>) -> Result<Option<Found<T>>, Text> {
        urls.into_iter().find_map(|url| self.get(url).transpose()).transpose()
    }

    fn get<T: DeserializeOwned>(&self, mut at: Url) -> Result<Option<Found<T>>, Text> {
        for _ in 0..=MOST_REDIRECTS {
            let response = self.exchange(Request::builder().header(ACCEPT, "application/json"), &at, Vec::new())?;
            let status = response.status();
            match response.headers().get(LOCATION).and_then(|to| at.join(to.to_str().ok()?).ok()) {
                Some(to) if status.is_redirection() => {
                    // Sites send unknown paths to a login page anywhere, so this only means that nothing is here.
                    let Ok(to) = reach::vet(self, &at, to.as_str()) else { break };
                    at = to;
                }
                _ if status.is_success() => {
                    return Ok(serde_json::from_slice(response.body()).ok().map(|document| Found { document, at }));
                }
                _ => break,
            }
        }
        Ok(None)
    }

    pub(crate) fn post(
        &self,
        url: &Url,
        content_type: &str,
        authorization: Option<String>,
        body: String,
    ) -> Result<Response<Vec<u8>>, Text> {
        let mut head = Request::builder().method("POST").header(ACCEPT, "application/json");
        if let Some(authorization) = authorization {
            head = head.header(AUTHORIZATION, authorization);
        }
        self.exchange(head.header(CONTENT_TYPE, content_type), url, body.into_bytes())
    }

    pub(crate) fn exchange(&self, head: request::Builder, url: &Url, body: Vec<u8>) -> Result<Response<Vec<u8>>, Text> {
        let request = head.uri(url.as_str()).body(body);
        let request = request.map_err(|_| WORDS.text("not-a-web-url").with("source", shown(url)))?;
        self.send(request).map_err(|error| WORDS.text("unreachable").with("url", shown(url)).with("error", error))
    }
}
