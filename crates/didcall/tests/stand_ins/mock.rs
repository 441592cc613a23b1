use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::support::{DIDCALL, Home, send_to, text};

fn recorded() -> Home {
    let home = Home::new();
    home.record("good-call", &[send_to("ann"), send_to("bo"), ("read_chat", json!({}))]);
    home
}

#[test]
fn a_call_gets_the_answer_to_equal_arguments_else_to_others_else_an_error() {
    let reordered = ("send_text", json!({"text": "hi", "to": "ann", "account_id": "a1"}));
    let calls = [reordered, send_to("cy"), ("recall_text", json!({})), ("send_txt", json!({}))];
    let replies = recorded().converse(&["mock"], &calls);
    assert!(text(&replies[0]).contains(r#""to":"ann""#));
    assert!(text(&replies[1]).contains(r#""to":"bo""#));
    assert!(text(&replies[2]).contains("no recorded answer") && replies[2]["result"]["isError"] == true);
    assert_eq!(replies[3]["error"]["code"], -32602);
}

#[test]
fn a_fault_for_one_tool_spares_the_others_and_is_on_record() {
    let home = recorded();
    let mock = ["mock", "messenger", "--fault", "error", "--tool", "send_text"];
    let replies = home.converse(&mock, &[("read_chat", json!({})), send_to("cy")]);
    assert_eq!([&replies[0]["result"]["isError"], &replies[1]["result"]["isError"]], [false, true]);
    assert_eq!(home.json(&["why", "--all"])["calls"][4]["outcome"], "failed");
}

#[test]
fn what_a_mock_said_is_never_served_again_whichever_tap_recorded_it() {
    let home = recorded();
    let mock = ["mock", "messenger", "--fault", "error"];
    home.converse(&[&["tap", "--name", "messenger", "--", DIDCALL], &mock[..]].concat(), &[send_to("ann")]);
    assert!(text(&home.converse(&["mock"], &[send_to("ann")])[0]).contains("delivered"));
}

#[test]
fn bad_lines_get_errors_and_the_mock_goes_on() {
    let home = recorded();
    let mut mock = home.command(DIDCALL, &["mock"]).spawn().unwrap();
    let lines = b"\xff{\n\n[]\n7\n\xef\xbb\xbf[{\"id\":1,\"method\":\"ping\"},{\"method\":\"hello\"}]\r\n";
    mock.stdin.take().unwrap().write_all(lines).unwrap();
    let output = mock.wait_with_output().unwrap().stdout;
    let replies: Vec<Value> = output.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
    assert_eq!(Vec::from_iter(replies[..3].iter().map(|reply| &reply["error"]["code"])), [-32700, -32600, -32600]);
    assert_eq!(replies[3..], [json!([{"jsonrpc": "2.0", "id": 1, "result": {}}])]);
}

#[test]
fn what_cannot_be_mocked_is_refused_with_the_choices() {
    assert!(Home::new().refusal(&["mock"]).contains("nothing to mock"));
    let home = recorded();
    assert!(home.refusal(&["mock", "messanger"]).contains("one of: messenger"));
    assert!(home.refusal(&["mock", "--fault", "cut", "--tool", "send"]).contains("send_text"));
    assert!(home.refusal(&["mock", "--fault", "lost-session"]).contains("--transport http"));
}

#[test]
fn other_names_and_their_pages_are_turned_away() {
    let home = recorded();
    let mut mock = home.command(DIDCALL, &["mock", "--port", "0"]).spawn().unwrap();
    let url = BufReader::new(mock.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let address = url.trim_start_matches("http://").trim_end_matches("/mcp");
    let status = |headers: &str| {
        let (mut socket, mut response) = (TcpStream::connect(address).unwrap(), [0; 12]);
        let body = r#"{"id":1,"method":"initialize"}"#;
        let request = format!("POST /mcp HTTP/1.1\r\n{headers}\r\ncontent-length: {}\r\n\r\n{body}", body.len());
        socket.write_all(request.as_bytes()).and_then(|()| socket.read_exact(&mut response)).unwrap();
        String::from_utf8_lossy(&response[9..]).into_owned()
    };
    let statuses = ["host: localhost", "host: other.test", "host: localhost\r\norigin: https://other.test"].map(status);
    mock.kill().and_then(|()| mock.wait()).unwrap();
    assert!(address.starts_with("127.0.0.1:"));
    assert_eq!(statuses, ["200", "403", "403"]);
}
