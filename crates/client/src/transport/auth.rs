//! The seam for authorization, such as OAuth.

use didcall_i18n::Text;

use crate::BoxFuture;
use crate::http::Http;

/// Is not consulted if the user gave an `Authorization` header. Time limits stand still while it handles a challenge.
pub trait Authorizer: Send + Sync {
    /// The bearer token for the next request. `http` records into the server's capture.
    fn token<'a>(&'a self, http: &'a Http) -> BoxFuture<'a, Option<String>>;

    /// Whether to send the request again. With `false` it fails with its status, and with an error, with that.
    fn challenged<'a>(&'a self, challenge: Challenge, http: &'a Http) -> BoxFuture<'a, Result<bool, Text>>;
}

/// A 401 or a 403.
#[derive(Clone)]
pub struct Challenge {
    pub status: u16,
    /// The values of `WWW-Authenticate`, joined by commas.
    pub www_authenticate: Option<String>,
    /// The token that was turned down. Another request may have replaced it since.
    pub token: Option<String>,
    /// How often this request was challenged before. The transport stops at five.
    pub earlier: u32,
}
