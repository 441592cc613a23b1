//! The exact text that attaching writes, and what detaching makes of a file that was edited in between.

use didcall_hosts::attach::{Job, Tap};

use crate::support::{Scratch, attach};

#[test]
fn attaching_follows_the_layout_of_the_file() {
    for (name, plain, attached) in [
        (
            "a.json",
            "{\"servers\": {\"n\": {\n\t\"command\": \"np\\u0078\",\n\t\"args\": [ // why\n\t\t\"-y\",\n\t]}}}",
            "{\"servers\": {\"n\": {\n\t\"command\": \"/bin/didcall\",\n\t\"args\": [ // why\n\t\t\"tap\", \"--name\", \"n\", \"--\", \"np\\u0078\",\n\t\t\"-y\",\n\t]}}}",
        ),
        (
            "a.json",
            r#"{"mcp": {"n": {"command": ["x"]}}}"#,
            r#"{"mcp": {"n": {"command": ["/bin/didcall", "tap", "--name", "n", "--", "x"]}}}"#,
        ),
        (
            "a.toml",
            "mcp_servers.n.command = 'C:\\x' # why",
            "mcp_servers.n.command = \"/bin/didcall\" # why\nmcp_servers.n.args = [\"tap\", \"--name=n\", \"--\", 'C:\\x']",
        ),
        (
            "a.yaml",
            "mcpServers:\n- command: ${{ secrets.X }}\n  name: n\n",
            "mcpServers:\n- command: \"/bin/didcall\"\n  args:\n    - \"tap\"\n    - \"--name=n\"\n    - \"--\"\n    - ${{ secrets.X }}\n  name: n\n",
        ),
    ] {
        let scratch = Scratch::new(name, plain);
        assert_eq!(scratch.after(&attach()), attached);
        assert_eq!(scratch.after(&Job::Detach), plain);
    }
}

#[test]
fn detaching_undoes_only_its_own_part_of_an_edited_file() {
    for (name, edited, detached) in [
        // The user added an argument and a comment to the list that attaching had made.
        (
            "a.json",
            r#"{"servers": {"n": {"command": "/bin/didcall", "args": ["tap", /* a, b */ "--name=n", "--", "y", "-v"]}}}"#,
            r#"{"servers": {"n": {"command": "y", "args": [/* a, b */ "-v"]}}}"#,
        ),
        // A host sorted the keys and spread the lists.
        (
            "a.json",
            "{\"servers\": {\"n\": {\"args\": [\n\"tap\",\n\"--name=n\",\n\"--\",\n\"x\"\n],\n\"command\": \"/bin/didcall\"}}}",
            r#"{"servers": {"n": {"command": "x"}}}"#,
        ),
        (
            "a.json",
            "{\"servers\": {\"m\": {\"args\": [\n\"tap\",\n\"--name\",\n\"n\",\n\"--\",\n\"x\"\n], \"command\": \"/bin/didcall\"}}}",
            r#"{"servers": {"m": {"args": [], "command": "x"}}}"#,
        ),
        (
            "a.toml",
            "[mcp_servers.n]\nargs = [\n  'tap',\n  '--name=n',\n  '--',\n  'x',\n]\ncommand = 'C:\\didcall.exe'\n",
            "[mcp_servers.n]\ncommand = 'x'\n",
        ),
        (
            "a.yaml",
            "extensions:\n  n:\n    args:\n    - tap\n    - --name\n    - n\n    - --\n    - x\n    cmd: /bin/didcall\n",
            "extensions:\n  n:\n    args: []\n    cmd: x\n",
        ),
        (
            "a.yaml",
            "mcpServers:\n- args: [tap, --name=n, --, x]\n  command: /bin/didcall\n  name: n\n",
            "mcpServers:\n- command: x\n  name: n\n",
        ),
    ] {
        assert_eq!(Scratch::new(name, edited).after(&Job::Detach), detached);
    }
}

#[test]
fn two_equal_entries_of_a_list_are_both_attached() {
    let scratch = Scratch::new("a.yaml", "mcpServers:\n- {name: n, command: x}\n- {name: n, command: x}\n");
    assert_eq!(scratch.after(&attach()).matches("tap").count(), 2);
}

#[test]
fn attaching_again_follows_a_moved_binary_or_store() {
    let plain = r#"{"servers": {"a": {"command": "x"}, "b": {"command": "x", "args": []}}}"#;
    let scratch = Scratch::new("a.json", plain);
    let here = scratch.after(&attach());
    let moved = Job::Attach(Tap { program: r"D:\工具\didcall-0.2.exe".into(), store: Some(r"D:\记 录".into()) });
    assert_eq!(scratch.after(&moved), Scratch::new("a.json", plain).after(&moved));
    assert_eq!(scratch.after(&attach()), here);
    assert_eq!(scratch.after(&Job::Detach), plain);
}
