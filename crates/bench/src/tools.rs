//! `didcall tools`, from its start to the list, beside a client that does nothing but ask.

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::subject::{Process, Subject, compare, percentiles};
use crate::table::Table;

const STARTS: usize = 15;
const TOOLS: usize = 20;
const REQUESTS: [&str; 2] = ["server/discover", "tools/list"];

pub fn measure(table: &mut Table, didcall: &Path) -> io::Result<()> {
    let this = std::env::current_exe()?;
    let [start_up] = compare(|subject, folder| {
        let to_the_list = |_| {
            let mut command = Command::new(if subject == Subject::Didcall { didcall } else { &this });
            match subject {
                Subject::Direct => &mut command,
                Subject::Floor => command.arg("relay").arg(folder.join("relayed")).arg(&this),
                Subject::Didcall => command.args(["tools", "--store"]).arg(folder).arg("--").arg(&this),
            };
            let began = Instant::now();
            let mut process = Process::start(command.arg("list-tools"))?;
            if subject != Subject::Didcall {
                process.0.stdin.as_mut().expect("piped").write_all((REQUESTS.join("\n") + "\n").as_bytes())?;
            }
            let mut lines = BufReader::new(process.0.stdout.take().expect("piped")).lines().map_while(Result::ok);
            let last_tool = format!("tool_{TOOLS}");
            lines.find(|line| line.contains(&last_tool)).ok_or_else(|| io::Error::other("a tool was not listed"))?;
            Ok(began.elapsed().as_secs_f64() * 1e6)
        };
        Ok([percentiles((0..STARTS).map(to_the_list).collect::<io::Result<_>>()?)[0]])
    })?;
    table.added("tools, start to a list of 20", start_up);
    Ok(())
}

/// A stateless server that takes the requests' order for granted.
pub fn serve() -> io::Result<()> {
    let schema = r#"{"type":"object","properties":{"path":{"type":"string"}},"required":["path"]}"#;
    let tool = |number| format!(r#"{{"name":"tool_{number}","description":"Reads a file.","inputSchema":{schema}}}"#);
    let results = [
        r#"{"supportedVersions":["2026-07-28"],"capabilities":{"tools":{}}}"#.to_owned(),
        format!(r#"{{"tools":[{}]}}"#, (1..=TOOLS).map(tool).collect::<Vec<_>>().join(",")),
    ];
    for (_, (result, id)) in io::stdin().lines().zip(results.iter().zip(1..)) {
        writeln!(io::stdout(), r#"{{"jsonrpc":"2.0","id":{id},"result":{result}}}"#)?;
    }
    Ok(())
}
