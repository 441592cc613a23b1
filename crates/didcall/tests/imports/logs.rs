//! Hosts' logs, home-made logs, and didcall's own files.

use serde_json::{Value, json};

use crate::support::{Home, call, handshake};

const TWO_CALLS: [&str; 3] = ["save ok", "erase failed", "tool-error"];

/// A line for each message of a good call and a failed one. `line` is told whether the host sent it.
fn log(line: impl Fn(bool, &Value) -> String) -> String {
    let messages = [&handshake()[..], &call(2, "save"), &call(3, "erase")].concat();
    messages.iter().map(|message| line(message.get("method").is_some(), message) + "\n").collect()
}

fn claude(words: &str) -> String {
    format!("2025-03-04T05:06:07.089Z [notes] [info] {words} {{ metadata: undefined }}")
}

fn claude_log() -> String {
    log(|host, message| claude(&format!("Message from {}: {message}", if host { "client" } else { "server" })))
}

fn lines(line: fn(&str) -> String, all: &[&str]) -> String {
    all.iter().map(|words| words.strip_prefix('|').map_or_else(|| line(words), Into::into) + "\n").collect()
}

fn vs_code(words: &str) -> String {
    format!("2025-03-04 05:06:07.089 [info] {words}")
}

#[test]
fn claude_desktops_two_files_count_once() {
    let home = Home::new();
    let start = "2025-03-04T05:06:07.001Z [notes] [info] Using MCP server command: npx with args and path: {\n  args: [ 'dummy-key' ]\n} %o\n";
    let own = format!("{}\n{start}listening on stdio\n{}", claude("Initializing server..."), claude_log());
    home.write("mcp.log", own.replace("[notes] [info]", "[info] [notes]").replace("listening on stdio\n", ""));
    home.write("mcp-server-notes.log", own);
    home.run("import mcp-server-notes.log mcp.log");
    assert_eq!(home.verdict("why --all"), TWO_CALLS);
    assert_eq!(home.json("why")["calls"][0]["server"], "notes");
    assert!(home.kept().contains("listening on stdio") && !home.kept().contains("dummy-key"));
}

#[test]
fn a_tool_list_that_lost_its_middle_is_not_believed() {
    let log = claude_log();
    let (from, to) = (log.find("Saves a note").unwrap(), log.rfind("notebook.").unwrap());
    let shortened = format!("{}...[180 chars truncated]...{}", &log[..from], &log[to..]);
    let home = Home::new();
    home.write("mcp.log", shortened);
    assert_eq!(home.verdict("why mcp.log"), TWO_CALLS);
    assert_eq!(home.json("why")["calls"][1]["checkpoints"]["resolved"], "unobserved");
}

#[test]
fn a_server_that_died_is_told_from_one_that_was_closed() {
    let hello = r#"Message from client: method="initialize" id=0 params"#;
    let log = |rest: &[&str]| lines(claude, &[&["Initializing server...", hello], rest].concat());
    let crash = ["|ModuleNotFoundError: No module named 'httpx'", "Server transport closed", "Client transport closed"];
    assert_eq!(Home::judge("a.log", log(&crash)), ["server-dies-at-startup"]);
    assert_eq!(Home::judge("a.log", log(&["spawn uvx ENOENT"])), ["server-command-not-found"]);
    assert_eq!(Home::judge("a.log", log(&["Client transport closed", "Server transport closed"])), [""; 0]);

    let home = Home::new();
    home.write("a.log", log(&["Message from server: id=0 result", "Server transport closed"]));
    let said = home.run("why a.log");
    assert!(said.status == 0 && said.err.contains("logs no tool names"), "{}{}", said.err, said.out);
}

#[test]
fn the_end_of_the_process_before_is_not_held_against_the_next() {
    let restart = lines(claude, &["Initializing server...", "Server transport closed"]);
    assert_eq!(Home::judge("mcp.log", restart + &claude_log()), TWO_CALLS);
}

#[test]
fn vs_codes_log_gives_calls_at_debug_level_and_crashes_at_any() {
    let start = lines(vs_code, &["Starting server notes", "Connection state: Running"]);
    let arrow = |host| if host { "[editor -> server]" } else { "[server -> editor]" };
    let debug = log(|host, message| vs_code(&format!("{} {message}", arrow(host))));
    assert_eq!(Home::judge("a.log", start.clone() + &debug), TWO_CALLS);

    let exit = "Connection state: Error Process exited with code 1";
    let crash = lines(vs_code, &["[server stderr] KeyError: 'NOTES_DIR'", exit]);
    assert_eq!(Home::judge("a.log", start.clone() + &crash), ["server-dies-at-startup"]);
    assert_eq!(Home::judge("a.log", start + &lines(vs_code, &["Discovered 2 tools", exit])), [""; 0]);
}

