//! Keeps web pages from elsewhere away from the upstream.
//!
//! The proxy rewrites `Host`, which would defeat a local server's own defence against DNS rebinding.

use std::net::IpAddr;

use super::upstream::{is_loopback, split_port};

/// How containers reach this machine. Nobody can register a name under `.internal`.
const CONTAINER_HOSTS: &[&str] = &["host.docker.internal", "host.containers.internal"];

/// Why the proxy itself answered a request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The request is not HTTP/1.1, or its length is unclear.
    Malformed {
        error: String,
    },
    /// The request was addressed to this name, which anyone's DNS could have pointed here.
    ForeignHost {
        host: String,
    },
    /// A page on this host sent the request.
    ForeignPage {
        host: String,
    },
    Unreachable {
        error: String,
    },
}

impl Refusal {
    pub(super) fn status(&self) -> &'static str {
        match self {
            Self::Malformed { .. } => "400 Bad Request",
            Self::ForeignHost { .. } | Self::ForeignPage { .. } => "403 Forbidden",
            Self::Unreachable { .. } => "502 Bad Gateway",
        }
    }
}

/// Judges a request by its `Host` and `Origin`.
pub fn check(authority: &str, origin: Option<&str>, allowed: &[String]) -> Result<(), Refusal> {
    let is_known = |host: &str| is_loopback(host) || allowed.iter().any(|allowed| host_of(allowed) == host);
    let host = host_of(authority);
    if !is_known(&host) && host.parse::<IpAddr>().is_err() && !CONTAINER_HOSTS.contains(&host.as_str()) {
        return Err(Refusal::ForeignHost { host });
    }
    // Desktop apps and browser extensions have schemes of their own, which no web page can claim. Any page can
    // claim `null`.
    let page =
        origin.filter(|origin| origin.starts_with("http://") || origin.starts_with("https://") || *origin == "null");
    match page.map(host_of) {
        Some(page) if page != host && !is_known(&page) => Err(Refusal::ForeignPage { host: page }),
        _ => Ok(()),
    }
}

/// Takes a name, an authority or an origin.
fn host_of(text: &str) -> String {
    let authority = text.split_once("://").map_or(text, |(_, rest)| rest).trim_end_matches('/');
    split_port(authority).0.trim_matches(['[', ']']).to_ascii_lowercase()
}
