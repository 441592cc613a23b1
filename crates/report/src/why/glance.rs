//! A verdict in a few lines, for a page that holds several.

use didcall_diagnose::Call;

use super::{calls, finding, strip};
use crate::terminal::{BOLD, DIM, PLAIN, Page, Piece};
use crate::{Report, WORDS, term};

impl Report<'_> {
    /// What became of a call, and the fix. Its checkpoints take a line each if `walk`, and otherwise a sign each.
    pub fn at_a_glance(&self, page: &mut Page<'_>, call: &Call<'_>, walk: bool) {
        let findings: Vec<_> = self.verdict.findings_on(call.id).collect();
        if findings.is_empty() {
            page.prose(&[calls::sign(call)], (BOLD, &page.say(&calls::headline(call))));
        }
        for finding in &findings {
            page.prose(&[finding::sign(finding)], (BOLD, &page.say(&finding.message())));
        }
        if walk {
            page.gap();
            self.strip(page, call);
            page.gap();
        } else {
            let signs = call.standing.checkpoints().map(|(_, state)| strip::sign(state));
            let lead: Vec<Piece<'_>> = [(PLAIN, "  ")].into_iter().chain(signs).chain([(PLAIN, " ")]).collect();
            let place = findings.first().map_or_else(
                || term(call.standing.outcome.name()),
                |finding| WORDS.text("at-checkpoint").with("checkpoint", term(finding.checkpoint.name())),
            );
            page.prose(&lead, (DIM, &page.say(&place)));
        }
        findings.iter().for_each(|finding| page.blame_and_fix(finding));
    }
}
