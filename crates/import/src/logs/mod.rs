//! Logs of MCP traffic. A format reads lines as [`Line`]s, and each run of a server becomes a capture.

mod claude_desktop;
mod json_rpc;
mod sessions;
mod vs_code;

use std::io::{BufRead, Read};
use std::path::Path;

use didcall_capture::{Intake, Mark};
use didcall_wire::Side;
use jiff::Timestamp;

use self::sessions::Sessions;
use crate::{Failure, Found, WORDS};

/// A longer line is read in pieces, none of which is a message.
const LINE_BYTES: u64 = 32 << 20;

/// What a line of a log says.
struct Line {
    /// Nanoseconds since 1970.
    at: Option<i64>,
    /// Without one, it is about the same server as the line before.
    server: Option<String>,
    event: Event,
}

enum Event {
    /// The host starts the server.
    Starting,
    /// JSON-RPC, and its sender where the log names one.
    Message(Option<Side>, String),
    /// A message that the log shortens or only mentions.
    Omitted,
    /// Output of the server that the host could not read.
    Stdout(String),
    Stderr(String),
    CommandNotFound(String),
    /// A step in the end of the server's process.
    Ending(Mark),
}

trait Format {
    fn name(&self) -> &'static str;

    fn read(&mut self, line: &str) -> Option<Line>;

    /// The message that says how to get more, if the log's settings or its host leave the traffic out.
    fn shortcoming(&self) -> Option<&'static str> {
        None
    }
}

pub fn read(
    mut text: impl BufRead,
    opening: &str,
    path: &Path,
    modified: Timestamp,
    intake: &mut Intake,
) -> Result<Found, Failure> {
    let mut format: Box<dyn Format> = match () {
        () if claude_desktop::writes(opening) => Box::<claude_desktop::ClaudeDesktop>::default(),
        () if vs_code::writes(opening) => Box::<vs_code::VsCode>::default(),
        () => Box::<json_rpc::JsonRpc>::default(),
    };
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = stem.strip_prefix("mcpServer.").and_then(|id| id.rsplit('.').next()).unwrap_or(&stem);
    let mut sessions = Sessions::new(name, intake);
    let mut bytes = Vec::new();
    while text.by_ref().take(LINE_BYTES).read_until(b'\n', &mut bytes).map_err(Failure::Read)? > 0 {
        for line in String::from_utf8_lossy(&bytes).trim_end().split('\r').filter_map(|line| format.read(line)) {
            sessions.take(line).map_err(Failure::Store)?;
        }
        bytes.clear();
    }
    let drafts = sessions.finish(modified).map_err(Failure::Store)?;
    if drafts.is_empty() {
        return Err(Failure::Content(WORDS.text("unknown")));
    }
    let untimed = drafts.iter().any(|draft| !draft.timed).then_some("untimed");
    let remarks = format.shortcoming().into_iter().chain(untimed).map(|key| WORDS.text(key)).collect();
    Ok(Found { format: format.name(), drafts, remarks })
}
