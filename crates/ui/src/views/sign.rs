//! How a state shows at a glance: by a sign and a colour, never by colour alone.

use askama::Template;
use didcall_diagnose::{Checkpoint, Outcome, Severity, Standing, State};

use crate::WORDS;
use crate::html::Html;
use crate::pen::Pen;

#[derive(Clone, Copy, PartialEq, Eq, Template)]
#[template(source = r#"<span class="sign {{ tone }}" aria-hidden="true">{{ glyph }}</span>"#, ext = "html")]
pub struct Sign {
    /// The class that colours it.
    pub tone: &'static str,
    pub glyph: char,
}

impl askama::filters::HtmlSafe for Sign {}

impl Sign {
    pub const GOOD: Self = Self { tone: "good", glyph: '✓' };
    pub const BAD: Self = Self { tone: "bad", glyph: '✗' };
    pub const WARNING: Self = Self { tone: "warn", glyph: '!' };
    pub const WAITING: Self = Self { tone: "warn", glyph: '…' };
    pub const UNSEEN: Self = Self { tone: "unseen", glyph: '?' };
    pub const NEUTRAL: Self = Self { tone: "idle", glyph: '–' };
    pub const UNREACHED: Self = Self { tone: "idle", glyph: '·' };

    pub fn of_success(worked: bool) -> Self {
        if worked { Self::GOOD } else { Self::BAD }
    }

    pub fn of_state(state: State) -> Self {
        match state {
            State::Passed => Self::GOOD,
            State::Failed => Self::BAD,
            State::Unobserved => Self::UNSEEN,
            State::NotReached => Self::UNREACHED,
        }
    }

    pub fn of_outcome(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Ok => Self::GOOD,
            Outcome::Failed => Self::BAD,
            Outcome::Denied | Outcome::Cancelled => Self::NEUTRAL,
            Outcome::Pending => Self::WAITING,
            Outcome::Unobserved => Self::UNSEEN,
        }
    }

    pub fn of_severity(severity: Severity) -> Self {
        match severity {
            Severity::Error => Self::BAD,
            Severity::Warning => Self::WARNING,
            Severity::Note => Self::NEUTRAL,
        }
    }
}

#[derive(Template)]
#[template(path = "strip.html")]
struct Strip {
    summary: String,
    /// Each with what a pointer on it is told.
    cells: Vec<(Sign, String)>,
}

/// The ten checkpoints in a row.
pub fn strip(pen: &Pen<'_>, standing: Standing) -> Html {
    let cell = |(checkpoint, state): (Checkpoint, State)| {
        (Sign::of_state(state), format!("{}: {}", pen.term(checkpoint.name()), pen.term(state.name())))
    };
    let passed = standing.checkpoints().filter(|(_, state)| *state == State::Passed).count();
    let summary = broken_at(pen, standing).unwrap_or_else(|| pen.count("checkpoints-passed", passed));
    Html::of(&Strip { summary, cells: standing.checkpoints().map(cell).collect() })
}

/// Names the first checkpoint that failed.
pub fn broken_at(pen: &Pen<'_>, standing: Standing) -> Option<String> {
    let (checkpoint, _) = standing.checkpoints().find(|(_, state)| *state == State::Failed)?;
    Some(pen.own(&WORDS.text("failed-at").with("checkpoint", pen.term(checkpoint.name()))))
}
