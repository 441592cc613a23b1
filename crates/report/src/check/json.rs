//! `check --json`: what `why --json` has, with the servers and the table.

use std::io::{self, Write};

use didcall_diagnose::fit::{CONSUMERS, Consumer, Misfit};
use didcall_i18n::Lang;
use serde_json::{Value, json};

use super::{CheckReport, Row};
use crate::inert;

impl<'r> CheckReport<'r> {
    pub fn write_json(&self, out: &mut impl Write, lang: Lang) -> io::Result<()> {
        let misfit = |(server, misfit): (&str, &Misfit<'_>)| {
            json!({
                "server": inert::line(server),
                "tools": Vec::from_iter(misfit.tools.iter().map(|tool| inert::line(&tool.name))),
                "effect": misfit.effect.name(),
                "flaw": misfit.flaw.name(),
                "reason": inert::say(&misfit.reason(), lang),
            })
        };
        let consumer = |consumer: &Consumer| {
            let misfits = Vec::from_iter(self.misfits(consumer).into_iter().map(misfit));
            json!({"id": consumer.id, "name": consumer.name, "misfits": misfits})
        };
        let more = json!({
            "servers": Vec::from_iter(self.servers.iter().map(|row| self.server_json(row, lang))),
            "compatibility": Vec::from_iter(CONSUMERS.iter().map(consumer)),
        });
        self.report.write_json_with(out, lang, more)
    }

    fn server_json(&self, row: &Row<'r>, lang: Lang) -> Value {
        let ledger = &self.report.reading.ledger;
        let connection = self.connection(row);
        let stream = row.server.filter(|_| self.idled).and_then(|server| ledger.idle_stream(server)).map(|stream| {
            json!({"open_seconds": stream.lasted.as_secs_f64(), "cut_after_seconds": stream.cut_after.map(|it| it.as_secs_f64())})
        });
        json!({
            "name": inert::line(&row.asked.name),
            "transport": connection.map(|connection| connection.transport.name()),
            "revision": connection.and_then(|connection| connection.revision()).map(inert::line),
            "tools": row.server.and_then(|server| ledger.whole_listing(server)).map(|listing| listing.tools.len()),
            "problem": row.problem().map(|problem| inert::say(&problem, lang)),
            "idle_stream": stream,
        })
    }
}
