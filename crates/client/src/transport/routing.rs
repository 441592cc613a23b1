//! The headers that repeat parts of a request in the stateless revision, so that gateways can route it.

use base64::prelude::{BASE64_STANDARD, Engine};
use didcall_wire::mcp::Tool;
use hyper::header::{HeaderName, HeaderValue};
use serde_json::Value;

const ANNOTATION: &str = "x-mcp-header";
/// Keywords whose values are instances and not schemas.
const DATA_KEYWORDS: [&str; 4] = ["const", "default", "enum", "examples"];

/// An argument that is repeated in an `Mcp-Param-` header.
#[derive(Clone)]
pub struct Mirror {
    header: HeaderName,
    path: Vec<String>,
}

/// `None` if the tool has an invalid `x-mcp-header`, and so must not be offered over HTTP.
pub fn mirrors(tool: &Tool) -> Option<Vec<Mirror>> {
    let mut found = Vec::new();
    let schema = tool.input_schema.as_deref().filter(|schema| schema.contains(ANNOTATION));
    if let Some(schema) = schema.and_then(|schema| didcall_wire::json::parse(schema).ok()) {
        gather(&schema, Some(&[]), &mut found)?;
    }
    Some(found)
}

/// There is a `path` where `properties` alone leads to `schema`.
fn gather(schema: &Value, path: Option<&[String]>, found: &mut Vec<Mirror>) -> Option<()> {
    if let Some(list) = schema.as_array() {
        return list.iter().try_for_each(|schema| gather(schema, None, found));
    }
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        match keyword.as_str() {
            ANNOTATION => {
                let name = value.as_str().filter(|name| !name.is_empty())?;
                let header = HeaderName::try_from(format!("mcp-param-{name}")).ok()?;
                let unique = found.iter().all(|other| other.header != header);
                let path = path.filter(|path| !path.is_empty() && unique && is_plain(&schema["type"]))?;
                found.push(Mirror { header, path: path.to_vec() });
            }
            "properties" => {
                for (name, property) in value.as_object().into_iter().flatten() {
                    let path = path.map(|path| [path, std::slice::from_ref(name)].concat());
                    gather(property, path.as_deref(), found)?;
                }
            }
            keyword if DATA_KEYWORDS.contains(&keyword) => {}
            _ => gather(value, None, found)?,
        }
    }
    Some(())
}

fn is_plain(kind: &Value) -> bool {
    match kind.as_array() {
        Some(kinds) => kinds.iter().any(is_plain) && kinds.iter().all(|kind| kind == "null" || is_plain(kind)),
        None => matches!(kind.as_str(), Some("string" | "integer" | "boolean")),
    }
}

impl Mirror {
    pub fn of(&self, arguments: &Value) -> Option<(HeaderName, HeaderValue)> {
        let text = match self.path.iter().try_fold(arguments, |value, key| value.get(key))? {
            Value::String(text) => text.clone(),
            plain @ (Value::Number(_) | Value::Bool(_)) => plain.to_string(),
            _ => return None,
        };
        Some((self.header.clone(), encode(&text)))
    }
}

pub fn encode(text: &str) -> HeaderValue {
    let looks_encoded = text.starts_with("=?base64?") && text.ends_with("?=");
    let plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~')) && text.trim() == text && !looks_encoded;
    let value = if plain { text.to_owned() } else { format!("=?base64?{}?=", BASE64_STANDARD.encode(text)) };
    HeaderValue::try_from(value).expect("it is printable ASCII")
}
