//! The mock on this process's stdin and stdout.

use std::io::{self, BufReader, Write};
use std::process::ExitCode;

use crate::Mock;
use crate::mock::Act;

/// Serves until stdin closes, or until the mock crashes.
pub fn serve_stdio(mock: &Mock) -> io::Result<ExitCode> {
    let (stdin, stdout) = didcall_os::stdio::take()?;
    let (mut stdin, mut stdout) = (BufReader::new(stdin), Some(stdout));
    mock.announce();
    while let Some(message) = didcall_serve::stdio::read(&mut stdin)? {
        match (mock.act(&message), &mut stdout) {
            (Act::Reply(reply), Some(stdout)) => stdout.write_all(format!("{reply}\n").as_bytes())?,
            (Act::Cut, _) => stdout = None,
            (Act::Crash, _) => return Ok(ExitCode::FAILURE),
            _ => {}
        }
    }
    Ok(ExitCode::SUCCESS)
}
