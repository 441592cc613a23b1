use didcall_wire::mcp::{Body, CallResult, OutputFlaw, Params, TaskState, TaskStatus, ToolList, ToolOutput, Welcome};
use didcall_wire::{Kind, Str, json};
use serde_json::{Value, json};

use crate::transcript::tap;

fn text(value: Value) -> Str {
    value.to_string().into()
}

fn params(method: &str, params: Value) -> Params {
    let line = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
    let Some(Kind::Mcp { message, .. }) = tap().host(format!("{line}\n")).kinds().next() else { panic!("no message") };
    let Body::Request { params, .. } = message.body else { panic!("no request") };
    params
}

fn output(result: Value) -> ToolOutput {
    let CallResult::Complete(output) = CallResult::parse(&text(result)) else { panic!("not complete") };
    output
}

#[test]
fn an_id_has_one_spelling_and_keeps_its_type() {
    let ids = [("7.0", "7"), ("1e2", "100"), (r#""\u0037""#, r#""7""#), ("9007199254740993", "9007199254740993")];
    for (sent, read) in ids {
        let line = format!("{{\"jsonrpc\":\"2.0\",\"id\":{sent},\"result\":null}}\n");
        assert_eq!(tap().server(line).told(), [format!("Server result {read}")]);
    }
}

#[test]
fn fields_that_are_null_or_of_the_wrong_type_do_not_spoil_a_message() {
    let batch = json!([
        {"jsonrpc": "2.0", "id": 1, "result": {}, "error": null, "method": null},
        {"jsonrpc": "2.0", "error": "no"},
        {"jsonrpc": "2.0", "id": 2, "error": {"code": "-32601", "message": 5}},
        {"jsonrpc": "2.0", "id": null, "method": "notifications/progress", "params": []},
        4,
    ]);
    let told = ["result 1", "error null 0", "error 2 -32601", "notifications/progress", "NotJsonRpc: 4"];
    assert_eq!(tap().server(format!("{batch}\n")).told(), told.map(|each| format!("Server {each}")));
}

#[test]
fn a_lone_surrogate_is_not_malformed() {
    let result = Str::from(r#"{"\ud83d":1,"content":[{"type":"text","text":"\ud83d\ude00 \ud83d \\ud83d \ude00"}]}"#);
    let CallResult::Complete(output) = CallResult::parse(&result) else { panic!() };
    assert_eq!(output.blocks[0].text.as_deref(), Some("😀 \u{fffd} \\ud83d \u{fffd}"));
    assert_eq!(json::parse(&result).unwrap()["\u{fffd}"], 1);
}

#[test]
fn a_call_keeps_its_arguments_as_sent_and_the_ids_in_its_meta() {
    let meta = json!({"progressToken": 3, "callId": "c1", "claudecode/toolUseId": "t1", "sessionId": "s",
        "io.modelcontextprotocol/protocolVersion": "2026-07-28"});
    let sent = json!({"name": "send", "arguments": "{}", "_meta": meta, "requestState": "r"});
    let Params::Call(call) = params("tools/call", sent) else { panic!() };
    assert_eq!((&*call.name, call.arguments.as_deref()), ("send", Some("\"{}\"")));
    let extras = call.extras.unwrap();
    assert_eq!(extras.model_ids, ["c1", "t1"]);
    assert_eq!(extras.progress_token.unwrap().0, "3");
    assert_eq!(extras.client.unwrap().revision.unwrap(), "2026-07-28");
    assert!(extras.continues);
}

#[test]
fn both_kinds_of_greeting_are_read() {
    let info = json!({"name": "app", "version": "1"});
    let modern =
        json!({"_meta": {"io.modelcontextprotocol/protocolVersion": "v", "io.modelcontextprotocol/clientInfo": info}});
    let hello = params("initialize", json!({"protocolVersion": "v", "clientInfo": info}));
    assert!(matches!(&hello, Params::Hello(client) if client.info.as_ref().unwrap().name == "app"));
    assert_eq!(params("server/discover", modern), hello);

    let legacy =
        Welcome::parse(&text(json!({"protocolVersion": "v", "serverInfo": info, "capabilities": {"tools": {}}})));
    let modern = json!({"supportedVersions": ["v"], "_meta": {"io.modelcontextprotocol/serverInfo": info}, "capabilities": {"tools": {}}});
    assert!(legacy.has_tools && legacy.revisions == ["v"] && legacy.info.is_some());
    assert_eq!(Welcome::parse(&text(modern)), legacy);
}

#[test]
fn other_methods_give_their_subject() {
    assert_eq!(params("resources/read", json!({"uri": "a://b"})), Params::Subject("a://b".into()));
    assert_eq!(params("tasks/get", json!({"taskId": "t"})), Params::Subject("t".into()));
    assert_eq!(params("tools/list", json!({"cursor": ""})), Params::List { cursor: Some("".into()) });
    let log = params("notifications/message", json!({"level": "error", "data": {"a": 1}}));
    assert_eq!(log, Params::Log { level: "error".into(), text: "{\"a\":1}".into() });
}

#[test]
fn a_broken_entry_does_not_spoil_a_tool_list() {
    let tools = json!([7, {"name": "a", "description": 1, "inputSchema": {}, "annotations": {"readOnlyHint": true}}]);
    let list = ToolList::parse(&text(json!({"tools": tools, "nextCursor": ""})));
    let tools = list.tools.unwrap();
    assert_eq!((&*tools[0].name, &*tools[1].name, tools[1].read_only), ("", "a", true));
    assert_eq!(list.next_cursor.as_deref(), Some(""));
    assert_eq!(ToolList::parse(&text(json!({"tools": {}}))).tools, None);
}

#[test]
fn a_result_gives_its_blocks_and_its_first_flaw() {
    let read = output(json!({"isError": true, "structuredContent": null, "content": [
        {"type": "resource", "resource": {"text": "r"}, "annotations": {"audience": ["user"]}},
        {"type": "resource_link", "uri": "u"},
        {"type": "text", "text": {}},
        {"type": "json"},
    ]}));
    let blocks: Vec<_> = read.blocks.iter().map(|block| (block.text.as_deref(), block.for_model)).collect();
    assert_eq!(blocks, [(Some("r"), false), (Some("u"), true), (None, true), (None, true)]);
    assert_eq!((read.is_error, read.structured, read.flaw), (true, None, Some(OutputFlaw::TextNotAString(2))));
    assert_eq!(output(json!("ok")).flaw, Some(OutputFlaw::NotAnObject));
    assert_eq!(output(json!({"task": {"title": "x"}})).flaw, Some(OutputFlaw::ContentMissing));
    assert_eq!(output(json!({"content": "ok"})).flaw, Some(OutputFlaw::ContentNotAnArray));
}

#[test]
fn results_that_are_not_final_are_told_apart() {
    let asking = json!({"resultType": "input_required", "inputRequests": {"q": {"method": "roots/list"}}});
    let asks = vec!["roots/list".into()];
    assert_eq!(CallResult::parse(&text(asking)), CallResult::InputRequired { asks, request_state: None });
    for handle in [json!({"task": {"taskId": "t", "status": "working"}}), json!({"resultType": "task", "taskId": "t"})]
    {
        assert!(matches!(CallResult::parse(&text(handle)), CallResult::Task(task) if task.id == "t"));
    }
    let done = json!({"taskId": "t", "status": "completed", "result": {"content": [], "isError": true}});
    let done = TaskState::parse(&text(done)).unwrap();
    assert!(done.status == TaskStatus::Completed && done.outcome.unwrap().unwrap().is_error);
}