#[test]
fn home_made_logs_of_any_shape_give_the_same() {
    let shapes: [fn(bool, &Value) -> String; 7] = [
        |_, message| message.to_string(),
        |host, message| format!("{} {message}\nINFO: POST /mcp {{ok}}", if host { "<<<" } else { ">>>" }),
        |_, message| format!("[2025-03-04 05:06:07,089] [DEBUG] body={message} (3 ms)"),
        |_, message| format!("recv: {message:#}"),
        |_, message| json!({"ts": 1_741_064_767_089_u64, "data": {"message": message}}).to_string(),
        |_, message| json!({"time": "2025-03-04T05:06:07Z", "msg": format!("got {message}")}).to_string(),
        |_, message| format!("{message}\n{message}"),
    ];
    for shape in shapes {
        assert_eq!(Home::judge("a.log", log(shape)), TWO_CALLS, "{}", log(shape));
    }
    assert_eq!(Home::judge("a.log", log(shapes[2]).replace('\n', "\r")), TWO_CALLS);
    let windows = format!("\u{feff}{}", log(shapes[3]).replace('\n', "\r\n"));
    assert_eq!(Home::judge("a.log", &windows), TWO_CALLS);
    assert_eq!(Home::judge("a.log", windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), TWO_CALLS);
}

#[test]
fn a_log_keeps_its_own_times() {
    let home = Home::new();
    home.write("a.log", log(|_, message| format!("2025-03-04T13:06:07.5+08:00 {message}")));
    assert!(home.run("why a.log").out.contains("2025-03-04 05:06:07"));
}

#[test]
fn a_log_that_grew_doubles_nothing_and_another_run_under_its_name_is_kept_apart() {
    for whole in [claude_log(), log(|_, message| message.to_string())] {
        let home = Home::new();
        home.write("a.log", whole.split_inclusive('\n').take(7).collect::<String>());
        assert_eq!(home.verdict("why a.log"), ["save ok"]);
        home.write("a.log", whole);
        home.run("import a.log a.log");
        assert_eq!(home.verdict("why --all"), TWO_CALLS);
    }
    let home = Home::new();
    for (tool, verdict) in [("erase", &TWO_CALLS[1..]), ("save", &TWO_CALLS[..1])] {
        home.write(
            "a.log",
            [&handshake()[..], &call(2, tool)].concat().iter().map(|it| format!("{it}\n")).collect::<String>(),
        );
        assert_eq!(home.verdict("why a.log"), verdict);
    }
    assert_eq!(home.store().captures().unwrap().len(), 2);
}

#[test]
fn a_capture_from_elsewhere_keeps_its_call_ids_and_one_from_here_is_left_alone() {
    let (there, here) = (Home::new(), Home::new());
    there.tap("notes", "erase").close();
    let bytes = std::fs::read(&there.store().captures().unwrap()[0].path).unwrap();
    let calls = there.json("why")["calls"].clone();
    for home in [&here, &there] {
        home.write("bug.didcall", &bytes);
        home.run("import bug.didcall");
        assert_eq!(home.json("why bug.didcall")["calls"], calls);
        assert_eq!(home.store().captures().unwrap().len(), 1);
    }
    assert_eq!(there.store().imports().unwrap(), []);
}

#[test]
fn an_unknown_file_lists_the_known_kinds_and_the_others_are_imported() {
    let home = Home::new();
    home.write("a.log", claude_log());
    home.write("lsp.log", r#"{"jsonrpc":"2.0","id":1,"method":"textDocument/hover"}"#);
    home.write("new.didcall", "didcall capture 99\n");
    let said = home.run("import lsp.log missing.har new.didcall . a.log");
    assert_eq!(said.status, 2);
    for words in ["Safari", "VS Code", "Cannot read missing.har", "format 99", "is a folder"] {
        assert!(said.err.contains(words), "{}", said.err);
    }
    assert_eq!(home.verdict("why"), TWO_CALLS);
}
