//! Any program gets the base-URL variables, and its taps join the run.

use std::io::Write;

use crate::stage::{DIDCALL, Held, assert_leads_to, echo, write};
use crate::support::{Home, Running};

#[test]
fn each_variable_leads_to_its_present_value() {
    let (home, origin) = (Home::new(), echo("text/plain"));
    let (openai, ollama) = (format!("{origin}/api/v3"), origin.replace("http://", ""));
    let run = Held::start(&home, &["app"], &[("OPENAI_BASE_URL", &openai), ("OLLAMA_HOST", &ollama)]);
    assert_leads_to(&home, &run.env["OPENAI_BASE_URL"], &openai);
    assert_leads_to(&home, &run.env["OLLAMA_HOST"], &origin);
    assert!(run.env["ANTHROPIC_BASE_URL"].starts_with("http://127.0.0.1:"));
    assert!(!run.env.contains_key("no_proxy"));
}

#[test]
fn a_default_never_hides_the_url_that_the_program_would_have_used() {
    let (home, origin) = (Home::new(), echo("text/plain"));
    write(&home, ".env", format!("OPENAI_API_BASE={origin}/v1\nANTHROPIC_BASE_URL={origin}\n"));
    let run = Held::start(&home, &["app"], &[("ANTHROPIC_API_KEY", "dummy")]);
    assert_leads_to(&home, &run.env["OPENAI_API_BASE"], &format!("{origin}/v1"));
    assert!(!run.env.contains_key("OPENAI_BASE_URL") && !run.env.contains_key("ANTHROPIC_BASE_URL"));
    assert!(run.end().contains("ANTHROPIC_BASE_URL was not tapped"));
}

#[test]
fn the_way_to_the_proxies_goes_round_the_systems_proxy() {
    let run = Held::start(&Home::new(), &["app"], &[("HTTP_PROXY", "http://proxy.invalid"), ("NO_PROXY", "intranet")]);
    assert_eq!([&run.env["no_proxy"], &run.env["NO_PROXY"]], ["intranet,127.0.0.1"; 2]);
}

#[test]
fn a_variable_of_the_users_choice_is_tapped_once() {
    let (home, url) = (Home::new(), format!("{}/v1", echo("text/plain")));
    let script = r#"echo "$OPENAI_BASE_URL"; cat"#;
    let given = format!("OPENAI_BASE_URL={url}");
    let mut run = Running::start(&mut home.didcall(&["run", "--proxy", &given, "--", "sh", "-c", script]));
    let mut lines = std::io::BufRead::lines(std::io::BufReader::new(run.stdout.take().unwrap()));
    assert_leads_to(&home, &lines.next().unwrap().unwrap(), &url);
    assert_eq!(home.store().captures().unwrap().len(), 1);
}

#[test]
fn a_tap_with_only_the_path_joins_its_own_run_and_no_other() {
    let home = Home::new();
    let runs = ["first", "second"].map(|name| (name, Held::start(&home, &["app"], &[])));
    for (name, run) in &runs {
        let mut command = home.command(DIDCALL, &["tap", "--name", name, "--", "cat"]);
        let mut tap = Running::start(command.env("HOME", home.path("elsewhere")).env("PATH", &run.env["PATH"]));
        let call = format!(r#"{{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{{"name":"{name}_tool"}}}}"#);
        writeln!(tap.stdin.take().unwrap(), "{call}").unwrap();
        tap.wait().unwrap();
    }
    let [first, second] = runs.map(|(_, run)| run.end());
    assert!(first.contains("first_tool") && !first.contains("second"), "{first}");
    assert!(second.contains("second_tool") && !second.contains("first"), "{second}");
    assert!(!first.contains("No MCP server was seen"), "{first}");
}

#[test]
fn a_silent_wire_comes_with_the_line_to_change() {
    let printed = Held::start(&Home::new(), &["app"], &[]).end();
    assert!(printed.contains(r#"base_url=os.environ["OPENAI_BASE_URL"]"#), "{printed}");
    assert!(printed.contains(&format!(r#"command="{DIDCALL}", args=["tap", "--""#)), "{printed}");
}

#[test]
fn another_providers_key_never_goes_to_a_default() {
    // Whatever gets through ends at this proxy, on loopback.
    let gateway = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let via = format!("http://{}", gateway.local_addr().unwrap());
    let run = Held::start(&Home::new(), &["app"], &[("HTTPS_PROXY", &via)]);
    let post = |key: &str| {
        let mut socket = std::net::TcpStream::connect(run.env["OPENAI_BASE_URL"].split('/').nth(2).unwrap()).unwrap();
        write!(socket, "POST /v1/responses HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {key}\r\n\r\n")
            .unwrap();
        socket.set_read_timeout(Some(std::time::Duration::from_secs(30))).unwrap();
        socket
    };
    let refusal = std::io::read_to_string(post("sk-0123456789abcdef")).unwrap();
    assert!(refusal.starts_with("HTTP/1.1 400") && refusal.contains("Set OPENAI_BASE_URL"), "{refusal}");

    let _waiting = post("sk-proj-dummy");
    let mut line = String::new();
    std::io::BufRead::read_line(&mut std::io::BufReader::new(gateway.accept().unwrap().0), &mut line).unwrap();
    assert!(line.starts_with("CONNECT api.openai.com:443"), "{line}");
}
