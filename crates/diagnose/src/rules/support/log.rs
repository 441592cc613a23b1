//! Reading a cause out of a server's log.

use didcall_wire::Str;

use crate::ledger::Seen;
use crate::rules::prelude::pattern;
use crate::{Evidence, quote};

/// A cause stands near the end. Tracebacks with source lines in boxes run to hundreds of lines.
const LINES_READ: usize = 400;

/// The end of a stretch of log, and the line in it that best says what went wrong.
pub(in crate::rules) struct LastWords<'l> {
    lines: &'l [Seen<Str>],
    cause: usize,
    /// Whether that line reads as an error, rather than just being the last.
    pub is_error: bool,
}

impl<'l> LastWords<'l> {
    pub fn of(log: &'l [Seen<Str>]) -> Option<Self> {
        let lines = &log[log.len().saturating_sub(LINES_READ)..];
        let last = |wanted: &dyn Fn(&str) -> bool| lines.iter().rposition(|line| wanted(&uncoloured(line)));
        let exception = pattern!(r"^[\s|│]*(?:[A-Za-z_]+\.)*[A-Za-z]*(?:Error|Exception)(?: \[[A-Z_]+\])?: ");
        // These only wrap the exception that was printed before them.
        let wrapper =
            pattern!(r"Error (?:executing|calling) tool \S+\s*$|ExceptionGroup|ToolError: *(?:Error.{0,30})?$");
        let complaint =
            pattern!(r"(?i-u)\b(?:fatal|panic(?:ked)?|error|err!|failed|cannot|missing|required|usage:)|(?u)错误|失败");
        let error = last(&|line| exception.is_match(line) && !wrapper.is_match(line))
            .or_else(|| last(&|line| complaint.is_match(line) && !line.trim_start().starts_with("at ")));
        let cause = error.or_else(|| last(&|line| !line.trim().is_empty()))?;
        Some(Self { lines, cause, is_error: error.is_some() })
    }

    pub fn cause(&self) -> String {
        let first = uncoloured(&self.lines[self.cause]);
        // A logger that wraps its lines keeps them all at one deep indent.
        let indent = |line: &str| line.len() - line.trim_start().len();
        let rest = self.lines[self.cause + 1..].iter().map(|line| uncoloured(line)).take(3);
        let wrapped = rest.take_while(|line| indent(&first) > 8 && indent(line) == indent(&first));
        quote(&wrapped.fold(first.clone(), |all, line| all + &line))
    }

    /// All of it on one line, so that a phrase is found although the logger wrapped it.
    pub fn unwrapped(&self) -> String {
        let text: Vec<_> = self.lines.iter().map(|line| uncoloured(line)).collect();
        text.iter().flat_map(|line| line.split_whitespace()).collect::<Vec<_>>().join(" ")
    }

    pub fn evidence(&self) -> Evidence {
        let near = &self.lines[self.cause.saturating_sub(2)..self.lines.len().min(self.cause + 2)];
        let text: Vec<_> = near.iter().map(|line| uncoloured(line).trim().to_owned()).collect();
        let cause = &self.lines[self.cause];
        Evidence::new(cause.origin, "log", text.join("\n")).marking(uncoloured(cause).trim())
    }
}

fn uncoloured(line: &str) -> String {
    pattern!(r"\x1b\[[0-9;]*m").replace_all(line, "").into_owned()
}

/// Whether an error reply names the tool and leaves out why it failed, as the Python SDK's does from 2.0 on.
pub(in crate::rules) fn hides_its_cause(error: &str) -> bool {
    pattern!(r"(?i-u)^\s*(?:error (?:executing|calling) tool [!-~]+|internal (?:server )?error\.?)?\s*$")
        .is_match(error)
}
