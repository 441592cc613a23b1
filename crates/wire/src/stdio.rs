//! A child process's three streams: a message on each line of two, and a log on the third.

use didcall_capture::{Channel, Mark};

use crate::framing::{Buffer, Lines, Piece};
use crate::json::{self, Depth};
use crate::mcp::Speaker;
use crate::out::{Closer, Out, Spots};
use crate::{Flaw, Kind, Side};

pub(crate) struct Stdio {
    input: Pipe,
    output: Pipe,
    log: Log,
}

impl Default for Stdio {
    fn default() -> Self {
        Self { input: Pipe::new(Side::Host), output: Pipe::new(Side::Server), log: Log::default() }
    }
}

impl Stdio {
    pub fn push(&mut self, channel: Channel, bytes: &[u8], out: &mut Out) {
        match channel {
            Channel::ToServer => self.input.push(bytes, out),
            Channel::ToHost => self.output.push(bytes, out),
            Channel::Log => self.log.push(bytes, out),
        }
    }

    pub fn mark(&mut self, mark: &Mark, out: &mut Out) {
        match mark {
            Mark::InputClosed => {
                self.input.close(Closer::Sender, out);
                self.output.reader_left = true;
            }
            Mark::Signalled { .. } => self.output.reader_left = true,
            Mark::OutputClosed => self.output.close(Closer::Sender, out),
            Mark::Exited(_) => {
                self.log.flush(out);
                self.output.close(Closer::Sender, out);
                self.input.reader_left = true;
            }
            _ => {}
        }
    }

    pub fn gap(&mut self, out: &mut Out) {
        self.log.flush(out);
        for pipe in [&mut self.input, &mut self.output] {
            pipe.close(Closer::Tap, out);
            pipe.speaker.after_gap = true;
        }
    }

    pub fn stop(&mut self, out: &mut Out) {
        self.log.flush(out);
        for pipe in [&mut self.input, &mut self.output] {
            pipe.close(if pipe.reader_left { Closer::Receiver } else { Closer::Tap }, out);
        }
    }
}

struct Pipe {
    speaker: Speaker,
    lines: Lines,
    /// Lines that may turn out to be one value, and how deep in it they are.
    spread: Option<(Buffer, Depth)>,
    /// Whether a `Content-Length` header has been seen.
    framed: bool,
    /// A newline can still come after this, so a missing one is only reported at the end.
    reader_left: bool,
}

impl Pipe {
    fn new(from: Side) -> Self {
        Self { speaker: Speaker::new(from), lines: Lines::default(), spread: None, framed: false, reader_left: false }
    }

    fn push(&mut self, mut bytes: &[u8], out: &mut Out) {
        while let Some(line) = self.lines.next(&mut bytes, out) {
            self.line(&line, out);
            self.speaker.after_gap = false;
        }
    }

    fn line(&mut self, line: &Piece, out: &mut Out) {
        if self.spread.is_some() {
            if line.is_whole() && !Speaker::is_message(line) {
                return self.spread_on(line, out);
            }
            self.end_spread(out);
        }
        let Some(text) = self.speaker.messages(line, out) else { return };
        self.framed |= text.get(..15).is_some_and(|start| start.eq_ignore_ascii_case("content-length:"));
        if self.framed {
            self.speaker.strays(line, Flaw::ContentLengthFraming, out);
        } else if json::is_unfinished(&text) {
            self.spread_on(line, out);
        } else {
            self.speaker.garbage(line, out);
        }
    }

    fn spread_on(&mut self, line: &Piece, out: &mut Out) {
        let (lines, depth) = self.spread.get_or_insert_default();
        if !lines.is_empty() {
            lines.push(b"\n", line.began, out.limit);
        }
        lines.push(&line.bytes, line.began, out.limit);
        if depth.end_in(&line.bytes).is_some() {
            self.end_spread(out);
        }
    }

    fn end_spread(&mut self, out: &mut Out) {
        if let Some((mut lines, _)) = self.spread.take() {
            self.speaker.spread(&lines.take(), out);
        }
    }

    fn close(&mut self, closer: Closer, out: &mut Out) {
        let mut rest = self.lines.unfinished();
        if closer == Closer::Sender {
            if let Some(line) = rest.take_if(|line| self.spread.is_some() && line.is_whole()) {
                self.spread_on(&line, out);
            }
            self.end_spread(out);
        } else if let Some((mut lines, _)) = self.spread.take() {
            self.speaker.skip(&lines.take(), out);
        }
        match rest {
            Some(line) if self.framed && closer != Closer::Tap => {
                self.speaker.strays(&line, Flaw::ContentLengthFraming, out);
            }
            Some(line) => self.speaker.leftover(&line, closer, out),
            None => {}
        }
    }
}

#[derive(Default)]
struct Log {
    lines: Lines,
    spots: Spots,
}

impl Log {
    fn push(&mut self, mut bytes: &[u8], out: &mut Out) {
        while let Some(line) = self.lines.next(&mut bytes, out) {
            out.give(self.spots.next(line.began), Kind::Log(line.text()));
        }
    }

    fn flush(&mut self, out: &mut Out) {
        if let Some(line) = self.lines.unfinished() {
            out.give(self.spots.next(line.began), Kind::Log(line.text()));
        }
    }
}
