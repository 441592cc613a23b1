//! Where a server's documents may send didcall: never to plain HTTP, and never further inward than their own source.
//!
//! A name may resolve anew between this check and the request. That request is HTTPS, so whatever answers in the
//! user's own network would need a certificate for that name.

use std::net::IpAddr;

use didcall_i18n::Text;
use url::{Host, Url};

use crate::{Http, WORDS, shown};

/// From the inside out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    /// Link-local and the like, where cloud machines serve their own credentials.
    Never,
    Loopback,
    Private,
    Public,
}

/// Parses a URL that the document at `source` gave, if it may be contacted.
pub fn vet(http: &dyn Http, source: &Url, given: &str) -> Result<Url, Text> {
    let web =
        Url::parse(given).ok().filter(|url| matches!(url.scheme(), "http" | "https") && !url.authority().contains('@'));
    let mut url = web.ok_or_else(|| WORDS.text("not-a-web-url").with("source", shown(source)))?;
    url.set_fragment(None);
    if url.origin() == source.origin() {
        return Ok(url);
    }
    let refuse = |key| Err(WORDS.text(key).with("source", shown(source)).with("url", shown(&url)));
    if url.scheme() == "http" && !(is_loopback(source) && is_loopback(&url)) {
        return refuse("steers-to-plain-http");
    }
    let inmost = reaches(http, &url).into_iter().min().unwrap_or(Reach::Public);
    let allowed = match reaches(http, source).into_iter().max() {
        _ if is_loopback(source) => Reach::Loopback,
        // Anyone can point a name at 127.0.0.1, so that earns no more than a private address does.
        Some(reach) => reach.max(Reach::Private),
        None => Reach::Public,
    };
    if inmost < allowed { refuse("steers-inward") } else { Ok(url) }
}

/// Like [`vet`], for a URL that is given or gives credentials.
pub fn vet_endpoint(http: &dyn Http, source: &Url, given: &str) -> Result<Url, Text> {
    vet(http, source, given).and_then(encrypted)
}

pub fn encrypted(url: Url) -> Result<Url, Text> {
    if url.scheme() == "https" || is_loopback(&url) {
        return Ok(url);
    }
    Err(WORDS.text("unencrypted").with("url", shown(&url)))
}

fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

fn reaches(http: &dyn Http, url: &Url) -> Vec<Reach> {
    match url.host() {
        Some(Host::Domain(name)) if name.trim_end_matches('.').rsplit('.').next() == Some("localhost") => {
            vec![Reach::Loopback]
        }
        Some(Host::Domain(name)) => http.resolve(name).into_iter().map(reach).collect(),
        Some(Host::Ipv4(address)) => vec![reach(address.into())],
        Some(Host::Ipv6(address)) => vec![reach(address.into())],
        None => vec![Reach::Never],
    }
}

/// 198.18.0.0/15 counts as public, because the proxy apps that many people run give every name an address there.
fn reach(address: IpAddr) -> Reach {
    match address.to_canonical() {
        any if any.is_loopback() => Reach::Loopback,
        any if any.is_unspecified() || any.is_multicast() => Reach::Never,
        IpAddr::V4(v4) => match v4.octets() {
            [0 | 240.., ..] | [169, 254, ..] => Reach::Never,
            [10, ..] | [172, 16..32, ..] | [192, 168, ..] | [100, 64..128, ..] => Reach::Private,
            _ => Reach::Public,
        },
        IpAddr::V6(v6) if v6.is_unicast_link_local() => Reach::Never,
        IpAddr::V6(v6) if v6.is_unique_local() => Reach::Private,
        IpAddr::V6(v6) => match v6.segments() {
            // NAT64 leads to the IPv4 address in the last four bytes.
            [0x64, 0xff9b, ..] => reach(IpAddr::from((v6.to_bits() as u32).to_be_bytes())),
            _ => Reach::Public,
        },
    }
}
