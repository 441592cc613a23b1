//! Binary OTLP. Its few messages take less code than a generator's build would. The field numbers are those of
//! `opentelemetry/proto/trace/v1/trace.proto` and `common.proto`.

use jiff::Timestamp;

use super::{Remark, SCOPE, STATUS_ERROR, VERSION};
use crate::ids::Context;
use crate::span::{Attributes, Span, Value, nanoseconds};

const VARINT: u64 = 0;
const FIXED64: u64 = 1;
const BYTES: u64 = 2;

pub(crate) fn request(resource: &Attributes, spans: &[Span]) -> Vec<u8> {
    let scope = Message::default().text(1, SCOPE).text(2, VERSION);
    let scope_spans = spans.iter().fold(Message::default().with(1, scope), |all, next| all.with(2, span(next)));
    let resource_spans = Message::default().with(1, Message::default().attributes(1, resource)).with(2, scope_spans);
    Message::default().with(1, resource_spans).0
}

/// Reads a partial success if `accepted`, and otherwise a `Status`. Both have a number and then a message.
pub(crate) fn remark(mut body: &[u8], accepted: bool) -> Option<Remark> {
    let mut remark = Remark::default();
    while !body.is_empty() {
        let (tag, number) = (take_varint(&mut body)?, take_varint(&mut body)?);
        let bytes = if tag & 7 == BYTES { body.split_off(..number.try_into().ok()?)? } else { &[] };
        match (tag >> 3, tag & 7) {
            (1, BYTES) if accepted => return self::remark(bytes, false),
            (1, VARINT) => remark.rejected = number,
            (2, BYTES) => remark.message = str::from_utf8(bytes).ok()?.into(),
            (_, VARINT | BYTES) => {}
            _ => return None,
        }
    }
    Some(remark)
}

fn span(span: &Span) -> Message {
    let mut message = context(span.context);
    if let Some(parent) = span.parent {
        message = message.bytes(4, &parent.to_be_bytes());
    }
    message = message.text(5, &span.name).number(6, span.kind as u64).time(7, span.start).time(8, span.end);
    message = message.attributes(9, &span.attributes);
    for event in &span.events {
        let head = Message::default().time(1, event.at).text(2, event.name);
        message = message.with(11, head.attributes(3, &event.attributes));
    }
    if let Some(link) = span.link {
        message = message.with(13, context(link));
    }
    if let Some(error) = &span.error {
        message = message.with(15, Message::default().text(2, error).number(3, STATUS_ERROR.into()));
    }
    message
}

fn context(Context { trace, span }: Context) -> Message {
    Message::default().bytes(1, &trace.to_be_bytes()).bytes(2, &span.to_be_bytes())
}

fn value(any: &Value) -> Message {
    let empty = Message::default;
    match any {
        Value::Text(text) => empty().text(1, text),
        Value::Flag(flag) => empty().number(2, (*flag).into()),
        Value::Number(number) => empty().number(3, number.cast_unsigned()),
        Value::List(values) => empty().with(5, values.iter().fold(empty(), |list, next| list.with(1, value(next)))),
    }
}

#[derive(Default)]
struct Message(Vec<u8>);

impl Message {
    fn attributes(self, field: u64, attributes: &Attributes) -> Self {
        let pairs = attributes.0.iter().map(|(key, any)| Self::default().text(1, key).with(2, value(any)));
        pairs.fold(self, |message, pair| message.with(field, pair))
    }

    fn with(self, field: u64, inner: Self) -> Self {
        self.bytes(field, &inner.0)
    }

    fn text(self, field: u64, text: &str) -> Self {
        self.bytes(field, text.as_bytes())
    }

    fn bytes(self, field: u64, bytes: &[u8]) -> Self {
        self.varint(field << 3 | BYTES).varint(bytes.len() as u64).raw(bytes)
    }

    fn number(self, field: u64, number: u64) -> Self {
        self.varint(field << 3 | VARINT).varint(number)
    }

    fn time(self, field: u64, moment: Timestamp) -> Self {
        self.varint(field << 3 | FIXED64).raw(&nanoseconds(moment).to_le_bytes())
    }

    fn varint(mut self, mut number: u64) -> Self {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.raw(&[number as u8])
    }

    fn raw(mut self, bytes: &[u8]) -> Self {
        self.0.extend_from_slice(bytes);
        self
    }
}

fn take_varint(bytes: &mut &[u8]) -> Option<u64> {
    let last = bytes.iter().take(10).position(|byte| byte & 0x80 == 0)?;
    Some(bytes.split_off(..=last)?.iter().rev().fold(0, |number, byte| number << 7 | u64::from(byte & 0x7f)))
}

#[test]
fn a_partial_success_is_read_and_other_bytes_are_not() {
    let body = b"\x0a\x0c\x08\xac\x02\x12\x07too old";
    assert_eq!(remark(body, true), Some(Remark { rejected: 300, message: "too old".into() }));
    assert_eq!(remark(b"", true), Some(Remark::default()));
    (1..body.len()).for_each(|cut| assert_eq!(remark(&body[..cut], true), None));
    assert_eq!(remark(b"<html>Bad Gateway</html>", false), None);
}
