use didcall_wire::model::Stop;
use serde_json::{Value, json};

use crate::transcript::{Transcript, ask, calls, history};

fn lines(last: Value) -> Transcript {
    let call = json!({"function": {"name": "send", "arguments": {"a": "鱼"}}});
    let body = json!({"model": "m", "options": {"num_predict": 9}, "messages": [
        {"role": "user", "content": "Hi", "images": ["AAAA"]},
        {"role": "assistant", "content": "", "tool_calls": [call]},
        {"role": "tool", "tool_name": "send", "content": "Sent"},
    ]});
    let first = json!({"message": {"content": "好", "tool_calls": [call]}, "done": false});
    ask("/api/chat", body)
        .response(200, &[("Content-Type", "application/x-ndjson")])
        .server(format!("{first}\n{last}\n"))
        .complete()
}

pub fn sample() -> Transcript {
    lines(json!({"message": {"content": "的"}, "done": true, "done_reason": "stop", "eval_count": 4}))
}

#[test]
fn a_request_and_its_lines_are_read() {
    let (request, reply) = (&sample().requests()[0], sample().reply());
    assert_eq!(history(request), ["user Hi [media]", "call :send {\"a\":\"鱼\"}", "result :send Sent"]);
    assert_eq!((request.api, request.max_output_tokens), ("Ollama", Some(9)));
    assert_eq!(calls(&reply), [":send {\"a\":\"鱼\"}"]);
    assert_eq!(
        (&*reply.text, reply.stop, reply.output_tokens, reply.quirks),
        ("好的", Stop::Finished, Some(4), vec![])
    );
}

#[test]
fn a_reply_that_fails_says_how() {
    assert!(matches!(lines(json!({"error": "No"})).reply().stop, Stop::Rejected { message, .. } if message == "No"));
    assert_eq!(lines(json!({"done": true, "done_reason": "length"})).reply().stop, Stop::OutOfTokens);
    assert_eq!(lines(json!({"done": false})).reply().stop, Stop::Cut);
}
