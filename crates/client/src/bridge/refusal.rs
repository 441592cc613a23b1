//! The JSON-RPC error that a host gets in place of an HTTP failure.

use didcall_i18n::{Catalog, Lang, catalog};
use didcall_wire::mcp::Id;
use serde_json::{Value, json};

use crate::Error;

static WORDS: Catalog = catalog!("bridge");

const INTERNAL_ERROR: i64 = -32603;

/// A server's own error is kept as it is, since hosts act on its code and data.
pub fn refusal(id: &Id, error: &Error, server: &str, lang: Lang) -> String {
    let error = match error.rpc() {
        Some(own) => {
            let mut error = json!({"code": own.code, "message": own.message.as_str()});
            if let Some(data) = own.data.as_deref().and_then(|data| serde_json::from_str::<Value>(data).ok()) {
                error["data"] = data;
            }
            error
        }
        None => {
            let key = match error {
                Error::Other(_) => "told",
                Error::Unreachable(_) => "unreachable",
                Error::Status { status: 401 | 403, .. } => "not-allowed",
                Error::Status { status: ..500, .. } | Error::SessionLost => "turned-away",
                _ => "may-have-run",
            };
            let words = WORDS.text(key).with("server", server).with("problem", error.text());
            json!({"code": INTERNAL_ERROR, "message": words.render(lang)})
        }
    };
    format!(r#"{{"jsonrpc":"2.0","id":{},"error":{error}}}"#, id.0.as_str())
}

#[test]
fn both_languages_say_the_same() {
    assert_eq!(WORDS.flaws(), [""; 0]);
}
