use didcall_wire::model::Stop;
use serde_json::{Value, json};

use crate::transcript::{JSON, Transcript, ask, calls, history, tools};

const PATH: &str = "/v1beta/models/gemini-2.5-flash:streamGenerateContent";

fn asked() -> Transcript {
    ask(PATH, json!({"contents": [{"parts": [{"text": "Hi"}]}]}))
}

fn part(part: Value) -> Value {
    json!({"candidates": [{"content": {"role": "model", "parts": [part]}}]})
}

fn events() -> [Value; 4] {
    [
        part(json!({"text": "想", "thought": true})),
        part(json!({"text": "好 }"})),
        part(json!({"functionCall": {"name": "send", "args": {"a": 1}}, "thoughtSignature": "s"})),
        json!({"candidates": [{"finishReason": "STOP"}], "usageMetadata": {"candidatesTokenCount": 3, "thoughtsTokenCount": 4}}),
    ]
}

pub fn sample() -> Transcript {
    asked()
        .response(200, &[JSON])
        .server(format!("[{}\r\n]", events().map(|event| event.to_string()).join(",\r\n")))
        .complete()
}

#[test]
fn events_an_array_and_code_assist_read_the_same() {
    let reply = sample().reply();
    assert_eq!(asked().stream(events()).complete().reply(), reply);
    assert_eq!(asked().stream(events().map(|event| json!({"response": event}))).complete().reply(), reply);
}

#[test]
fn a_stream_is_put_together() {
    let reply = asked().stream(events()).complete().reply();
    assert_eq!(calls(&reply), [":send {\"a\":1}"]);
    assert_eq!((&*reply.text, &*reply.reasoning, reply.reasoning_state), ("好 }", "想", true));
    assert_eq!((reply.stop, reply.output_tokens), (Stop::Finished, Some(7)));
}

#[test]
fn arguments_that_come_by_path_are_put_together() {
    let piece = |value| part(json!({"functionCall": {"partialArgs": [value], "willContinue": true}}));
    let events = [
        part(json!({"functionCall": {"name": "send", "willContinue": true}})),
        piece(json!({"jsonPath": "$.to[0].name", "stringValue": "A"})),
        piece(json!({"jsonPath": "$.to[0].name", "stringValue": "b"})),
        piece(json!({"jsonPath": "$['a.b']", "numberValue": 2})),
        part(json!({"functionCall": {}})),
    ];
    assert_eq!(calls(&asked().stream(events).cut().reply()), [":send {\"to\":[{\"name\":\"Ab\"}],\"a.b\":2}"]);
}

#[test]
fn a_reply_that_fails_says_how() {
    let stop = |event| asked().stream([event]).complete().reply().stop;
    let malformed = json!({"candidates": [{"finishReason": "MALFORMED_FUNCTION_CALL", "finishMessage": "send("}]});
    assert_eq!(stop(malformed), Stop::MalformedCall { detail: "send(".into() });
    assert_eq!(stop(json!({"promptFeedback": {"blockReason": "OTHER"}})), Stop::Filtered);
    assert_eq!(stop(part(json!({"text": "x"}))), Stop::Cut);
}

#[test]
fn a_request_is_read_in_either_case_and_in_its_envelope() {
    let answer = |response| json!({"functionResponse": {"name": "a", "response": response}});
    let body = json!({
        "system_instruction": {"parts": [{"text": "One."}]},
        "tools": [{"function_declarations": [{"name": "a", "parametersJsonSchema": {}}]}, {"googleSearch": {}}],
        "toolConfig": {"functionCallingConfig": {"mode": "NONE"}},
        "contents": [
            {"role": "model", "parts": [{"functionCall": {"name": "a", "args": {}}, "thoughtSignature": "s"}]},
            {"role": "user", "parts": [answer(json!({"error": "No"})), answer(json!({"n": 1})), {"inlineData": {}}]},
        ],
    });
    let request = &ask(PATH, body.clone()).requests()[0];
    assert_eq!(
        (&*request.model, &*request.system, tools(request)),
        ("gemini-2.5-flash", "One.", vec!["a", "googleSearch"])
    );
    assert_eq!(
        history(request),
        ["call :a {} [reasoned]", "result :a No [error]", "result :a {\"n\":1}", "user  [media]"]
    );
    assert!(request.forbids_calls);
    let wrapped = ask("/v1internal:streamGenerateContent", json!({"model": "gemini-2.5-flash", "request": body}));
    assert_eq!(&wrapped.requests()[0], request);
}
