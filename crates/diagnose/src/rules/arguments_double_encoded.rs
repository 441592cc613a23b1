//! The arguments, or one of them, were sent as JSON text in place of the value that it holds.

use serde_json::Value;

use super::prelude::*;
use crate::join::arguments;

pub static RULE: Rule = rule!("arguments-double-encoded", Sent, Host, [Call(check)]);

fn check<'l>(scene: &Scene<'l>, call: &Call<'l>) -> Option<Finding> {
    let attempt = call.attempt().filter(|attempt| attempt.success().is_none() && attempt.fate.at().is_some())?;
    let holds = |value: &Value| {
        value
            .as_str()
            .and_then(|text| didcall_wire::json::parse(text).ok())
            .filter(|it| it.is_object() || it.is_array())
    };
    let sent = arguments::parse(attempt.arguments())?;
    if holds(&sent).is_some() {
        return Some(RULE.finding().citing(attempt.request.evidence().marking(attempt.arguments())));
    }
    let schema = arguments::parse(scene.listed(attempt)?.input_schema.as_deref()?)?;
    let wants_no_string = |key: &str| schema["properties"].get(key).is_some_and(|property| !takes_a_string(property));
    let (field, _) = sent.as_object()?.iter().find(|(key, value)| holds(value).is_some() && wants_no_string(key))?;
    call.error().filter(|error| attempt.arguments_refused() || error.contains(field.as_str()))?;

    let written = call.own_emission().and_then(|emitted| arguments::parse(&emitted.arguments));
    let finding = match written {
        Some(written) if written[field].is_string() => {
            RULE.finding().at(Checkpoint::Emitted).blaming(Layer::Model).advising("fix-model")
        }
        written => RULE.finding().likely_if(written.is_none()),
    };
    Some(
        finding
            .saying("message-field")
            .with("field", field)
            .citing(attempt.request.evidence().marking(&format!("\"{field}\""))),
    )
}

fn takes_a_string(schema: &Value) -> bool {
    let mut branches = ["anyOf", "oneOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten();
    schema["type"] == "string"
        || schema["type"].as_array().is_some_and(|types| types.contains(&"string".into()))
        || branches.any(takes_a_string)
}

#[cfg(test)]
mod tests {
    use crate::Layer;
    use crate::stage::*;

    #[test]
    fn the_argument_text_is_passed_on_unparsed() {
        let (stage, im, mut chat) = asked(Wire::Stdio);
        chat.emit("im__send_text", MESSAGE);
        im.call("send_text", &json!(MESSAGE).to_string()).error(-32602, "Invalid request parameters");
        stage.fires("arguments-double-encoded", &["send_text", "string"]);
    }

    #[test]
    fn the_model_wire_shows_who_encoded_a_field() {
        let stage = Stage::default();
        let schema = json!({"type": "object", "properties": {"ids": {"type": "array", "items": {}}}});
        let im = stage
            .server("im", Wire::Stdio)
            .with_tool(json!({"name": "mute", "description": "Mute.", "inputSchema": schema}))
            .connect();
        let encoded = r#"{"ids":"[1,2]"}"#;
        stage.chat(&[&im]).emit("im__mute", encoded);
        im.call("mute", encoded).fail("ids: expected array, received string");
        assert_eq!(stage.fires("arguments-double-encoded", &["ids"]).layer, Layer::Model);
    }

    #[test]
    fn json_in_a_string_field_is_just_text() {
        let (stage, im, _) = asked(Wire::Stdio);
        im.call("send_text", r#"{"account_id":"a","contact_id":"c","text":"{\"a\":1}"}"#).fail("The text is too long");
        assert_eq!(stage.alarms(), ["tool-error"]);
    }
}
