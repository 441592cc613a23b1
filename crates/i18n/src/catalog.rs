//! A pair of Fluent files, each parsed when it is first needed.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use crate::{Lang, Text};

pub struct Catalog {
    sources: [&'static str; 2],
    bundles: [OnceLock<FluentBundle<FluentResource>>; 2],
}

impl Catalog {
    pub const fn new(english: &'static str, chinese: &'static str) -> Self {
        Self { sources: [english, chinese], bundles: [OnceLock::new(), OnceLock::new()] }
    }

    pub fn text(&'static self, key: &'static str) -> Text {
        Text::new(self, key)
    }

    /// What keeps the two languages from being interchangeable. Each crate's tests hold this empty.
    pub fn flaws(&self) -> Vec<String> {
        let mut flaws = Vec::new();
        for (lang, source) in Lang::ALL.into_iter().zip(self.sources) {
            if let Err((_, errors)) = FluentResource::try_new(source.to_owned()) {
                flaws.extend(errors.iter().map(|error| format!("{}: {error}", lang.tag())));
            }
        }
        let [english, chinese] = self.sources.map(outline);
        flaws.extend(english.symmetric_difference(&chinese).map(|part| format!("only one language has {part}")));
        flaws
    }

    /// A missing message or value is a bug. It panics in tests, and shows its name to a user.
    pub(crate) fn format(&self, lang: Lang, key: &str, variant: Option<&str>, values: &FluentArgs<'_>) -> String {
        let bundle = self.bundle(lang);
        let mut errors = Vec::new();
        let pattern = bundle.get_message(key).and_then(|message| {
            variant.and_then(|name| message.get_attribute(name)).map(|it| it.value()).or(message.value())
        });
        let words = pattern.map(|pattern| bundle.format_pattern(pattern, Some(values), &mut errors));
        debug_assert!(words.is_some() && errors.is_empty(), "message {key} in {}: {errors:?}", lang.tag());
        words.map_or_else(|| key.to_owned(), Into::into)
    }

    fn bundle(&self, lang: Lang) -> &FluentBundle<FluentResource> {
        self.bundles[lang as usize].get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent(lang.tag().parse().into_iter().collect());
            // The invisible marks that Fluent puts around values would spoil copied commands.
            bundle.set_use_isolating(false);
            let source = self.sources[lang as usize].to_owned();
            bundle.add_resource_overriding(FluentResource::try_new(source).unwrap_or_else(|(partial, _)| partial));
            bundle
        })
    }
}

/// Each message's and variant's key, and each of its variables as `key $variable`.
fn outline(source: &str) -> BTreeSet<String> {
    let name = |text: &str| text.chars().take_while(|&c| c.is_ascii_alphanumeric() || c == '-' || c == '_').collect();
    let (mut parts, mut key) = (BTreeSet::new(), String::new());
    for line in source.lines().filter(|line| !line.starts_with('#')) {
        if line.starts_with(|c: char| c.is_ascii_alphabetic()) {
            key = name(line);
            parts.insert(key.clone());
        } else if let Some(variant) = line.trim_start().strip_prefix('.').filter(|rest| rest.contains(" =")) {
            key = format!("{key}.{}", name(variant) as String);
            parts.insert(key.clone());
        }
        parts.extend(line.split("{ $").skip(1).map(|rest| format!("{key} ${}", name(rest) as String)));
    }
    parts
}
