//! Markup that a template made, and that another may therefore take in as it is.

use std::fmt;

use askama::Template;
use askama::filters::HtmlSafe;

#[derive(Clone, Default)]
pub struct Html(String);

impl Html {
    pub fn of(template: &impl Template) -> Self {
        Self(template.render().expect("writing to a string does not fail"))
    }

    pub fn into_string(self) -> String {
        self.0
    }
}

impl fmt::Display for Html {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl HtmlSafe for Html {}
