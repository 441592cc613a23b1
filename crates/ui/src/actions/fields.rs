//! A tool's schema as the fields of a form, and what was typed in them as its arguments.

use didcall_client::typing::Shape;
use didcall_direct::arguments::{self, Members};
use didcall_i18n::Text;
use serde_json::Value;
use serde_json::value::RawValue;

use super::WORDS;
use super::attempt::Input;

/// The field for what no other can hold: an empty string, an unlisted name, or a value that breaks the schema.
pub const REST: &str = "rest";
/// Further arguments go in [`REST`].
const MOST_FIELDS: usize = 200;

pub struct Field<'s> {
    pub argument: &'s str,
    pub shape: Shape<'s>,
    pub required: bool,
    pub control: Control,
}

pub enum Control {
    /// Each as JSON.
    Choice(Vec<String>),
    Number,
    Text,
    Json,
}

/// The required ones come first.
pub fn of(schema: &Value) -> Vec<Field<'_>> {
    let (schema, mut fields) = (Shape::of(schema), Vec::<Field<'_>>::new());
    for (argument, shape) in schema.properties().take(MOST_FIELDS) {
        if fields.iter().all(|field| field.argument != argument) {
            let required = schema.required().any(|name| name == argument);
            fields.push(Field { argument, shape, required, control: Control::for_shape(shape) });
        }
    }
    fields.sort_by_key(|field| !field.required);
    fields
}

/// The arguments, or else each field that is wrong with the reason. An empty field is left out.
pub fn read(fields: &[Field<'_>], input: &Input) -> Result<Members, Vec<(String, Text)>> {
    let rest = input.get(REST).filter(|text| !text.trim().is_empty()).map(serde_json::from_str::<Members>);
    let not_an_object = |error: serde_json::Error| WORDS.text("not-an-object").with("error", error.to_string());
    let (mut members, mut faults) = match rest.transpose() {
        Ok(members) => (members.unwrap_or_default(), Vec::new()),
        Err(error) => (Members::new(), vec![(REST.to_owned(), not_an_object(error))]),
    };
    for field in fields {
        match field.read(input) {
            _ if members.contains_key(field.argument) => {}
            Ok(value) => members.extend(value.map(|value| (field.argument.to_owned(), value))),
            Err(fault) => faults.push((field.name(), fault)),
        }
    }
    if faults.is_empty() { Ok(members) } else { Err(faults) }
}

impl Field<'_> {
    pub fn name(&self) -> String {
        format!("argument.{}", self.argument)
    }

    fn read(&self, input: &Input) -> Result<Option<Box<RawValue>>, Text> {
        let is_given = |text: &&str| !if matches!(self.control, Control::Text) { text } else { text.trim() }.is_empty();
        let Some(text) = input.get(&self.name()).filter(is_given) else {
            return if self.required { Err(WORDS.text("missing").with("name", self.argument)) } else { Ok(None) };
        };
        let json = || {
            RawValue::from_string(text.to_owned()).map_err(|it| WORDS.text("not-json").with("error", it.to_string()))
        };
        let typed = || arguments::read(self.argument, self.shape, &[text.to_owned()]);
        match self.control {
            Control::Choice(_) => json(),
            // The parser can say where a slip is, and the schema only that it does not fit.
            Control::Json if text.trim_start().starts_with(['{', '[']) => json().and_then(|_| typed()),
            Control::Json | Control::Number | Control::Text => typed(),
        }
        .map(Some)
    }
}

impl Control {
    fn for_shape(shape: Shape<'_>) -> Self {
        let choices: Vec<_> = shape.choices().map(Value::to_string).collect();
        let types: Vec<_> = shape.types().into_iter().filter(|name| *name != "null").collect();
        match types[..] {
            // With several types, the choices may be just one branch of many.
            [_] | ["integer", "number"] if !choices.is_empty() => Self::Choice(choices),
            ["boolean"] => Self::Choice(vec!["true".into(), "false".into()]),
            ["integer"] | ["number"] | ["integer", "number"] => Self::Number,
            ["array"] | ["object"] | ["array", "object"] => Self::Json,
            _ => Self::Text,
        }
    }
}

#[test]
fn what_is_typed_becomes_what_the_schema_asks_for() {
    let schema = serde_json::json!({"required": ["id"], "properties": {
        "id": {"type": "string"}, "n": {"type": "integer"}, "mode": {"enum": ["1", "2"]}, "o": {"type": "object"},
    }});
    for (typed, expected) in [
        (
            &[("argument.id", "007"), ("argument.n", " "), ("argument.mode", "\"1\"")][..],
            Ok(r#"{"id":"007","mode":"1"}"#),
        ),
        (
            &[("argument.id", " "), ("argument.n", "12345678901234567890123")],
            Ok(r#"{"id":" ","n":12345678901234567890123}"#),
        ),
        (&[("argument.n", "1"), (REST, r#"{"id":"","n":"x"}"#)], Ok(r#"{"id":"","n":"x"}"#)),
        (&[("argument.n", "1.5"), ("argument.o", "{")], Err("argument.id argument.n argument.o")),
        (&[("argument.id", "a"), ("argument.o", "\"text\""), (REST, "[]")], Err("rest argument.o")),
    ] {
        let mut input = Input::default();
        input.fields.extend(typed.iter().map(|&(name, text)| (name.into(), text.into())));
        let read = read(&of(&schema), &input).map(|members| serde_json::to_string(&members).unwrap());
        let read = read.map_err(|faults| Vec::from_iter(faults.into_iter().map(|(name, _)| name)).join(" "));
        assert_eq!(read.as_deref().map_err(String::as_str), expected);
    }
}
