//! Keeps web pages from elsewhere, and other providers' keys, away from the upstream.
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
    /// The upstream is a guess, and the request's key is not one of its own. The variable would name the right one.
    ForeignKey {
        variable: &'static str,
    },
    Unreachable {
        error: String,
    },
}

impl Refusal {
    pub(super) fn status(&self) -> &'static str {
        match self {
            Self::Malformed { .. } | Self::ForeignKey { .. } => "400 Bad Request",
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

/// An upstream that the user did not name: a provider's default, in place of a variable that was not set. A program
/// may have a default of its own for that variable, and its key must not go to a stranger.
#[derive(Clone, Copy, Debug)]
pub struct Guess {
    pub variable: &'static str,
    /// Each of the provider's keys holds one of these.
    pub key_signs: &'static [&'static str],
}

impl Guess {
    pub(super) fn check<'h>(
        &self,
        target: &str,
        headers: impl Iterator<Item = (&'h str, &'h [u8])>,
    ) -> Result<(), Refusal> {
        let holds_a_key = |name: &str| name == "authorization" || name.ends_with("api-key");
        let headers = headers.filter(|(name, _)| holds_a_key(&name.to_ascii_lowercase()));
        let in_query = target.split(['?', '&']).filter_map(|pair| pair.strip_prefix("key=")).map(Into::into);
        let mut keys = headers.map(|(_, value)| String::from_utf8_lossy(value)).chain(in_query);
        let own = keys.all(|key| self.key_signs.iter().any(|sign| key.contains(sign)));
        if own { Ok(()) } else { Err(Refusal::ForeignKey { variable: self.variable }) }
    }
}

/// Takes a name, an authority or an origin.
fn host_of(text: &str) -> String {
    let authority = text.split_once("://").map_or(text, |(_, rest)| rest).trim_end_matches('/');
    split_port(authority).0.trim_matches(['[', ']']).to_ascii_lowercase()
}
