//! Captured text on a page: masked, cut to a size that a browser draws at once, coloured, and marked.

mod diff;
mod tokens;

use std::ops::Range;

use askama::Template;
use didcall_diagnose::Excerpt;
use didcall_report::SEAM;

pub use self::tokens::indented;
use self::tokens::{Kind, tokens};
use crate::html::Html;
use crate::pen::Pen;

/// This much more than is wanted gets masked, and its outer half dropped, since a secret that is cut goes unrecognised.
const MASK_MARGIN_BYTES: usize = 8 << 10;

#[derive(Default)]
pub struct Code {
    /// `None` where the report leaves content out.
    text: Option<String>,
    marks: Vec<Range<usize>>,
    emphasis: Emphasis,
    bytes_before: usize,
    bytes_after: usize,
    /// Where all of a text that was cut can be had.
    whole: Option<String>,
}

#[derive(Clone, Copy, Default)]
enum Emphasis {
    #[default]
    Evidence,
    Removed,
    Added,
    Seam,
}

impl Code {
    /// Indented, if it is JSON.
    pub fn of(pen: &Pen<'_>, text: &str) -> Self {
        Self::opening(pen, text, pen.room())
    }

    pub fn opening(pen: &Pen<'_>, text: &str, room: usize) -> Self {
        let kept = text.floor_char_boundary(room + MASK_MARGIN_BYTES);
        let mut code = Self { text: pen.veil.content(&indented(&text[..kept])), ..Self::default() };
        if kept < text.len() {
            code.bytes_after = text.len() - kept;
            code.keep(0..code.len().saturating_sub(MASK_MARGIN_BYTES / 2).min(room));
        }
        code
    }

    /// The text as it is, around the place that `find` picks. That is asked again once secrets are masked.
    pub fn around(pen: &Pen<'_>, text: &str, find: impl Fn(&str) -> Option<Range<usize>>) -> Self {
        let start = find(text).map_or(0, |found| found.start.saturating_sub(pen.room() / 8));
        let mut code = Self::window(pen, text, start);
        code.marks.extend(code.text.as_deref().and_then(find));
        code
    }

    /// The end of a log, since a traceback's cause is there.
    pub fn ending(pen: &Pen<'_>, text: &str) -> Self {
        Self::window(pen, text, text.len().saturating_sub(pen.room()))
    }

    fn window(pen: &Pen<'_>, text: &str, from: usize) -> Self {
        let start = text.floor_char_boundary(from.saturating_sub(MASK_MARGIN_BYTES));
        let end = text.floor_char_boundary(from + pen.room() + MASK_MARGIN_BYTES);
        let (bytes_before, bytes_after) = (start, text.len() - end);
        let mut code = Self { text: pen.veil.content(&text[start..end]), bytes_before, bytes_after, ..Self::default() };
        let margin = |cut: usize| if cut > 0 { MASK_MARGIN_BYTES } else { 0 };
        code.keep(margin(bytes_before) / 2..code.len().saturating_sub(margin(bytes_after) / 2));
        code
    }

    /// It must be masked and inert already.
    pub fn excerpt(excerpt: Option<Excerpt>) -> Self {
        let Some(Excerpt { text, mark }) = excerpt else { return Self::default() };
        Self { text: Some(text), marks: Vec::from_iter(mark), ..Self::default() }
    }

    /// Arguments with a seam between the fragments of their stream.
    pub fn seamed(pen: &Pen<'_>, text: &str) -> Self {
        let code = Self::window(pen, text, 0);
        let seams = code.text.iter().flat_map(|text| text.match_indices(SEAM));
        Self { marks: seams.map(|(at, seam)| at..at + seam.len()).collect(), emphasis: Emphasis::Seam, ..code }
    }

    /// Marks what the first has and the second lacks, and the other way round.
    pub fn compare(old: &mut Self, new: &mut Self) {
        if let (Some(old_text), Some(new_text)) = (&old.text, &new.text) {
            [old.marks, new.marks] = diff::unshared([old_text, new_text]);
            (old.emphasis, new.emphasis) = (Emphasis::Removed, Emphasis::Added);
        }
    }

    #[must_use]
    pub fn whole_at(self, whole: Option<String>) -> Self {
        Self { whole, ..self }
    }

    pub fn html(&self, pen: &Pen<'_>) -> Html {
        Html::of(&Drawn { pen, code: self, runs: self.runs() })
    }

    fn len(&self) -> usize {
        self.text.as_ref().map_or(0, String::len)
    }

    fn keep(&mut self, range: Range<usize>) {
        let Some(text) = &mut self.text else { return };
        let end = text.floor_char_boundary(range.end);
        let start = text.floor_char_boundary(range.start).min(end);
        self.bytes_before += start;
        self.bytes_after += text.len() - end;
        *text = text[start..end].to_owned();
    }

    /// Stretches that are marked or not by turns, each with its coloured pieces.
    fn runs(&self) -> Vec<Run<'_>> {
        let text = self.text.as_deref().unwrap_or_default();
        let mut edges = self.marks.iter().flat_map(|mark| [mark.start, mark.end]).peekable();
        let (mut runs, mut run, mut at) = (Vec::new(), Run { marked: false, pieces: Vec::new() }, 0);
        for (kind, token) in tokens(text) {
            let end = at + token.len();
            while let Some(edge) = edges.next_if(|&edge| edge < end) {
                run.add(kind, &text[at..edge]);
                let next = Run { marked: !run.marked, pieces: Vec::new() };
                runs.push(std::mem::replace(&mut run, next));
                at = edge;
            }
            run.add(kind, &text[at..end]);
            at = end;
        }
        runs.push(run);
        runs
    }
}

struct Run<'c> {
    marked: bool,
    /// Each with its class, which is empty for no colour.
    pieces: Vec<(&'static str, &'c str)>,
}

impl<'c> Run<'c> {
    fn add(&mut self, kind: Kind, piece: &'c str) {
        let class = match kind {
            Kind::Key => "k",
            Kind::String => "s",
            Kind::Literal => "n",
            Kind::Punctuation | Kind::Space | Kind::Prose => "",
        };
        self.pieces.extend((!piece.is_empty()).then_some((class, piece)));
    }
}

#[derive(Template)]
#[template(path = "code.html")]
struct Drawn<'d> {
    pen: &'d Pen<'d>,
    code: &'d Code,
    runs: Vec<Run<'d>>,
}

impl Emphasis {
    /// The element that marks it.
    fn tag(self) -> &'static str {
        match self {
            Self::Evidence => "mark",
            Self::Removed => "del",
            Self::Added => "ins",
            Self::Seam => "i",
        }
    }
}
