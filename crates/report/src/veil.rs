//! The one way out for captured text that goes into a file for other people.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use didcall_capture::secrets::{self, HIDDEN, Sign};
use didcall_diagnose::{Evidence, Excerpt};
use didcall_i18n::{Lang, Text};

use crate::{SHARING, inert};

/// The values of a message that name something or choose a wording. Any other string, such as a new one, is content.
const NAMING_VALUES: &[&str] = &[
    "agreed",
    "call",
    "described",
    "dispatcher",
    "flaw",
    "header",
    "method",
    "model",
    "module",
    "name",
    "nearest",
    "offered",
    "other",
    "outcome",
    "piece",
    "revision",
    "right",
    "rule",
    "run",
    "server",
    "servers",
    "side",
    "tap",
    "taps",
    "tool",
    "tools",
    "transport",
    "variable",
    "version",
    "who",
];

/// Masks secrets, keeps count of them, and may leave out all content too.
pub struct Veil {
    hides_content: bool,
    /// The different secrets of each kind: a message's key, and the name that held them if one did.
    secrets: RefCell<BTreeMap<(&'static str, String), BTreeSet<String>>>,
}

/// How many different secrets of one kind were masked.
pub struct Masked {
    pub kind: Text,
    pub count: usize,
}

impl Veil {
    pub fn showing_content() -> Self {
        Self { hides_content: false, secrets: RefCell::default() }
    }

    pub fn hiding_content() -> Self {
        Self { hides_content: true, ..Self::showing_content() }
    }

    pub fn hides_content(&self) -> bool {
        self.hides_content
    }

    /// A tool, server, model or version, on one line.
    pub fn name(&self, name: &str) -> String {
        self.learn(name);
        inert::line(name).into_owned()
    }

    /// A prompt, arguments, a result or a log. It keeps its lines and tabs.
    pub fn content(&self, text: &str) -> Option<String> {
        (!self.hides_content).then(|| {
            self.learn(text);
            inert::text(text)
        })
    }

    /// A message. Without content, it keeps its sentence, names and numbers.
    pub fn say(&self, text: &Text, lang: Lang) -> String {
        let hidden = |name: &str, value: &str| self.hides_content && !is_naming(name, value);
        let text = text.replacing(&|name, value| hidden(name, value).then(|| SHARING.text("left-out").into()));
        text.render_with(lang, &|value| self.name(value).into())
    }

    pub fn excerpt(&self, evidence: &Evidence) -> Option<Excerpt> {
        let excerpt = (!self.hides_content).then(|| evidence.excerpt())?;
        if excerpt.text.contains(HIDDEN) {
            self.learn(&evidence.text);
        }
        Some(inert::excerpt(excerpt))
    }

    /// What has been masked so far.
    pub fn masked(&self) -> Vec<Masked> {
        let secrets = self.secrets.borrow();
        let kinds = secrets.iter().map(|((key, name), found)| (SHARING.text(key).with("name", name), found.len()));
        kinds.map(|(kind, count)| Masked { kind, count }).collect()
    }

    fn learn(&self, text: &str) {
        for secret in secrets::find(text) {
            let (key, name) = match secret.sign {
                Sign::Name(name) => ("masked-name", name),
                Sign::KeyPrefix => ("masked-key", ""),
                Sign::UrlPassword => ("masked-url-password", ""),
                Sign::Scheme => ("masked-scheme", ""),
                Sign::PrivateKey => ("masked-private-key", ""),
            };
            self.secrets.borrow_mut().entry((key, name.into())).or_default().insert(text[secret.place].into());
        }
    }
}

/// A model may write arguments where a tool's name belongs, so the value has to look the part too.
fn is_naming(name: &str, value: &str) -> bool {
    NAMING_VALUES.contains(&name) && !value.contains(['"', '{', '=', '\n'])
}
