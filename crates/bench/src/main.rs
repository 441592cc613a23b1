//! Times `didcall tap` and `didcall proxy` beside their floors. `docs/performance.md` gives the method.
//!
//! The same binary also plays the servers and the relay, so that the benchmark needs nothing else but nginx.

mod http;
mod peers;
mod stdio;
mod subject;
mod table;
mod tools;

use std::io;
use std::path::Path;
use std::process::Command;

use crate::table::Table;

const USAGE: &str = "usage: cargo run --release -p didcall-bench [-- stdio | http | tools | --update]";
const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/performance.md");

fn main() -> io::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["echo-lines"] => peers::echo_lines(),
        ["list-tools"] => tools::serve(),
        ["echo-http"] => peers::echo_http(),
        ["relay", file, program, argument] => peers::relay(file, program, argument),
        [] => measure(&[stdio::measure, http::measure, tools::measure]).map(drop),
        ["tools"] => measure(&[tools::measure]).map(drop),
        ["stdio"] => measure(&[stdio::measure]).map(drop),
        ["http"] => measure(&[http::measure]).map(drop),
        ["--update"] => measure(&[stdio::measure, http::measure, tools::measure])?.replace_in(Path::new(PAGE)),
        _ => Err(io::Error::other(USAGE)),
    }
}

type Suite = fn(&mut Table, &Path) -> io::Result<()>;

fn measure(suites: &[Suite]) -> io::Result<Table> {
    let build = ["build", "--release", "--package", "didcall"];
    let this = std::env::current_exe()?;
    if cfg!(debug_assertions) || !Command::new(env!("CARGO")).args(build).status()?.success() {
        return Err(io::Error::other(USAGE));
    }
    let didcall = this.with_file_name(format!("didcall{}", std::env::consts::EXE_SUFFIX));
    let mut table = Table::start();
    suites.iter().try_for_each(|suite| suite(&mut table, &didcall))?;
    Ok(table)
}
