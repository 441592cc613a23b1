//! Why an action did not run: it needs the user's consent, or it cannot.

use askama::Template;
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use didcall_capture::Store;
use didcall_direct::{Consent, Subject};
use didcall_i18n::{Lang, Text};
use didcall_report::inert;
use ring::digest::{SHA256, digest};

use super::WORDS;
use super::attempt::{Attempt, Input};
use crate::html::Html;
use crate::pen::Pen;
use crate::views::Sign;

const AGREED: &str = "agreed";

/// Messages that advise an option of the command line, and what the page says in their place.
const REWORDED: [(&str, &str); 11] = [
    ("server-unknown", "server-unseen"),
    ("address-unknown", "address-unknown"),
    ("address-hidden", "address-hidden"),
    ("was-a-mock", "was-a-mock"),
    ("arguments-hidden", "arguments-hidden"),
    ("args-not-json", "not-json"),
    ("no-longer-read-only", "no-longer-read-only"),
    ("none-listed", "none-listed"),
    ("no-tool", "no-tool"),
    ("no-tool-host", "no-tool-host"),
    ("too-slow", "too-slow"),
];

pub enum Stop {
    Unagreed(Vec<Consent>),
    Refused(Text),
    /// Each names a field, and says what is wrong with it.
    Invalid(Vec<(String, Text)>),
}

impl From<Text> for Stop {
    fn from(problem: Text) -> Self {
        Self::Refused(reworded(problem))
    }
}

pub fn reworded(words: Text) -> Text {
    REWORDED.iter().find(|(key, _)| *key == words.key()).map_or(words.clone(), |(_, own)| words.moved_to(&WORDS, own))
}

/// Goes on only if the form agrees to exactly these, so a config or a call that changed since is asked about again.
pub fn obtain(consents: Vec<Consent>, input: &Input, store: &Store) -> Result<(), Stop> {
    if consents.iter().any(|consent| matches!(consent.subject, Subject::ForeignAddress)) {
        return Err(WORDS.text("foreign-address").into());
    }
    if !consents.is_empty() && input.get(AGREED) != Some(&fingerprint(&consents)) {
        return Err(Stop::Unagreed(consents));
    }
    // Consent that cannot be saved is asked for again, which harms nothing.
    consents.iter().for_each(|consent| drop(consent.remember(store)));
    Ok(())
}

fn fingerprint(consents: &[Consent]) -> String {
    let shown: Vec<_> = consents.iter().map(|consent| (consent.why.render(Lang::English), &consent.lines)).collect();
    BASE64_URL_SAFE_NO_PAD.encode(digest(&SHA256, serde_json::json!(shown).to_string().as_bytes()))
}

#[derive(Template)]
#[template(path = "actions/question.html")]
struct Question<'q> {
    pen: &'q Pen<'q>,
    path: &'q str,
    consents: &'q [Consent],
    /// The form that led here, to be sent again.
    fields: Vec<&'q (String, String)>,
}

#[derive(Template)]
#[template(path = "actions/refusal.html")]
struct Refusal<'r> {
    pen: &'r Pen<'r>,
    problem: &'r Text,
}

pub fn refusal(pen: &Pen<'_>, problem: &Text) -> Html {
    Html::of(&Refusal { pen, problem })
}

impl<T> Attempt<T> {
    /// What `done` draws if the action ran, and else the question or the refusal.
    pub fn html(&self, pen: &Pen<'_>, path: &str, done: impl FnOnce(&T) -> Html) -> Html {
        match &self.outcome {
            Ok(outcome) => done(outcome),
            Err(Stop::Unagreed(consents)) => {
                let fields = self.input.fields.iter().filter(|(name, _)| name != AGREED).collect();
                Html::of(&Question { pen, path, consents, fields })
            }
            Err(Stop::Refused(problem)) => refusal(pen, problem),
            Err(Stop::Invalid(faults)) => refusal(pen, &WORDS.text("invalid").with("count", faults.len())),
        }
    }

    pub fn fault_of(&self, field: &str) -> Option<&Text> {
        let Err(Stop::Invalid(faults)) = &self.outcome else { return None };
        faults.iter().find(|(name, _)| name == field).map(|(_, fault)| fault)
    }
}
