//! OTLP/JSON: ids in hexadecimal, enums as numbers, and 64-bit numbers as strings.

use std::borrow::Borrow;
use std::io::{self, Write};

use serde_json::{Value as Json, json};

use super::{Remark, SCOPE, STATUS_ERROR, VERSION};
use crate::ids::Context;
use crate::span::{Attributes, Span, Value, nanoseconds};

/// Writes span by span, so that a large export is never held whole.
pub(crate) fn write(
    out: &mut dyn Write,
    resource: &Attributes,
    spans: impl Iterator<Item: Borrow<Span>>,
) -> io::Result<()> {
    let (resource, scope) = (json!({"attributes": attributes(resource)}), json!({"name": SCOPE, "version": VERSION}));
    write!(out, r#"{{"resourceSpans":[{{"resource":{resource},"scopeSpans":[{{"scope":{scope},"spans":["#)?;
    for (index, next) in spans.enumerate() {
        out.write_all(if index == 0 { b"" } else { b"," })?;
        serde_json::to_writer(&mut *out, &span(next.borrow()))?;
    }
    writeln!(out, "]}}]}}]}}")
}

/// Reads a partial success, or the `Status` of a failure.
pub(crate) fn remark(body: &Json) -> Remark {
    let partial = &body["partialSuccess"];
    let rejected = &partial["rejectedSpans"];
    Remark {
        rejected: rejected.as_u64().or_else(|| rejected.as_str()?.parse().ok()).unwrap_or(0),
        message: [&partial["errorMessage"], &body["message"]].into_iter().find_map(Json::as_str).unwrap_or("").into(),
    }
}

fn span(span: &Span) -> Json {
    let time = |moment| Json::from(nanoseconds(moment).to_string());
    let mut json = context(span.context);
    if let Some(parent) = span.parent {
        json["parentSpanId"] = format!("{parent:016x}").into();
    }
    json["name"] = span.name.as_str().into();
    json["kind"] = (span.kind as u8).into();
    json["startTimeUnixNano"] = time(span.start);
    json["endTimeUnixNano"] = time(span.end);
    json["attributes"] = attributes(&span.attributes);
    if !span.events.is_empty() {
        let events = span.events.iter().map(|event| {
            json!({"timeUnixNano": time(event.at), "name": event.name, "attributes": attributes(&event.attributes)})
        });
        json["events"] = events.collect();
    }
    if let Some(link) = span.link {
        json["links"] = json!([context(link)]);
    }
    if let Some(message) = &span.error {
        json["status"] = json!({"code": STATUS_ERROR, "message": message});
    }
    json
}

fn context(Context { trace, span }: Context) -> Json {
    json!({"traceId": format!("{trace:032x}"), "spanId": format!("{span:016x}")})
}

fn attributes(attributes: &Attributes) -> Json {
    attributes.0.iter().map(|(key, it)| Json::from_iter([("key", key.as_str().into()), ("value", value(it))])).collect()
}

fn value(any: &Value) -> Json {
    match any {
        Value::Text(text) => json!({"stringValue": text}),
        Value::Number(number) => json!({"intValue": number.to_string()}),
        Value::Flag(flag) => json!({"boolValue": flag}),
        Value::List(values) => json!({"arrayValue": {"values": values.iter().map(value).collect::<Json>()}}),
    }
}
