//! Claude Desktop's `mcp.log`, and its `mcp-server-NAME.log`, which also holds the server's stderr.

use didcall_capture::Mark;
use didcall_wire::Side;

use super::{Event, Format, Line};
use crate::pattern;

const LEVELS: &[&str] = &["info", "error", "warn", "debug"];

pub fn writes(opening: &str) -> bool {
    pattern!(r"(?m)^[0-9T:.-]+Z \[[^\]]+\] \[[^\]]+\] (Message from (client|server):|Initializing server\.\.\.)")
        .is_match(opening)
}

#[derive(Default)]
pub struct ClaudeDesktop {
    /// Whether lines that are not the host's are a server's stderr, as they are in that server's own file.
    has_stderr: bool,
    /// Whether the host is in the middle of printing an object, which may hold the server's arguments and keys.
    in_object: bool,
    saw_summaries: bool,
}

impl Format for ClaudeDesktop {
    fn name(&self) -> &'static str {
        "format-claude-desktop"
    }

    fn read(&mut self, line: &str) -> Option<Line> {
        let parts = pattern!(r"([0-9]{4}-[0-9T:.-]+Z) \[([^\]]+)\] \[([^\]]+)\] ").captures(line);
        let Some(parts) = parts.filter(|parts| LEVELS.contains(&&parts[2]) || LEVELS.contains(&&parts[3])) else {
            let is_stderr = self.has_stderr && !self.in_object && !line.is_empty();
            self.in_object &= !line.starts_with('}');
            return is_stderr.then(|| Line { at: None, server: None, event: Event::Stderr(line.to_owned()) });
        };
        self.has_stderr = LEVELS.contains(&&parts[3]);
        self.in_object = line.ends_with('{');
        let server = parts[if self.has_stderr { 2 } else { 3 }].to_owned();
        let event = self.event(line[parts.get(0)?.end()..].trim_end_matches(" { metadata: undefined }"))?;
        Some(Line { at: crate::nanoseconds(&parts[1]), server: Some(server), event })
    }

    fn shortcoming(&self) -> Option<&'static str> {
        self.saw_summaries.then_some("claude-summaries")
    }
}

impl ClaudeDesktop {
    fn event(&mut self, words: &str) -> Option<Event> {
        let senders = [("Message from client: ", Side::Host), ("Message from server: ", Side::Server)];
        if let Some((message, from)) = senders.iter().find_map(|(lead, from)| Some((words.strip_prefix(lead)?, from))) {
            return Some(self.message(*from, message));
        }
        if let Some(found) = pattern!(r"^spawn (.+?) ENOENT").captures(words) {
            return Some(Event::CommandNotFound(found[1].to_owned()));
        }
        // This is all that the host's JSON parser quotes of a line on stdout.
        if let Some(found) = pattern!(r#"^Unexpected token '.+?', "(.*)"(\.\.\.)? is not valid JSON"#).captures(words) {
            return Some(Event::Stdout(format!("{}{}", &found[1], found.get(2).map_or("", |more| more.as_str()))));
        }
        let begins = |start| words.starts_with(start);
        match () {
            () if begins("Initializing server...") => Some(Event::Starting),
            () if begins("Shutting down server")
                || begins("Client transport closed")
                || words.contains("intentional") =>
            {
                Some(Event::Ending(Mark::InputClosed))
            }
            () => begins("Server transport closed").then_some(Event::Ending(Mark::OutputClosed)),
        }
    }

    fn message(&mut self, from: Side, message: &str) -> Event {
        if message.starts_with(['{', '[']) {
            // A message that lost its middle may still be JSON, and would then say what was never sent.
            let shortened = pattern!(r"\.\.\.\[[0-9]+ chars truncated\]").is_match(message);
            return if shortened { Event::Omitted } else { Event::Message(Some(from), message.to_owned()) };
        }
        self.saw_summaries = true;
        // That the handshake began is enough to explain a server that dies at its start.
        pattern!(r#"^method="initialize" id=([0-9]+)"#).captures(message).map_or(Event::Omitted, |found| {
            Event::Message(Some(from), format!(r#"{{"jsonrpc":"2.0","id":{},"method":"initialize"}}"#, &found[1]))
        })
    }
}
