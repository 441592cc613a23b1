//! How well a request on the MCP wire fits a call that a model made.

use std::cell::OnceCell;
use std::rc::Rc;
use std::time::Duration;

use didcall_prose::Gist;
use serde_json::Value;

use super::arguments;
use super::emission::Emission;
use super::names::{Words, names_identifier};
use super::relay::relays;
use crate::Attempt;
use crate::ledger::between;

/// With neither an id nor equal arguments, only a request that follows this soon is taken for the model's call.
const LOOSE_WAIT: Duration = Duration::from_secs(300);

/// Compares field by field, so the best fit is the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Likeness {
    pub link: Link,
    on_its_server: bool,
    /// Whether the model was given this request's reply for this call.
    told_its_reply: bool,
    equal_fields: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Link {
    /// The same arguments under another name.
    Arguments,
    /// The same tool with other arguments.
    Tool,
    ToolAndArguments,
    /// The host put the model's id in `_meta`.
    Id,
}

/// A request with what it takes to compare it.
pub(super) struct Sent<'a, 'l> {
    pub attempt: &'a Attempt<'l>,
    words: Words,
    arguments: OnceCell<Option<Rc<Value>>>,
}

impl<'a, 'l> Sent<'a, 'l> {
    pub fn new(attempt: &'a Attempt<'l>) -> Self {
        Self { attempt, words: Words::of(attempt.name()), arguments: OnceCell::new() }
    }

    pub fn arguments(&self) -> Option<&Value> {
        let parse = || match self.attempt.request.call() {
            Some(_) => arguments::parse(self.attempt.arguments()),
            None => arguments::parse(&self.attempt.request.raw).map(|mut request| request["params"].take()),
        };
        self.arguments.get_or_init(|| parse().map(Rc::new)).as_deref()
    }

    pub fn likeness(&self, emission: &Emission<'l>) -> Option<Likeness> {
        let (attempt, emitted) = (self.attempt, &emission.emitted);
        let lists_it = |target: &crate::Target<'l>| target.tool.name == attempt.name();
        let on_its_server = emitted.target.is_some_and(|target| target.server.key == attempt.server.key);
        let same_tool = emission.candidates.iter().any(|candidate| lists_it(&candidate.target))
            // A host that maps names back wrongly sends a piece of the offered name, or all of it.
            || emission.words.holds(&self.words) && (emitted.target.is_none() || attempt.tool_unknown() || attempt.success().is_none());
        let written = emission.arguments();
        if attempt.request.call().is_some() && emitted.arguments == attempt.arguments() {
            self.arguments.get_or_init(|| written.clone());
        }
        let both = written.as_deref().zip(self.arguments());
        let (equal_fields, fields) = both.map_or((0, 0), |(written, sent)| arguments::overlap(written, sent));
        let same_arguments = both.is_some_and(|(written, sent)| arguments::kept(written, sent));
        let told_its_reply =
            attempt.answer().zip(emitted.told()).is_some_and(|(answer, told)| relays(told.text(), answer));

        let soon = between(emission.opened(), attempt.request.origin.at) < LOOSE_WAIT;
        let refused = matches!(emitted.told_gist, Some(Gist::Denial));
        let expected = emitted.target.is_some() || emitted.offered.is_none() || told_its_reply;
        let akin = equal_fields > 0 || told_its_reply || both.is_none() || attempt.arguments() == "{}" || fields == 1;
        let link = if self.bears_id_of(emission) && (same_tool || same_arguments && fields > 0) {
            Link::Id
        } else if refused && !told_its_reply {
            return None;
        } else if same_tool && same_arguments && (equal_fields > 0 || fields == 0 || soon) {
            Link::ToolAndArguments
        } else if same_tool && soon && expected && akin {
            Link::Tool
        } else if same_arguments && equal_fields > 0 && soon && expected && (on_its_server || told_its_reply) {
            Link::Arguments
        } else {
            return None;
        };
        Some(Likeness { link, on_its_server, told_its_reply, equal_fields })
    }

    pub fn has_arguments_of(&self, emission: &Emission<'l>) -> bool {
        let both = emission.arguments().zip(self.arguments());
        emission.words.holds(&self.words) && both.is_some_and(|(written, sent)| arguments::kept(&written, sent))
    }

    /// Whether a call that [may be a script](Emission::may_be_a_script) is code that makes this request.
    pub fn is_made_by(&self, script: &Emission<'l>) -> bool {
        let emitted = &script.emitted;
        let name = self.attempt.name();
        let spellings =
            [name.to_owned(), name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_"), camel_case(name)];
        let calls_it = spellings.iter().any(|name| names_identifier(&emitted.arguments, name));
        self.bears_id_of(script) || calls_it
    }

    pub fn model_ids(&self) -> &'l [didcall_wire::Str] {
        self.attempt.request.extras().map_or(&[], |extras| &extras.model_ids)
    }

    fn bears_id_of(&self, emission: &Emission<'l>) -> bool {
        let Some((_, call)) = emission.emitted.call else { return false };
        self.model_ids().iter().any(|id| !id.is_empty() && (*id == call.id || *id == call.item_id))
    }
}

fn camel_case(name: &str) -> String {
    let mut parts = name.split(['_', '-', '.']);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |name, part| {
        let initial = part.ceil_char_boundary(1);
        name + &part[..initial].to_uppercase() + &part[initial..]
    })
}
