//! Signs the assertion with which a client proves that it holds a private key (RFC 7523).

use didcall_i18n::Text;
use jiff::Timestamp;
use ring::rand::SystemRandom;
use ring::signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair, RSA_PKCS1_SHA256, RsaKeyPair};
use rustls_pki_types::PrivatePkcs8KeyDer;
use rustls_pki_types::pem::PemObject;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{WORDS, base64url, unguessable};

const LIFETIME_SECONDS: i64 = 300;

/// A P-256 or RSA key, as PKCS #8 in PEM.
#[derive(Clone, Serialize, Deserialize)]
pub struct SigningKey(pub String);

impl SigningKey {
    pub(crate) fn assertion(&self, client: &str, audience: &str) -> Result<String, Text> {
        let now = Timestamp::now().as_second();
        let claims = json!({
            "iss": client, "sub": client, "aud": audience,
            "iat": now, "exp": now + LIFETIME_SECONDS, "jti": unguessable(),
        });
        self.sign(&claims.to_string()).ok_or_else(|| WORDS.text("bad-key"))
    }

    fn sign(&self, claims: &str) -> Option<String> {
        let key = PrivatePkcs8KeyDer::from_pem_slice(self.0.as_bytes()).ok()?;
        let (key, random) = (key.secret_pkcs8_der(), SystemRandom::new());
        let signed_with = |algorithm: &str| {
            format!("{}.{}", base64url(json!({"alg": algorithm, "typ": "JWT"}).to_string()), base64url(claims))
        };
        if let Ok(pair) = EcdsaKeyPair::from_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, key, &random) {
            let text = signed_with("ES256");
            return Some(format!("{text}.{}", base64url(pair.sign(&random, text.as_bytes()).ok()?)));
        }
        let (pair, text) = (RsaKeyPair::from_pkcs8(key).ok()?, signed_with("RS256"));
        let mut signature = vec![0; pair.public().modulus_len()];
        pair.sign(&RSA_PKCS1_SHA256, &random, text.as_bytes(), &mut signature).ok()?;
        Some(format!("{text}.{}", base64url(signature)))
    }
}
