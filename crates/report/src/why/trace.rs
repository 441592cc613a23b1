//! How far a tool got that was never called.

use didcall_diagnose::ToolTrace;

use crate::term;
use crate::terminal::{BOLD, Page, YELLOW};

impl Page<'_> {
    pub(super) fn trace(&mut self, trace: &ToolTrace) {
        self.gap();
        self.prose(&[(YELLOW, "? ")], (BOLD, &self.say(&trace.conclusion)));
        self.gap();
        for (checkpoint, state, detail) in &trace.steps {
            self.checkpoint("  ", *checkpoint, *state, &self.say(detail));
        }
        self.gap();
        if let Some(layer) = trace.layer {
            self.field("label-layer", &self.say(&term(layer.name())));
        }
        self.field("label-fix", &self.say(&trace.fix));
        self.gap();
        self.evidence(&trace.evidence);
    }
}
