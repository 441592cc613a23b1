//! The calls, findings and expectations of `why --json` one by one, for a file that leaves the machine.

use std::io::{self, Write};

use didcall_diagnose::{Attempt, Excerpt};
use didcall_i18n::Lang;
use serde::Serialize;

use super::{JsonCall, JsonEvidence, JsonExpectation, JsonFinding, Spelled};
use crate::{Report, Veil};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Row<'v> {
    Call {
        #[serde(flatten)]
        call: JsonCall<'v>,
        arguments: Option<String>,
        result: Option<String>,
    },
    Finding(JsonFinding<'v>),
    Expectation(JsonExpectation),
}

impl Report<'_> {
    pub fn write_json_lines(&self, out: &mut dyn Write, veil: &Veil, lang: Lang) -> io::Result<()> {
        let mut write =
            |row: Row<'_>| serde_json::to_writer(&mut *out, &row).map_err(io::Error::from).and_then(|()| writeln!(out));
        let (spelled, name) = (Spelled::default(), |name: &str| veil.name(name).into());
        for call in &self.verdict.calls {
            let arguments = call.attempt().map(Attempt::arguments).or(call.emitted.as_ref().map(|it| &*it.arguments));
            write(Row::Call {
                call: JsonCall { tool: name(call.tool()), ..JsonCall::of(call, &spelled) },
                arguments: arguments.and_then(|arguments| veil.content(arguments)),
                result: call.answer().and_then(|answer| veil.content(&answer.text())),
            })?;
        }
        for finding in &self.verdict.findings {
            let evidence = finding.evidence.iter().map(|evidence| {
                let excerpt = veil.excerpt(evidence).unwrap_or(Excerpt { text: String::new(), mark: None });
                JsonEvidence::showing(evidence, excerpt, lang)
            });
            write(Row::Finding(JsonFinding {
                tool: finding.tool.as_deref().map(name),
                message: veil.say(&finding.message(), lang),
                fix: veil.say(&finding.fix(), lang),
                evidence: evidence.collect(),
                ..JsonFinding::of(finding, lang)
            }))?;
        }
        self.rulings.iter().try_for_each(|ruling| {
            let said = JsonExpectation::of(ruling, |text| veil.say(text, lang));
            write(Row::Expectation(JsonExpectation { text: veil.name(&ruling.expectation.text), ..said }))
        })
    }
}
