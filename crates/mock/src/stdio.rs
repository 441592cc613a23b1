//! The mock on this process's stdin and stdout.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::ExitCode;

use didcall_wire::{MESSAGE_LIMIT, json};

use crate::Mock;
use crate::mock::Act;

/// Serves until stdin closes, or until the mock crashes.
pub fn serve_stdio(mock: &Mock) -> io::Result<ExitCode> {
    let (stdin, stdout) = didcall_os::stdio::take()?;
    let (mut stdin, mut stdout) = (BufReader::new(stdin), Some(stdout));
    mock.announce();
    loop {
        let mut line = Vec::new();
        match stdin.by_ref().take(MESSAGE_LIMIT).read_until(b'\n', &mut line)? {
            0 => return Ok(ExitCode::SUCCESS),
            // What was read of it gets a parse error.
            read if read as u64 == MESSAGE_LIMIT && !line.ends_with(b"\n") => drop(stdin.skip_until(b'\n')?),
            _ if line.trim_ascii().is_empty() => continue,
            _ => {}
        }
        match (mock.act(&json::parse(&String::from_utf8_lossy(&line)).unwrap_or_default()), &mut stdout) {
            (Act::Reply(reply), Some(stdout)) => stdout.write_all(format!("{reply}\n").as_bytes())?,
            (Act::Cut, _) => stdout = None,
            (Act::Crash, _) => return Ok(ExitCode::FAILURE),
            _ => {}
        }
    }
}
