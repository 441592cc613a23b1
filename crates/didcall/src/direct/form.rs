//! Answers what a server asks its user in the middle of a call.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex};

use didcall_client::session::Elicit;
use didcall_client::typing::Shape;
use didcall_direct::arguments;
use didcall_i18n::{Lang, Text};
use didcall_report::inert;
use serde_json::{Map, Value, json};

use super::{WORDS, listing};
use crate::server::is_yes;

pub struct Form {
    pub server: String,
    pub lang: Lang,
    /// Field names and texts from `--answer`.
    pub answers: Vec<(String, String)>,
    /// Whether to take the defaults without asking.
    pub yes: bool,
}

impl Form {
    pub fn into_callback(self) -> Elicit {
        // One question at a time.
        let form = Arc::new(Mutex::new(self));
        Arc::new(move |request| {
            let form = Arc::clone(&form);
            let answering = tokio::task::spawn_blocking(move || form.lock().ok()?.answer(&request));
            Box::pin(async { answering.await.ok().flatten().unwrap_or_else(|| json!({"action": "cancel"})) })
        })
    }

    /// `None` if there is nobody to ask, or they ended the input.
    fn answer(&self, request: &Value) -> Option<Value> {
        let message = request["message"].as_str().unwrap_or_default();
        self.say(&WORDS.text("server-asks").with("server", &self.server).with("message", message));
        if let Some(url) = request["url"].as_str() {
            let _ = writeln!(anstream::stderr(), "  {}", inert::unmasked(url));
            let done = is_yes(&self.ask(&WORDS.text("visit"))?);
            return Some(json!({"action": if done { "accept" } else { "decline" }}));
        }
        let scripted = self.yes || !self.answers.is_empty();
        if !scripted && !is_yes(&self.ask(&WORDS.text("will-answer"))?) {
            return Some(json!({"action": "decline"}));
        }
        let (schema, mut content) = (Shape::of(&request["requestedSchema"]), Map::new());
        for (name, shape) in schema.properties() {
            let required = schema.required().any(|it| it == name);
            content.extend(self.field(name, shape, required, scripted)?.map(|value| (name.to_owned(), value)));
        }
        Some(json!({"action": "accept", "content": content}))
    }

    fn field(&self, name: &str, shape: Shape<'_>, required: bool, scripted: bool) -> Option<Option<Value>> {
        let given = self.answers.iter().filter(|(field, _)| field == name);
        let (mut texts, mut asked): (Vec<_>, _) = (given.map(|(_, text)| text.clone()).collect(), scripted);
        let default = shape.own.get("default");
        loop {
            if !texts.is_empty() {
                match arguments::read(name, shape, &texts) {
                    Ok(value) => return Some(value.get().parse().ok()),
                    Err(problem) => self.say(&problem),
                }
            } else if asked && (default.is_some() || !required) {
                return Some(default.cloned());
            }
            let line = self.ask(&WORDS.text("field").with("name", name).with("about", listing::about(shape)))?;
            (texts, asked) = (Some(line).filter(|line| !line.is_empty()).into_iter().collect(), true);
        }
    }

    fn ask(&self, question: &Text) -> Option<String> {
        if !io::stdin().is_terminal() {
            self.say(&WORDS.text("nobody-to-ask"));
            return None;
        }
        let _ = write!(anstream::stderr(), "  {} ", inert::say(question, self.lang));
        io::stdin().lines().next()?.ok()
    }

    fn say(&self, words: &Text) {
        let _ = writeln!(anstream::stderr(), "{}", inert::say(words, self.lang));
    }
}
