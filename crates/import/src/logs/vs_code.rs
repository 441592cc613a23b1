//! The output of one MCP server in VS Code. It holds the messages only at the log level Debug or Trace.

use didcall_capture::{Exit, Mark};
use didcall_wire::Side;

use super::{Event, Format, Line};
use crate::pattern;

pub fn writes(opening: &str) -> bool {
    pattern!(r"(?m)^[0-9-]{10} [0-9:.]+ \[[a-z]+\] (Connection state: |\[editor -> server\] |\[server -> editor\] )")
        .is_match(opening)
}

#[derive(Default)]
pub struct VsCode {
    /// Whether the server's present run has logged a message.
    has_messages: bool,
    lacks_messages: bool,
}

impl Format for VsCode {
    fn name(&self) -> &'static str {
        "format-vs-code"
    }

    fn read(&mut self, line: &str) -> Option<Line> {
        let parts = pattern!(r"^([0-9-]{10} [0-9:.]+) \[[a-z]+\] ").captures(line)?;
        let words = &line[parts[0].len()..];
        let server = words.strip_prefix("Starting server ").filter(|name| !name.starts_with("from "));
        self.has_messages &= server.is_none();
        let event = if server.is_some() { Event::Starting } else { self.event(words)? };
        Some(Line { at: crate::nanoseconds(&parts[1]), server: server.map(str::to_owned), event })
    }

    fn shortcoming(&self) -> Option<&'static str> {
        self.lacks_messages.then_some("vs-code-level")
    }
}

impl VsCode {
    fn event(&mut self, words: &str) -> Option<Event> {
        for (lead, from) in [("[editor -> server] ", Side::Host), ("[server -> editor] ", Side::Server)] {
            if let Some(message) = words.strip_prefix(lead) {
                self.has_messages = true;
                return Some(Event::Message(Some(from), message.to_owned()));
            }
        }
        if let Some(line) = words.strip_prefix("[server stderr]") {
            return Some(Event::Stderr(line.strip_prefix(' ').unwrap_or(line).to_owned()));
        }
        if let Some(quoted) = words.strip_prefix("Failed to parse message: ") {
            let line = serde_json::from_str::<String>(quoted).ok().filter(|line| !line.trim().is_empty())?;
            return Some(Event::Stdout(line.trim_end().to_owned()));
        }
        if let Some(found) = pattern!("^Connection state: Error spawn (.+) ENOENT").captures(words) {
            return Some(Event::CommandNotFound(found[1].to_owned()));
        }
        if let Some(found) = pattern!("^Connection state: Error Process exited with code ([0-9]+)").captures(words) {
            return Some(Event::Ending(Mark::Exited(Exit::Code(found[1].parse::<u32>().ok()?.cast_signed()))));
        }
        if words.starts_with("Discovered ") && !self.has_messages {
            self.lacks_messages = true;
            return Some(Event::Omitted);
        }
        words.starts_with("Stopping server ").then_some(Event::Ending(Mark::InputClosed))
    }
}
