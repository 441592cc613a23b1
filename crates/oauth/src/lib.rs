//! Logs in to a remote MCP server with OAuth, and keeps its tokens.
//!
//! An [`Account`] is the user's standing with one server. Everything here blocks, and all HTTP goes through the
//! caller's [`Http`], so that one policy for TLS and proxies holds. None of it is recorded.

mod account;
mod browser;
mod callback;
mod challenge;
mod client;
mod discovery;
mod jwt;
mod login;
mod reach;
mod token;
mod vault;
mod web;

pub use account::Account;
pub use browser::Browser;
pub use challenge::Challenge;
use didcall_i18n::{Catalog, catalog};
pub use jwt::SigningKey;
pub use login::{Grant, IdentityProvider, Options, User};
pub use url::Url;
pub use vault::Vault;
pub use web::Http;

static WORDS: Catalog = catalog!("oauth");

/// A URL for a message: no user, no query, and no path segment that looks like a key.
fn shown(url: &Url) -> String {
    didcall_capture::Scrubber::default().url(&canonical(url))
}

/// The URL that names a server as a resource (RFC 8707).
fn canonical(url: &Url) -> String {
    let path = if url.path() == "/" { "" } else { url.path() };
    format!("{}{path}", url.origin().ascii_serialization())
}

fn base64url(bytes: impl AsRef<[u8]>) -> String {
    base64::Engine::encode(&base64::prelude::BASE64_URL_SAFE_NO_PAD, bytes)
}

fn sha256(text: &str) -> ring::digest::Digest {
    ring::digest::digest(&ring::digest::SHA256, text.as_bytes())
}

fn unguessable() -> String {
    let random = ring::rand::generate::<[u8; 32]>(&ring::rand::SystemRandom::new());
    base64url(random.expect("the system gives random numbers").expose())
}

#[test]
fn both_languages_say_the_same() {
    assert_eq!(WORDS.flaws(), [""; 0]);
}
