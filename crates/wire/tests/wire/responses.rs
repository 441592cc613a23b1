use didcall_wire::model::Stop;
use serde_json::{Value, json};

use crate::transcript::{Transcript, ask, calls, history, tools};

const PATH: &str = "/v1/responses";

fn asked() -> Transcript {
    ask(PATH, json!({"model": "m", "input": "Hi"}))
}

fn function(name: &str) -> Value {
    json!({"type": "function", "name": name, "parameters": {}})
}

fn call(arguments: &str) -> Value {
    json!({"type": "function_call", "id": "fc", "call_id": "a", "namespace": "mcp__notes", "name": "save", "arguments": arguments})
}

/// The events of a reply with one call. Like some servers, it leaves the output out of the last.
pub fn events(id: &str) -> Vec<Value> {
    vec![
        json!({"type": "response.created", "response": {"id": id}}),
        json!({"type": "response.output_item.added", "output_index": 0, "item": {"type": "message", "content": []}}),
        json!({"type": "response.output_text.delta", "output_index": 0, "delta": "好"}),
        json!({"type": "response.output_item.added", "output_index": 1, "item": call("")}),
        json!({"type": "response.function_call_arguments.delta", "output_index": 1, "delta": "{\"a\""}),
        json!({"type": "response.function_call_arguments.delta", "output_index": 1, "delta": ":1}"}),
        json!({"type": "response.output_item.done", "output_index": 1, "item": call("{\"a\":1}")}),
        json!({"type": "response.completed", "response": {"id": id, "status": "completed", "output": [], "error": null}}),
    ]
}

pub fn sample() -> Transcript {
    asked().stream(events("r1")).complete()
}

#[test]
fn a_stream_is_put_together() {
    let reply = sample().reply();
    assert_eq!(calls(&reply), ["a:mcp__notes__save {\"a\":1}"]);
    assert_eq!((&*reply.calls[0].item_id, &*reply.calls[0].fragment_ends), ("fc", &[4, 7][..]));
    assert_eq!((&*reply.id, &*reply.text, reply.stop), ("r1", "好", Stop::Finished));
}

#[test]
fn a_stream_without_indexes_reads_the_same() {
    let bare = events("r1").into_iter().map(|mut event| {
        event.as_object_mut().unwrap().remove("output_index");
        event
    });
    assert_eq!(asked().stream(bare).reply(), sample().reply());
}

#[test]
fn a_stream_that_stops_short_keeps_its_deltas() {
    let begun = || events("r1").into_iter().take(5);
    let cut = asked().stream(begun()).cut().reply();
    assert_eq!((calls(&cut), cut.stop), (vec!["a:mcp__notes__save {\"a\"".into()], Stop::Cut));
    let end = |kind: &str, response: Value| {
        asked().stream(begun().chain([json!({"type": kind, "response": response})])).reply().stop
    };
    assert_eq!(
        end("response.incomplete", json!({"incomplete_details": {"reason": "max_output_tokens"}})),
        Stop::OutOfTokens
    );
    assert!(
        matches!(end("response.failed", json!({"error": {"message": "No."}})), Stop::Rejected { message, .. } if message == "No.")
    );
}

#[test]
fn the_hosts_calls_are_told_from_the_providers() {
    let output = json!([
        {"type": "reasoning", "summary": [{"text": "Hm"}]},
        {"type": "tool_search_call", "execution": "server", "arguments": {}},
        {"type": "tool_search_output", "execution": "server", "tools": [function("found")]},
        {"type": "mcp_call", "name": "remote"},
        {"type": "tool_search_call", "execution": "client", "call_id": "a", "arguments": {"q": 1}},
        {"type": "custom_tool_call", "call_id": "b", "namespace": "functions", "name": "exec", "input": "run()"},
    ]);
    let reply =
        asked().answer(200, json!({"status": "completed", "output": output, "usage": {"input_tokens": 7}})).reply();
    assert_eq!(calls(&reply), ["a:tool_search {\"q\":1}", "b:exec run()"]);
    assert_eq!(reply.provider_calls, ["tool_search", "remote"]);
    assert!(reply.calls[1].free_text && reply.reasoning_state && reply.reasoning == "Hm");
    assert_eq!((&*reply.loaded_tools[0].name, reply.input_tokens), ("found", Some(7)));
}

#[test]
fn a_request_gives_its_history() {
    let input = json!([
        {"role": "developer", "content": "Two."},
        {"type": "message", "role": "user", "content": [{"type": "input_text", "text": "Hi"}]},
        {"type": "reasoning", "encrypted_content": "x"},
        call("{}"),
        {"type": "function_call_output", "call_id": "a", "output": [{"type": "input_text", "text": "ok"}, {"type": "input_image"}]},
        call("{}"),
    ]);
    let request = &ask(PATH, json!({"instructions": "One.", "input": input})).requests()[0];
    assert_eq!(request.system, "One.\n\nTwo.");
    let call = "call a:mcp__notes__save {}";
    assert_eq!(history(request), ["user Hi", "other", &format!("{call} [reasoned]"), "result a: ok [media]", call]);
    assert!(!request.partial && !request.hidden_tools);
}

#[test]
fn the_input_can_add_and_remove_tools() {
    let namespace = json!({"type": "namespace", "name": "n", "tools": [function("x"), function("y")]});
    let offered = |change: Value| {
        let input = json!([{"type": "additional_tools", "tools": [namespace]}, {"type": "configuration_update", "tools": change}]);
        tools(&ask(PATH, json!({"tools": [function("a"), {"type": "web_search"}], "input": input})).requests()[0])
            .join(" ")
    };
    assert_eq!(offered(json!({"add": [{"definition": function("b")}]})), "a web_search n__x n__y b");
    assert_eq!(offered(json!({"remove": [{"type": "namespace", "name": "n"}]})), "a web_search");
    assert_eq!(
        offered(json!({"replace": [{"reference": {"type": "function", "namespace": "n", "name": "y"}}]})),
        "n__y"
    );
}

#[test]
fn stored_state_is_inherited_where_the_tap_saw_it() {
    let input =
        json!([{"role": "developer", "content": "Kept."}, {"type": "additional_tools", "tools": [function("b")]}]);
    let first = ask(PATH, json!({"instructions": "Dropped.", "tools": [function("a")], "input": input}));
    let next = |parent| json!({"previous_response_id": parent, "input": "More"}).to_string();
    let requests = first.stream(events("r1")).post(PATH, next("r1")).post(PATH, next("unseen")).requests();
    assert_eq!((tools(&requests[1]), &*requests[1].system), (vec!["a", "b"], "Kept."));
    assert_eq!((history(&requests[1]), requests[1].continues.as_deref()), (vec!["user More".into()], Some("r1")));
    assert_eq!((requests[1].partial, requests[2].partial), (false, true));
}

#[test]
fn what_only_the_provider_knows_is_flagged() {
    let request = |body| ask(PATH, body).requests().remove(0);
    assert!(request(json!({"input": [{"type": "item_reference", "id": "x"}]})).partial);
    assert!(request(json!({"input": "Hi", "conversation": "c"})).partial);
    assert!(request(json!({"input": "Hi", "tools": [{"type": "mcp", "server_label": "s"}]})).hidden_tools);
    assert!(!request(json!({"input": "Hi", "tools": [{"type": "tool_search", "execution": "client"}]})).hidden_tools);
}
