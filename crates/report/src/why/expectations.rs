//! What came of each expectation.

use didcall_i18n::Text;

use crate::terminal::{BOLD, DIM, GREEN, PLAIN, Page, RED};
use crate::{Report, WORDS, inert};

impl Report<'_> {
    /// How many expectations are met, if there are any.
    pub fn expectations_headline(&self) -> Option<Text> {
        let (count, unmet) = (self.rulings.len(), self.rulings.iter().filter(|ruling| !ruling.is_met()).count());
        let words = WORDS.text(if unmet == 0 { "expectations-met" } else { "expectations-unmet" });
        (count > 0).then(|| words.with("count", count).with("unmet", unmet))
    }

    pub(super) fn expectations(&self, page: &mut Page<'_>) {
        let Some(headline) = self.expectations_headline() else { return };
        let sign = |met| if met { (GREEN, "✓ ") } else { (RED, "✗ ") };
        page.gap();
        page.prose(&[sign(self.rulings.iter().all(|ruling| ruling.is_met()))], (BOLD, &page.say(&headline)));
        page.gap();
        for ruling in &self.rulings {
            let lead = [(PLAIN, "  "), sign(ruling.is_met()), (DIM, ruling.expectation.kind()), (PLAIN, " ")];
            page.prose(&lead, (BOLD, &inert::line(&ruling.expectation.text)));
            for text in ruling.texts().filter(|_| !ruling.is_met()) {
                page.prose(&[(PLAIN, "    ")], (PLAIN, &page.say(text)));
            }
        }
    }
}
