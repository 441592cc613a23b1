use didcall_hosts::{Config, ConfigFile, Launch, Scope, Transport};

fn parse(name: &str, text: &str) -> Config {
    ConfigFile { path: name.into(), scope: Scope::User, hosts: Vec::new() }.parse(text.into()).unwrap()
}

#[test]
fn every_spelling_of_a_stdio_server_reads_the_same() {
    for (name, text) in [
        ("a.json", r#"{"mcpServers": {"笔记": {"command": "npx", "args": ["-y", 1], "env": {"A": "b"}}}}"#),
        (
            "a.json",
            r#"{"mcpServers": {"笔记": {"transport": {"command": "npx", "args": ["-y", "1"], "env": {"A": "b"}}}}}"#,
        ),
        (
            "a.json",
            r#"{"context_servers": {"笔记": {"command": {"path": "npx", "args": ["-y", "1"], "env": {"A": "b"}}}}}"#,
        ),
        ("a.jsonc", r#"{"mcp": {"servers": {"笔记": {"command": ["npx", "-y", "1"], "environment": {"A": "b"},}}}}"#),
        ("a.toml", "[mcp_servers.'笔记']\ncommand = 'npx'\nargs = ['-y', '1']\nenv.A = 'b'"),
        ("a.yaml", "x: &x {envs: {A: b}}\nextensions:\n  笔记:\n    <<: *x\n    cmd: npx\n    args: [-y, 1]"),
        ("a.YML", "mcpServers:\n- name: 笔记\n  command: npx\n  args:\n  - -y\n  - 1\n  env: {A: b}"),
    ] {
        let config = parse(name, &format!("\u{feff}{}", text.replace('\n', "\r\n")));
        let [server] = &config.servers[..] else { panic!("{text}: {:?}", config.servers) };
        let stdio = server.stdio().unwrap();
        assert_eq!((&*server.name, stdio.words().join(" ")), ("笔记", "npx -y 1".into()), "{text}");
        assert_eq!(stdio.env, [("A".into(), "b".into())], "{text}");
    }
}

#[test]
fn a_remote_server_has_its_url_headers_and_transport() {
    let text = r#"{"projects": {"/p": {"mcpServers": {"r": {"httpUrl": "http://h", "headers": {"A": "b"}, "enabled": false}}}}}"#;
    let server = &parse("a.json", text).servers[0];
    let Launch::Remote(remote) = &server.launch else { panic!("{server:?}") };
    assert_eq!(
        (&*remote.url, remote.transport, remote.headers.len()),
        ("http://h", Some(Transport::StreamableHttp), 1)
    );
    assert_eq!((server.project.as_deref(), server.disabled), (Some("/p"), true));
}

#[test]
fn a_wrapper_is_seen_however_it_was_typed() {
    for (words, own) in [
        (r#""C:\\bin\\didcall.exe", "tap", "--name", "n", "--store", "s", "--", "npx", "--""#, "npx --"),
        (r#""didcall", "--store=s", "tap", "npx", "tap""#, "npx tap"),
        (r#""didcall", "tap", "--""#, "didcall tap --"),
        (r#""didcall", "mock", "x""#, "didcall mock x"),
        (r#""other", "tap", "--", "x""#, "other tap -- x"),
    ] {
        let config = parse("a.json", &format!(r#"{{"mcp": {{"n": {{"command": [{words}]}}}}}}"#));
        assert_eq!(config.servers[0].stdio().unwrap().unwrapped().words().join(" "), own);
    }
}

#[test]
fn a_broken_config_is_reported_with_its_line() {
    let doubling: String = (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    for (name, text, expected) in [
        ("a.json", "{\n\"a\": 1\n\"b\": 2}".into(), "a.json, line 2: Expected comma"),
        ("a.toml", "# 注\r\na = \"C:\\x\"".into(), "a.toml, line 2: "),
        ("a.yaml", "# 注释注释\na: b\n c: d\ne: f".into(), "a.yaml, line 3: "),
        ("a.json", "[".repeat(100_000), "a.json, line 1: "),
        ("a.yaml", "- ".repeat(100_000), "a.yaml, line 1: "),
        ("a.yaml", format!("a0: &a0 x\n{doubling}"), "aliases repeat too much"),
    ] {
        let problem = ConfigFile { path: name.into(), scope: Scope::User, hosts: Vec::new() }.parse(text).unwrap_err();
        assert!(format!("{problem:?}").contains(expected), "{problem:?}");
    }
}
