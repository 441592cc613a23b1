//! Lets in only the user's own page.
//!
//! The token travels in every address and never in a cookie, because a browser sends a host's cookies to all its
//! ports, and so to every other local server.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex};

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use didcall_i18n::Lang;
use ring::digest::{SHA256, digest};
use ring::rand::{SystemRandom, generate};

use super::App;
use super::visit::parameter;
use crate::WORDS;

const HEADERS: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    // Under `no-referrer` a browser would send the page's own forms with `Origin: null`.
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub struct Guard {
    pub token: String,
    address: SocketAddr,
    /// Stands for the token once, in a browser's command line, which other users of the machine can read.
    ticket: Mutex<Option<String>>,
}

impl Guard {
    pub fn new(address: SocketAddr) -> io::Result<Self> {
        Ok(Self { token: secret()?, address, ticket: Some(secret()?).into() })
    }

    pub fn url(&self) -> String {
        format!("{}/?token={}", self.origin(), self.token)
    }

    pub fn ticket_url(&self) -> Option<String> {
        Some(format!("{}/?ticket={}", self.origin(), self.ticket.lock().ok()?.as_ref()?))
    }

    fn origin(&self) -> String {
        let ip = if self.address.ip().is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { self.address.ip() };
        format!("http://{}", SocketAddr::new(ip, self.address.port()))
    }

    fn is_from_own_page(&self, request: &Request) -> bool {
        let text = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        let Some(host) = text(header::HOST).filter(|host| self.is_own(host)) else { return false };

        text(header::ORIGIN).is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
    }

    fn redeems(&self, request: &Request) -> bool {
        self.ticket.lock().is_ok_and(|mut ticket| ticket.take_if(|ticket| shows(request, "ticket", ticket)).is_some())
    }

    /// Anyone's DNS can point a name here, so only addresses count. The port may be a tunnel's.
    fn is_own(&self, authority: &str) -> bool {
        let Ok(authority) = authority.parse::<Authority>() else { return false };
        let listening = self.address.ip();
        match authority.host().trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(ip) => ip.is_loopback() || ip == listening || listening.is_unspecified(),
            Err(_) => authority.host().eq_ignore_ascii_case("localhost"),
        }
    }
}

fn secret() -> io::Result<String> {
    let random: [u8; 24] = generate(&SystemRandom::new()).map_err(|_| io::Error::other("no randomness"))?.expose();
    Ok(BASE64_URL_SAFE_NO_PAD.encode(random))
}

/// Digests are compared, so that the time taken says nothing about the secret.
fn shows(request: &Request, name: &str, secret: &str) -> bool {
    let digested = |text: &str| digest(&SHA256, text.as_bytes());
    parameter(request.uri(), name).is_some_and(|shown| digested(&shown).as_ref() == digested(secret).as_ref())
}

pub async fn check(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let (guard, is_own) = (&app.guard, app.guard.is_from_own_page(&request));
    let mut response = if is_own && shows(&request, "token", &guard.token) {
        next.run(request).await
    } else if is_own && guard.redeems(&request) {
        Redirect::to(&guard.url()).into_response()
    } else {
        (StatusCode::FORBIDDEN, Lang::ALL.map(|lang| WORDS.text("refused").render(lang)).join("\n")).into_response()
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
