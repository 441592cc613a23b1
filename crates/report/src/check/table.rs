//! The table of providers and hosts.

use didcall_diagnose::fit::{CONSUMERS, Consumer, Misfit};
use didcall_i18n::Text;

use super::{CheckReport, WORDS};
use crate::report::listed;
use crate::terminal::{BOLD, DIM, GREEN, PLAIN, Page, YELLOW, pad, widest};

/// More tools than this are counted rather than named.
const NAMED_TOOLS: usize = 3;

/// How one provider or host will take the tools.
pub struct Fit {
    pub consumer: &'static str,
    /// Worst first.
    pub troubles: Vec<Trouble>,
}

pub struct Trouble {
    pub is_fatal: bool,
    pub words: Text,
}

impl<'r> CheckReport<'r> {
    pub(super) fn table(&self, page: &mut Page<'_>) {
        let fits = self.fits();
        if fits.is_empty() {
            return;
        }
        page.gap();
        page.prose(&[], (BOLD, &page.say(&WORDS.text("consumers"))));
        let (fine, troubled): (Vec<_>, Vec<_>) = fits.iter().partition(|fit| fit.troubles.is_empty());
        let width = widest(troubled.iter().map(|fit| fit.consumer)) + 2;
        for fit in troubled {
            for (number, trouble) in fit.troubles.iter().enumerate() {
                let sign = if trouble.is_fatal { (YELLOW, "  ! ") } else { (DIM, "  - ") };
                let name = pad(if number == 0 { fit.consumer } else { "" }, width);
                page.prose(&[sign, (PLAIN, &name)], (PLAIN, &page.say(&trouble.words)));
            }
        }
        if !fine.is_empty() {
            let names: Vec<_> = fine.iter().map(|fit| fit.consumer).collect();
            page.prose(&[(GREEN, "  ✓ ")], (PLAIN, &names.join(&page.say(&crate::WORDS.text("comma")))));
        }
    }

    /// One for each provider and host, or none if no server listed a tool.
    pub fn fits(&self) -> Vec<Fit> {
        let ledger = &self.report.reading.ledger;
        if ledger.servers.iter().filter_map(|server| ledger.whole_listing(server)).all(|it| it.tools.is_empty()) {
            return Vec::new();
        }
        let fit = |consumer: &Consumer| {
            let misfits = self.misfits(consumer);
            let troubles = misfits.chunk_by(|one, other| one.1.flaw == other.1.flaw).map(|alike| self.trouble(alike));
            Fit { consumer: consumer.name, troubles: troubles.collect() }
        };
        CONSUMERS.iter().map(fit).collect()
    }

    fn trouble(&self, alike: &[(&str, &Misfit<'_>)]) -> Trouble {
        let first = alike[0].1;
        let tools = || alike.iter().flat_map(|(_, misfit)| &misfit.tools).map(|tool| tool.name.to_string());
        let mut which = WORDS.text(if tools().count() > NAMED_TOOLS { "counted" } else { "named" });
        which = which.with("count", tools().count()).with("tools", listed(tools()));
        if self.servers.len() > 1 {
            let servers = listed(alike.iter().map(|(server, _)| (*server).to_owned()));
            which = WORDS.text("on-servers").with("tools", which).with("servers", servers);
        }
        let words = WORDS.text("misfit").with("effect", first.effect.word()).with("reason", first.reason());
        Trouble { is_fatal: first.effect.is_fatal(), words: words.with("tools", which) }
    }

    /// With their servers' names, worst first.
    pub(super) fn misfits(&self, consumer: &Consumer) -> Vec<(&str, &Misfit<'r>)> {
        let all = self.servers.iter().flat_map(|row| row.misfits.iter().map(|it| (row.asked.name.as_str(), it)));
        let mut own: Vec<_> = all.filter(|(_, misfit)| misfit.consumer.id == consumer.id).collect();
        own.sort_by_key(|(_, misfit)| (misfit.effect, misfit.flaw.name()));
        own
    }
}
