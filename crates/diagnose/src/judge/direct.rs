//! When didcall's own client asked the server, no host and no model took part. Findings about that say so.

use didcall_i18n::{Catalog, Lang, catalog};

use crate::ledger::Ledger;
use crate::rules::Check;
use crate::{Finding, Layer};

static WORDS: Catalog = catalog!("direct");

pub(super) fn attribute(ledger: &Ledger, finding: &mut Finding) {
    let is_own = |evidence: &crate::Evidence| ledger.tap_at(evidence.origin).header.source.is_own_client();
    // A forecast is about the hosts that will come.
    let foretells = finding.rule.checks.iter().all(|check| matches!(check, Check::Forecast(_)));
    if foretells || !finding.evidence.first().is_some_and(is_own) {
        return;
    }
    if matches!(finding.layer, Layer::Host | Layer::Model) {
        finding.layer = Layer::Protocol;
    }
    for evidence in
        finding.evidence.iter_mut().filter(|it| matches!(it.kind, "http-request" | "host-output" | "server-request"))
    {
        evidence.kind = "own-request";
    }
    let own_words = match (finding.rule.id, finding.message().key()) {
        ("server-command-not-found", "message") => Some(("not-on-path", "fix-install")),
        // didcall falls back unless the user pinned the revision.
        ("discover-fallback-missing", "message") => Some(("pinned-too-new", "fix-unpin")),
        _ => None,
    };
    if let Some((message, fix)) = own_words {
        return finding.reword(finding.message().moved_to(&WORDS, message), fix);
    }
    let (message, fix) = (finding.message(), finding.fix());
    if message.render_with(Lang::English, &|_| "".into()).to_lowercase().contains("the host") {
        finding.reword(WORDS.text("standing-in").with("message", message).with("fix", fix), "fix");
    }
}

#[test]
fn both_languages_say_the_same() {
    assert_eq!(WORDS.flaws(), [""; 0]);
}
