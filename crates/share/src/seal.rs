//! A verdict without its traffic. Nothing is copied from a capture, so nothing has to be found and removed.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use didcall_capture::{Entry, Header, Mark, Record, Source, capture_bytes};
use didcall_diagnose::sealed::{Sealed, SealedCall, SealedFinding};
use didcall_diagnose::{Call, CallId, Checkpoint, Finding};
use didcall_i18n::{Lang, Text};
use didcall_report::{Parties, Report, Veil};
use jiff::Timestamp;

/// Names the capture of what has no server.
const NO_SERVER: &str = "model";

/// One capture for each server.
pub fn captures(report: &Report<'_>, veil: &Veil) -> Vec<Vec<u8>> {
    let sealer = Sealer { report, veil, chosen: report.verdict.calls.iter().map(|call| call.id).collect() };
    let mut by_server: BTreeMap<&str, Vec<(Timestamp, Sealed)>> = BTreeMap::new();
    for call in &report.verdict.calls {
        let server = call.server().map_or(NO_SERVER, |server| &server.name);
        by_server.entry(server).or_default().push((call.at, sealer.call(call)));
    }
    for finding in &report.verdict.findings {
        let server = finding.server.as_deref().unwrap_or(NO_SERVER);
        by_server.entry(server).or_default().push((finding.first_at, sealer.finding(finding)));
    }
    if by_server.is_empty() {
        by_server.insert(NO_SERVER, Vec::new());
    }
    let capture = |(server, mut sealed): (&str, Vec<(Timestamp, Sealed)>)| {
        sealed.sort_by_key(|(at, _)| *at);
        let [first, last] = [sealed.first(), sealed.last()].map(|it| it.map_or(report.reading.now, |(at, _)| *at));
        let header = Header { pid: 0, excerpt: true, ..Header::new(veil.name(server), Source::Import) };
        let json = |sealed| Box::new(serde_json::to_value(sealed).expect("a verdict is plain data"));
        let marks = sealed.into_iter().map(|(at, sealed)| (at, Mark::Judged(json(sealed))));
        let marks = marks.chain([(last, Mark::FileEnded)]).map(|(at, mark)| (at, Entry::Mark(mark)));
        let entries = [(first, Entry::Opened(Arc::new(header)))].into_iter().chain(marks);
        capture_bytes(entries.zip(0..).map(|((at, entry), number)| Record { number, at, exchange: 0, entry }))
    };
    by_server.into_iter().map(capture).collect()
}

struct Sealer<'s> {
    report: &'s Report<'s>,
    veil: &'s Veil,
    chosen: HashSet<CallId>,
}

impl Sealer<'_> {
    fn word(&self, text: &Text) -> [String; 2] {
        Lang::ALL.map(|lang| self.veil.say(text, lang))
    }

    fn name(&self, name: &Option<String>) -> Option<String> {
        name.as_deref().map(|name| self.veil.name(name))
    }

    fn call(&self, call: &Call<'_>) -> Sealed {
        let parties = Parties::of(self.report, call);
        Sealed::Call(Box::new(SealedCall {
            id: call.id,
            tool: self.veil.name(call.tool()),
            has_server: call.server().is_some(),
            standing: call.standing,
            details: std::array::from_fn(|index| self.word(&self.report.detail(call, Checkpoint::ALL[index]))),
            model: self.name(&parties.model),
            api: self.name(&parties.api),
            host: self.name(&parties.host),
            server: self.name(&parties.server),
            revision: self.name(&parties.revision),
            transport: parties.transport.map(|transport| self.word(&transport)),
        }))
    }

    fn finding(&self, finding: &Finding) -> Sealed {
        Sealed::Finding(Box::new(SealedFinding {
            rule: finding.rule.id.into(),
            severity: finding.severity,
            certainty: finding.certainty,
            checkpoint: finding.checkpoint,
            layer: finding.layer,
            server: self.name(&finding.server),
            tool: self.name(&finding.tool),
            calls: finding.calls.iter().copied().filter(|call| self.chosen.contains(call)).collect(),
            count: finding.count,
            last_at: finding.last_at,
            made_good: finding.made_good,
            breaks: finding.breaks,
            message: self.word(&finding.message()),
            fix: self.word(&finding.fix()),
        }))
    }
}
