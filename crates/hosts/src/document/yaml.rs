//! YAML: the first document of a file, with aliases and merge keys resolved.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use saphyr_parser::{Event, Parser, ScalarStyle, StrInput};

use super::{Member, Node, SyntaxError, Value};

const DEEPEST: usize = 64;
/// Aliases of aliases double a document with each line, so what they copy is counted.
const MOST_COPIED_BYTES: usize = 16 << 20;

/// The parser's span of a quoted string runs on to the end of a comment after it.
static QUOTED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"\A(?s:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')"#).expect("the pattern is valid"));

pub fn parse(text: &str) -> Result<Node, SyntaxError> {
    let body = text.trim_start_matches('\u{feff}');
    let offsets = body.char_indices().map(|(offset, _)| text.len() - body.len() + offset).chain([text.len()]).collect();
    let mut reader = Reader {
        text,
        events: Parser::new_from_str(body),
        offsets,
        anchors: HashMap::new(),
        copied: 0,
        closed_at: 0..0,
    };
    Ok(reader.node(0)?.unwrap_or(Node::new(Value::Null, 0..0)))
}

struct Reader<'t> {
    text: &'t str,
    events: Parser<'t, StrInput<'t>>,
    /// The parser counts characters. This is where each begins.
    offsets: Vec<usize>,
    anchors: HashMap<usize, Node>,
    copied: usize,
    /// The latest closing bracket. Empty where indentation closed the node.
    closed_at: Range<usize>,
}

impl<'t> Reader<'t> {
    fn offset(&self, character: usize) -> usize {
        self.offsets[character.min(self.offsets.len() - 1)]
    }

    fn event(&mut self) -> Result<(Event<'t>, Range<usize>), SyntaxError> {
        match self.events.next() {
            Some(Ok((event, span))) => Ok((event, self.offset(span.start.index())..self.offset(span.end.index()))),
            Some(Err(error)) => {
                Err(SyntaxError { offset: self.offset(error.marker().index()), cause: error.info().to_owned() })
            }
            None => Ok((Event::StreamEnd, 0..0)),
        }
    }

    /// The next node, or none at the end of what holds it.
    fn node(&mut self, depth: usize) -> Result<Option<Node>, SyntaxError> {
        let (event, mut span) = self.event()?;
        let refuse = |cause: &str, offset| Err(SyntaxError { offset, cause: cause.to_owned() });
        let (value, anchor) = match event {
            Event::StreamStart | Event::DocumentStart(_) => return self.node(depth),
            Event::Scalar(text, style, anchor, _) => {
                if let Some(quoted) = self.text.get(span.clone()).and_then(|source| QUOTED.find(source)) {
                    span.end = span.start + quoted.end();
                }
                (scalar(text.into_owned(), style), anchor)
            }
            Event::Alias(anchor) => match self.anchors.get(&anchor) {
                Some(node) => (node.value.clone(), anchor),
                None => return refuse("an alias is inside its own anchor", span.start),
            },
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                if depth == DEEPEST {
                    return refuse("nesting is too deep", span.start);
                }
                let mut items = Vec::new();
                while let Some(item) = self.node(depth + 1)? {
                    span.end = item.span.end;
                    items.push(item);
                }
                if !self.closed_at.is_empty() {
                    span.end = self.closed_at.start + 1;
                }
                (if matches!(event, Event::SequenceStart(..)) { Value::List(items) } else { map(items) }, anchor)
            }
            _ => {
                self.closed_at = span;
                return Ok(None);
            }
        };
        let node = Node::new(value, span);
        if anchor != 0 {
            self.copied += weight(&node, depth);
            if self.copied > MOST_COPIED_BYTES {
                return refuse("aliases repeat too much", node.span.start);
            }
            self.anchors.insert(anchor, node.clone());
        }
        Ok(Some(node))
    }
}

/// About the bytes that a copy takes. A node that lies too deep weighs too much.
fn weight(node: &Node, depth: usize) -> usize {
    let inside = match &node.value {
        _ if depth > DEEPEST => MOST_COPIED_BYTES,
        Value::List(items) => items.iter().map(|item| weight(item, depth + 1)).sum(),
        Value::Map(members) => members.iter().map(|member| member.key.len() + weight(&member.node, depth + 1)).sum(),
        Value::String(text) | Value::Number(text) => text.len(),
        Value::Null | Value::Bool(_) => 0,
    };
    size_of::<Member>() + inside
}

fn scalar(text: String, style: ScalarStyle) -> Value {
    match text.as_str() {
        _ if style != ScalarStyle::Plain => Value::String(text),
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        "true" | "True" | "TRUE" => Value::Bool(true),
        "false" | "False" | "FALSE" => Value::Bool(false),
        _ if text.parse::<serde_json::Number>().is_ok() => Value::Number(text),
        _ => Value::String(text),
    }
}

fn map(keys_and_values: Vec<Node>) -> Value {
    let (mut merged, mut own) = (Vec::new(), Vec::new());
    let mut nodes = keys_and_values.into_iter();
    while let (Some(key), Some(node)) = (nodes.next(), nodes.next()) {
        if key.as_str() == Some("<<") {
            let sources = node.as_list().unwrap_or(std::slice::from_ref(&node));
            merged.extend(sources.iter().rev().flat_map(Node::members).cloned());
        } else {
            own.push(Member { key: key.word().unwrap_or_default(), key_span: key.span, node });
        }
    }
    merged.append(&mut own);
    Value::map(merged)
}
