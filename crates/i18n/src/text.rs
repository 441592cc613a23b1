//! A message with its values, not yet in any language.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use fluent_bundle::{FluentArgs, FluentValue};

use crate::{Catalog, Lang};

#[derive(Clone)]
pub struct Text {
    catalog: &'static Catalog,
    key: &'static str,
    variant: Option<&'static str>,
    values: Vec<(&'static str, Value)>,
}

#[derive(Clone, Debug)]
pub enum Value {
    String(String),
    Number(i64),
    /// Shown as `850 ms`, `2.4 s` or `75 s`: the same in both languages.
    Time(Duration),
    Text(Text),
    /// A message that was rendered elsewhere, in each of [`Lang::ALL`].
    Worded([String; 2]),
}

impl Text {
    pub(crate) fn new(catalog: &'static Catalog, key: &'static str) -> Self {
        Self { catalog, key, variant: None, values: Vec::new() }
    }

    pub fn key(&self) -> &'static str {
        self.key
    }

    pub fn has(&self, name: &str) -> bool {
        self.values.iter().any(|(given, _)| *given == name)
    }

    #[must_use]
    pub fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.values.push((name, value.into()));
        self
    }

    /// Prefers the Fluent attribute of this name, in this message and its siblings, where they have one.
    #[must_use]
    pub fn in_variant(self, name: &'static str) -> Self {
        Self { variant: Some(name), ..self }
    }

    /// Another message of the same catalogue, with the same values.
    #[must_use]
    pub fn sibling(&self, key: &'static str) -> Self {
        Self { key, ..self.clone() }
    }

    /// A message of another catalogue, with the same values.
    #[must_use]
    pub fn moved_to(&self, catalog: &'static Catalog, key: &'static str) -> Self {
        Self { catalog, ..self.sibling(key) }
    }

    /// The same message with other values in place of some strings, also in the messages inside it.
    #[must_use]
    pub fn replacing(&self, stand_in: &dyn Fn(&str, &str) -> Option<Value>) -> Self {
        let values = self.values.iter().map(|(name, value)| match value {
            Value::String(string) => (*name, stand_in(name, string).unwrap_or_else(|| value.clone())),
            Value::Text(text) => (*name, text.replacing(stand_in).into()),
            Value::Number(_) | Value::Time(_) | Value::Worded(_) => (*name, value.clone()),
        });
        Self { values: values.collect(), ..*self }
    }

    pub fn render(&self, lang: Lang) -> String {
        self.render_with(lang, &|value| value.into())
    }

    /// Passes each string value through `clean`, since values may come from captured traffic.
    pub fn render_with(&self, lang: Lang, clean: &dyn Fn(&str) -> Cow<'_, str>) -> String {
        let values = self.values.iter().map(|(name, value)| {
            let value: FluentValue<'_> = match value {
                Value::String(string) => clean(string).into(),
                Value::Number(number) => number.into(),
                Value::Worded(wordings) => clean(&wordings[lang as usize]).into(),
                Value::Time(time) => spell(*time).into(),
                Value::Text(text) => text.render_with(lang, clean).into(),
            };
            (*name, value)
        });
        self.catalog.format(lang, self.key, self.variant, &values.collect::<FluentArgs<'_>>())
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.render(Lang::English).fmt(out)
    }
}

impl From<Text> for Value {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

fn spell(time: Duration) -> String {
    match time.as_millis() {
        0 => "<1 ms".to_owned(),
        millis @ 1..1000 => format!("{millis} ms"),
        1000..10_000 => format!("{:.1} s", time.as_secs_f64()),
        _ => format!("{:.0} s", time.as_secs_f64()),
    }
}

macro_rules! values_from {
    ($($from:ty),+ => |$value:ident| $convert:expr) => {$(
        impl From<$from> for Value {
            fn from($value: $from) -> Self {
                $convert
            }
        }
    )+};
}
values_from!(String => |string| Self::String(string));
values_from!(&str, &String, Cow<'_, str> => |string| Self::String(string.into()));
values_from!(u16, i32, u32 => |number| Self::Number(number.into()));
values_from!(i64 => |number| Self::Number(number));
values_from!(usize, u64 => |number| Self::Number(number.try_into().unwrap_or(i64::MAX)));
values_from!(Duration => |time| Self::Time(time));
