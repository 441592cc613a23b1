//! The table of providers and hosts.

use didcall_diagnose::fit::{CONSUMERS, Consumer, Misfit};

use super::{CheckReport, WORDS};
use crate::report::listed;
use crate::terminal::{BOLD, DIM, GREEN, PLAIN, Page, YELLOW, pad, widest};

/// More tools than this are counted rather than named.
const NAMED_TOOLS: usize = 3;

impl<'r> CheckReport<'r> {
    pub(super) fn table(&self, page: &mut Page<'_>) {
        let ledger = &self.report.reading.ledger;
        if ledger.servers.iter().filter_map(|server| ledger.whole_listing(server)).all(|it| it.tools.is_empty()) {
            return;
        }
        page.gap();
        page.prose(&[], (BOLD, &page.say(&WORDS.text("consumers"))));
        let (fine, troubled): (Vec<_>, Vec<_>) = CONSUMERS.iter().partition(|it| self.misfits(it).is_empty());
        let width = widest(troubled.iter().map(|consumer| consumer.name)) + 2;
        for consumer in troubled {
            for (number, alike) in self.misfits(consumer).chunk_by(|one, other| one.1.flaw == other.1.flaw).enumerate()
            {
                let first = alike[0].1;
                let tools = || alike.iter().flat_map(|(_, misfit)| &misfit.tools).map(|tool| tool.name.to_string());
                let mut which = WORDS.text(if tools().count() > NAMED_TOOLS { "counted" } else { "named" });
                which = which.with("count", tools().count()).with("tools", listed(tools()));
                if self.servers.len() > 1 {
                    let servers = listed(alike.iter().map(|(server, _)| (*server).to_owned()));
                    which = WORDS.text("on-servers").with("tools", which).with("servers", servers);
                }
                let cell = WORDS.text("misfit").with("effect", first.effect.word()).with("reason", first.reason());
                let sign = if first.effect.is_fatal() { (YELLOW, "  ! ") } else { (DIM, "  - ") };
                let name = pad(if number == 0 { consumer.name } else { "" }, width);
                page.prose(&[sign, (PLAIN, &name)], (PLAIN, &page.say(&cell.with("tools", which))));
            }
        }
        if !fine.is_empty() {
            let names: Vec<_> = fine.iter().map(|consumer| consumer.name).collect();
            page.prose(&[(GREEN, "  ✓ ")], (PLAIN, &names.join(&page.say(&crate::WORDS.text("comma")))));
        }
    }

    /// With their servers' names, worst first.
    pub(super) fn misfits(&self, consumer: &Consumer) -> Vec<(&str, &Misfit<'r>)> {
        let all = self.servers.iter().flat_map(|row| row.misfits.iter().map(|it| (row.asked.name.as_str(), it)));
        let mut own: Vec<_> = all.filter(|(_, misfit)| misfit.consumer.id == consumer.id).collect();
        own.sort_by_key(|(_, misfit)| (misfit.effect, misfit.flaw.name()));
        own
    }
}
