//! One entry of a transcript: a message, a reply with the doubts about it, a call, or a notice.

use askama::Template;
use didcall_chat::{CallStatus, Entry, Remark, Reply};
use didcall_diagnose::Severity;
use didcall_report::inert;

use super::WORDS;
use super::markdown::markdown;
use crate::code::{Code, indented};
use crate::html::Html;
use crate::pen::Pen;
use crate::place::Place;
use crate::views::{Sign, strip};

pub fn html(pen: &Pen<'_>, entry: &Entry) -> Html {
    match entry {
        Entry::User(text) => message(pen, text),
        Entry::Model(reply) => {
            let [text, reasoning] =
                [&reply.text, &reply.reasoning].map(|it| if reply.done { it } else { inert::settled(it) });
            let text = (!text.trim().is_empty()).then(|| markdown(text));
            Html::of(&Said { pen, reply, text, reasoning: inert::text(reasoning.trim()) })
        }
        Entry::Call(call) => Html::of(&Made::new(pen, call)),
        Entry::Notice(words) => Html::of(&Notice { words: pen.say(words) }),
    }
}

pub fn message(pen: &Pen<'_>, text: &str) -> Html {
    Html::of(&Message { pen, text: inert::text(text) })
}

#[derive(Template)]
#[template(path = "chat/message.html")]
struct Message<'m> {
    pen: &'m Pen<'m>,
    text: String,
}

#[derive(Template)]
#[template(source = r#"<p class="notice warn">{{ words }}</p>"#, ext = "html")]
struct Notice {
    words: String,
}

#[derive(Template)]
#[template(path = "chat/reply.html")]
struct Said<'s> {
    pen: &'s Pen<'s>,
    reply: &'s Reply,
    text: Option<Html>,
    reasoning: String,
}

#[derive(Template)]
#[template(path = "chat/call.html")]
struct Made<'m> {
    pen: &'m Pen<'m>,
    call: &'m CallStatus,
    sign: Sign,
    state: String,
    strip: Option<Html>,
    arguments: Html,
    /// All that an approval would send, if masking or cutting hides some of it.
    exact: Option<Vec<String>>,
    result: Option<Html>,
}

impl<'m> Made<'m> {
    fn new(pen: &'m Pen<'m>, call: &'m CallStatus) -> Self {
        let (sign, state) = match call.standing {
            _ if call.awaiting_approval => (Sign::WAITING, pen.chat("awaiting")),
            Some(standing) => (Sign::of_outcome(standing.outcome), pen.term(standing.outcome.name())),
            None if call.result.is_some() => (Sign::UNSEEN, pen.word("unseen")),
            None => (Sign::WAITING, pen.chat("working")),
        };
        let alarm = call.findings.iter().find(|it| it.severity != Severity::Note).filter(|_| sign == Sign::GOOD);
        let whole = Some(&call.arguments).filter(|_| call.awaiting_approval).map(|text| indented(text));
        let exact = whole.filter(|whole| call.arguments.len() > pen.room() || inert::text(whole) != *whole);
        Self {
            pen,
            call,
            sign: alarm.map_or(sign, |alarm| Sign::of_severity(alarm.severity)),
            state,
            strip: call.standing.map(|standing| strip(pen, standing)),
            arguments: Code::of(pen, &call.arguments).html(pen),
            exact: exact.map(|whole| whole.lines().map(|line| inert::unmasked(line).into_owned()).collect()),
            result: call.result.as_deref().map(|result| Code::of(pen, result).html(pen)),
        }
    }

    fn progress(&self) -> String {
        self.pen.own(&WORDS.text("progress").with("count", self.call.progress))
    }
}

#[derive(Template)]
#[template(path = "chat/remarks.html")]
struct Remarks<'r> {
    pen: &'r Pen<'r>,
    remarks: &'r [Remark],
}

fn remarks(pen: &Pen<'_>, remarks: &[Remark]) -> Html {
    Html::of(&Remarks { pen, remarks })
}
