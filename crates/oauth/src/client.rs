//! Who didcall is to one issuer, and how it proves that.

use base64::prelude::{BASE64_STANDARD, Engine};
use didcall_i18n::Text;
use http::Response;
use serde::{Deserialize, Serialize};
use serde_json::json;
use url::Url;
use url::form_urlencoded::{Serializer, byte_serialize};

use crate::discovery::Issuer;
use crate::token::Refusal;
use crate::{Http, Options, SigningKey, WORDS};

const BASIC: &str = "client_secret_basic";
const POST: &str = "client_secret_post";

#[derive(Clone, Serialize, Deserialize)]
pub struct Client {
    pub id: String,
    pub issuer: String,
    pub token_endpoint: Url,
    proof: Proof,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Proof {
    None,
    SecretInHeader(String),
    SecretInBody(String),
    Key(SigningKey),
}

#[derive(Deserialize)]
struct Registration {
    client_id: String,
    client_secret: Option<String>,
    token_endpoint_auth_method: Option<String>,
}

impl Client {
    /// The client that the user named: a registered one, or else a metadata document if the issuer reads those.
    pub fn given(issuer: &Issuer, options: &Options) -> Option<Self> {
        let document = options.client_document.as_ref().filter(|_| issuer.takes_client_documents);
        let client = Self::new(issuer, options.client_id.as_ref().or(document)?, options.client_secret.clone(), None);
        Some(match &options.client_key {
            Some(key) => Self { proof: Proof::Key(key.clone()), ..client },
            None => client,
        })
    }

    /// RFC 7591.
    pub fn register(http: &dyn Http, issuer: &Issuer, redirect: &str, scope: &str) -> Result<Self, Text> {
        let cannot = || WORDS.text("no-registration").with("issuer", &issuer.id);
        let endpoint = issuer.registration.as_ref().ok_or_else(cannot)?;
        let mut body = json!({
            "client_name": "didcall",
            "application_type": "native",
            "redirect_uris": [redirect],
            "grant_types": ["authorization_code", "refresh_token"],
            "response_types": ["code"],
            "token_endpoint_auth_method": first_supported(issuer, &["none", BASIC, POST]),
        });
        if !scope.is_empty() {
            body["scope"] = scope.into();
        }
        let response = http.post(endpoint, "application/json", None, body.to_string())?;
        match serde_json::from_slice::<Registration>(response.body()) {
            Ok(Registration { client_id, client_secret, token_endpoint_auth_method: method }) => {
                Ok(Self::new(issuer, &client_id, client_secret, method.as_deref()))
            }
            Err(_) => {
                let reason = Refusal::reason(&response, &[]);
                Err(WORDS.text("registration-refused").with("issuer", &issuer.id).with("reason", reason))
            }
        }
    }

    pub fn new(issuer: &Issuer, id: &str, secret: Option<String>, method: Option<&str>) -> Self {
        let proof = match (secret, method.unwrap_or_else(|| first_supported(issuer, &[BASIC, POST, "none"]))) {
            (None, _) | (_, "none") => Proof::None,
            (Some(secret), POST) => Proof::SecretInBody(secret),
            (Some(secret), _) => Proof::SecretInHeader(secret),
        };
        Self { id: id.to_owned(), issuer: issuer.id.clone(), token_endpoint: issuer.token.clone(), proof }
    }

    pub fn secret(&self) -> Option<&str> {
        match &self.proof {
            Proof::SecretInHeader(secret) | Proof::SecretInBody(secret) => Some(secret),
            Proof::None | Proof::Key(_) => None,
        }
    }

    /// Posts a form in this client's name. Empty fields are left out.
    pub fn post(&self, http: &dyn Http, url: &Url, fields: &[(&str, &str)]) -> Result<Response<Vec<u8>>, Text> {
        let mut form = Serializer::new(String::new());
        form.extend_pairs(fields.iter().filter(|(_, value)| !value.is_empty())).append_pair("client_id", &self.id);
        let mut authorization = None;
        match &self.proof {
            Proof::None => {}
            Proof::SecretInHeader(secret) => {
                let encode = |text: &str| byte_serialize(text.as_bytes()).collect::<String>();
                let pair = format!("{}:{}", encode(&self.id), encode(secret));
                authorization = Some(format!("Basic {}", BASE64_STANDARD.encode(pair)));
            }
            Proof::SecretInBody(secret) => {
                form.append_pair("client_secret", secret);
            }
            Proof::Key(key) => {
                form.append_pair("client_assertion_type", "urn:ietf:params:oauth:client-assertion-type:jwt-bearer");
                form.append_pair("client_assertion", &key.assertion(&self.id, &self.issuer)?);
            }
        }
        http.post(url, "application/x-www-form-urlencoded", authorization, form.finish())
    }
}

fn first_supported(issuer: &Issuer, methods: &[&'static str]) -> &'static str {
    methods.iter().find(|method| issuer.auth_methods.iter().any(|known| known == *method)).unwrap_or(&methods[0])
}
