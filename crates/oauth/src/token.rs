//! Asks the token endpoint.

use didcall_i18n::Text;
use http::Response;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::client::Client;
use crate::{Http, WORDS};

/// A token is renewed this long before it expires, or after half of a shorter life.
const MARGIN_SECONDS: i64 = 60;
const MOST_REASON_CHARS: usize = 300;
const SECRET_FIELDS: &[&str] = &["code", "code_verifier", "refresh_token", "subject_token", "assertion"];

#[derive(Clone, Serialize, Deserialize)]
pub struct Tokens {
    pub access: String,
    pub refresh: Option<String>,
    /// In Unix seconds.
    renew_at: Option<i64>,
}

pub struct Refusal {
    pub text: Text,
    /// The issuer said no. After any other failure the same request may yet work.
    pub for_good: bool,
}

impl Tokens {
    pub fn request(http: &dyn Http, client: &Client, fields: &[(&str, &str)]) -> Result<Self, Refusal> {
        let response = client.post(http, &client.token_endpoint, fields);
        let response = response.map_err(|text| Refusal { text, for_good: false })?;
        let body: Value = serde_json::from_slice(response.body()).unwrap_or_default();
        let text = |name: &str| body[name].as_str().filter(|text| !text.is_empty()).map(str::to_owned);
        let fits_a_header = |token: &String| token.bytes().all(|byte| byte.is_ascii_graphic());
        let Some(access) = text("access_token").filter(fits_a_header) else {
            let sent = fields.iter().filter(|(name, _)| SECRET_FIELDS.contains(name)).map(|(_, value)| *value);
            let reason = Refusal::reason(&response, &sent.chain(client.secret()).collect::<Vec<_>>());
            return Err(Refusal {
                for_good: matches!(response.status().as_u16(), 200 | 400 | 401 | 403) && text("error").is_some(),
                text: WORDS.text("token-refused").with("issuer", &client.issuer).with("reason", reason),
            });
        };
        let life = body["expires_in"].as_i64().or_else(|| text("expires_in")?.parse().ok()).filter(|&life| life > 0);
        let renew_at = life.map(|life| now().saturating_add(life - MARGIN_SECONDS.min(life / 2)));
        Ok(Self { access, refresh: text("refresh_token"), renew_at })
    }

    pub fn are_due(&self) -> bool {
        self.renew_at.is_some_and(|moment| moment <= now())
    }
}

impl Refusal {
    /// The status and the issuer's own words, less any secret of the request that they repeat.
    pub fn reason(response: &Response<Vec<u8>>, secrets: &[&str]) -> String {
        let body: Value = serde_json::from_slice(response.body()).unwrap_or_default();
        let words = ["error", "error_description"].iter().filter_map(|name| body[name].as_str());
        let reason = words.fold(format!("HTTP {}", response.status().as_u16()), |all, more| format!("{all}: {more}"));
        let reason = secrets.iter().filter(|secret| !secret.is_empty()).fold(reason, |all, one| all.replace(one, "…"));
        reason.chars().take(MOST_REASON_CHARS).collect()
    }
}

impl From<Refusal> for Text {
    fn from(refusal: Refusal) -> Self {
        refusal.text
    }
}

fn now() -> i64 {
    Timestamp::now().as_second()
}
