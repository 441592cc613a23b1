use didcall_models::{Choice, Limits, Step, Tool};
use serde_json::{Value, json};

use crate::provider::Stage;
use crate::streams::reply;

/// The schema as this provider is offered it.
async fn offered(provider: &str, schema: &Value) -> Value {
    let api = if ["anthropic", "gemini", "ollama"].contains(&provider) { provider } else { "chat" };
    let choice = Choice { provider: Some(provider.into()), model: Some("small".into()), ..Choice::default() };
    let mut stage = Stage::of(choice, vec![reply(api)]).await;
    stage.tools = vec![Tool { name: "read".into(), description: String::new(), schema: schema.clone() }];
    stage.ask(&[Step::User("Hi".into())]).await;
    serde_json::from_str(stage.decoded().tools[0].schema.as_ref().unwrap()).unwrap()
}

fn tree() -> Value {
    json!({
        "type": "object",
        "properties": { "top": { "$ref": "#/$defs/Node", "description": "The top." } },
        "$defs": { "Node": { "type": "object", "properties": { "left": { "$ref": "#/$defs/Node" } } } },
    })
}

#[tokio::test]
async fn a_schema_that_the_provider_takes_is_left_alone() {
    for provider in ["openai", "anthropic", "gemini"] {
        assert_eq!(offered(provider, &tree()).await, tree());
    }
}

#[tokio::test]
async fn a_schema_that_is_missing_becomes_an_empty_object() {
    assert_eq!(offered("openai", &Value::Null).await, json!({ "type": "object", "properties": {} }));
}

#[tokio::test]
async fn branches_at_the_root_give_it_their_parameters() {
    let branch = |kind: &str| json!({ "properties": { "kind": { "const": kind }, kind: { "type": "string" } } });
    let schema = json!({
        "allOf": [{ "$ref": "#/$defs/Base" }, { "oneOf": [branch("url"), branch("path")] }],
        "$defs": { "Base": { "properties": { "mode": { "type": "string" } }, "required": ["mode"] } },
    });
    for provider in ["openai", "anthropic"] {
        let mut root = offered(provider, &schema).await;
        assert!(root.as_object_mut().unwrap().remove("description").unwrap().to_string().contains("oneOf"));
        let (kind, text) = (json!({ "anyOf": [{ "const": "url" }, { "const": "path" }] }), json!({ "type": "string" }));
        let properties = json!({ "mode": text, "kind": kind, "url": text, "path": text });
        assert_eq!(root, json!({ "type": "object", "properties": properties, "required": ["mode"] }));
    }
}

#[tokio::test]
async fn openai_gets_items_for_every_array() {
    let schema = json!({ "properties": { "type": { "anyOf": [{ "type": ["array", "null"] }] } } });
    assert_eq!(offered("openai", &schema).await["properties"]["type"]["anyOf"][0]["items"], json!({}));
}

#[tokio::test]
async fn anthropic_gets_an_odd_parameter_under_its_real_name() {
    let root = offered("anthropic", &json!({ "properties": { "$filter": { "type": "string" }, "top": {} } })).await;
    assert_eq!(root["properties"], json!({ "top": {} }));
    assert_eq!(root["patternProperties"], json!({ r"^\$filter$": { "type": "string" } }));
    assert!(root["description"].as_str().unwrap().contains(r#""$filter""#));
}

#[tokio::test]
async fn kimi_and_ollama_get_references_written_out() {
    let top = json!({ "description": "The top.", "type": "object", "properties": { "left": { "type": "object" } } });
    for provider in ["kimi", "ollama"] {
        assert_eq!(offered(provider, &tree()).await, json!({ "type": "object", "properties": { "top": top } }));
    }
}

#[tokio::test]
async fn references_that_multiply_stay_small() {
    let level = |at: usize| {
        let next = |name| (format!("p{name}"), json!({ "$ref": format!("#/$defs/{}", at + 1) }));
        (at.to_string(), json!({ "properties": Value::from_iter((0..10).map(next)) }))
    };
    let schema = json!({ "$ref": "#/$defs/0", "$defs": Value::from_iter((0..40).map(level)) });
    assert!(offered("kimi", &schema).await.to_string().len() < 20_000);
}

#[tokio::test]
async fn what_ollama_would_drop_is_said_in_words() {
    let schema = json!({ "properties": { "format": { "minimum": 1, "oneOf": [{ "const": 2 }] } } });
    let expected = json!({ "format": { "anyOf": [{ "enum": [2] }], "description": "(minimum: 1)" } });
    assert_eq!(offered("ollama", &schema).await["properties"], expected);
}

#[tokio::test]
async fn the_limits_on_names_are_the_providers() {
    let openai = Limits { name_length: 64, name_letters: "_-", letter_first: false, most_tools: 128 };
    assert_eq!(Stage::new("chat", Vec::new()).await.model.limits(), openai);
    let gemini = Limits { name_length: 128, name_letters: "_.:-", letter_first: true, most_tools: 512 };
    assert_eq!(Stage::new("gemini", Vec::new()).await.model.limits(), gemini);
}
