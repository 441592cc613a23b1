//! The ways to get a first token.

use didcall_i18n::{Lang, Text};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::callback::{Callback, Query};
use crate::client::Client;
use crate::discovery::{Discovery, Issuer};
use crate::token::Tokens;
use crate::vault::Login;
use crate::{Http, SigningKey, WORDS, base64url, reach, sha256, unguessable};

/// Whoever can approve a login.
pub trait User: Send + Sync {
    fn lang(&self) -> Lang;
    /// Is only given http and https URLs.
    fn visit(&self, url: &Url);
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Options {
    pub grant: Grant,
    pub client_id: Option<String>,
    pub client_secret: Option<String>,
    pub client_key: Option<SigningKey>,
    /// The URL of a client ID metadata document.
    pub client_document: Option<String>,
    /// Where the browser is sent back to. 0 is any free port.
    pub port: u16,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Grant {
    #[default]
    Browser,
    ClientCredentials,
    /// The user's company vouches for them (cross-app access).
    Identity(IdentityProvider),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct IdentityProvider {
    pub issuer: Url,
    pub client_id: String,
    pub id_token: String,
}

impl Login {
    pub(crate) fn obtain(
        http: &dyn Http,
        Discovery { resource, issuer, .. }: Discovery,
        mut scopes: Vec<String>,
        options: Options,
        user: &dyn User,
    ) -> Result<Self, Text> {
        let given = Client::given(&issuer, &options);
        let needs_client = || given.clone().ok_or_else(|| WORDS.text("no-client"));
        let (client, tokens) = match &options.grant {
            Grant::Browser => {
                // Some issuers give no refresh token without it.
                let offline = "offline_access".to_owned();
                if issuer.scopes.contains(&offline) && !scopes.is_empty() && !scopes.contains(&offline) {
                    scopes.push(offline);
                }
                let ask = Ask { http, issuer: &issuer, resource: &resource, scope: &scopes.join(" ") };
                ask.in_browser(given, options.port, user)?
            }
            Grant::ClientCredentials => {
                let client = needs_client()?;
                let tokens = Tokens::request(http, &client, &client_credentials(&resource, &scopes.join(" ")))?;
                (client, tokens)
            }
            Grant::Identity(provider) => {
                let ask = Ask { http, issuer: &issuer, resource: &resource, scope: &scopes.join(" ") };
                ask.by_identity(needs_client()?, provider)?
            }
        };
        Ok(Self { resource, client, revocation_endpoint: issuer.revocation, scopes, options, tokens: Some(tokens) })
    }
}

pub(crate) fn client_credentials<'a>(resource: &'a str, scope: &'a str) -> [(&'a str, &'a str); 3] {
    [("grant_type", "client_credentials"), ("resource", resource), ("scope", scope)]
}

struct Ask<'a> {
    http: &'a dyn Http,
    issuer: &'a Issuer,
    resource: &'a str,
    scope: &'a str,
}

impl Ask<'_> {
    fn in_browser(&self, given: Option<Client>, port: u16, user: &dyn User) -> Result<(Client, Tokens), Text> {
        let mut url = self.issuer.authorization.clone().ok_or_else(|| self.about("no-browser-login"))?;
        if !self.issuer.has_pkce {
            return Err(self.about("no-pkce"));
        }
        let callback = Callback::listen(port)?;
        let (redirect, verifier) = (callback.url.clone(), unguessable());
        // Registered anew each time: an issuer that has forgotten a client tells only the browser.
        let client = given.map_or_else(|| Client::register(self.http, self.issuer, &redirect, self.scope), Ok)?;
        let both = [("redirect_uri", redirect.as_str()), ("resource", self.resource)];
        url.query_pairs_mut()
            .extend_pairs([("response_type", "code"), ("client_id", &client.id), ("state", &callback.state)])
            .extend_pairs([("code_challenge_method", "S256"), ("code_challenge", &base64url(sha256(&verifier)))])
            .extend_pairs(both)
            .extend_pairs((!self.scope.is_empty()).then_some(("scope", self.scope)));
        user.visit(&url);
        let code = self.code_in(callback.wait(&WORDS.text("back-to-terminal").render(user.lang()))?)?;
        let grant = [("grant_type", "authorization_code"), ("code", &code), ("code_verifier", &verifier)];
        let tokens = Tokens::request(self.http, &client, &[&grant[..], &both].concat())?;
        Ok((client, tokens))
    }

    /// RFC 9207 has `iss` compared byte for byte, and before anything else in the answer is believed.
    fn code_in(&self, mut answer: Query) -> Result<String, Text> {
        if answer.get("iss").map_or(self.issuer.sends_iss, |iss| *iss != self.issuer.id) {
            return Err(self.about("wrong-iss"));
        }
        answer.remove("code").ok_or_else(|| {
            let words: Vec<_> = ["error", "error_description"].iter().filter_map(|&key| answer.remove(key)).collect();
            self.about("denied").with("reason", words.join(": "))
        })
    }

    /// Trades the ID token for a grant at the company's provider (RFC 8693), and that for a token (RFC 7523).
    fn by_identity(&self, client: Client, provider: &IdentityProvider) -> Result<(Client, Tokens), Text> {
        let company = Issuer::find(self.http, &reach::encrypted(provider.issuer.clone())?)?;
        let exchange = [
            ("grant_type", "urn:ietf:params:oauth:grant-type:token-exchange"),
            ("requested_token_type", "urn:ietf:params:oauth:token-type:id-jag"),
            ("subject_token_type", "urn:ietf:params:oauth:token-type:id_token"),
            ("subject_token", &provider.id_token),
            ("audience", &self.issuer.id),
            ("resource", self.resource),
            ("scope", self.scope),
        ];
        let grant = Tokens::request(self.http, &Client::new(&company, &provider.client_id, None, None), &exchange)?;
        let redeem = [("grant_type", "urn:ietf:params:oauth:grant-type:jwt-bearer"), ("assertion", &grant.access)];
        let tokens = Tokens::request(self.http, &client, &redeem)?;
        Ok((client, tokens))
    }

    fn about(&self, key: &'static str) -> Text {
        WORDS.text(key).with("issuer", &self.issuer.id)
    }
}
