//! TOML.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Member, Node, SyntaxError, Value};

pub fn parse(text: &str) -> Result<Node, SyntaxError> {
    let root = DeTable::parse(text).map_err(|error| SyntaxError {
        offset: error.span().unwrap_or_default().start,
        cause: error.message().to_owned(),
    })?;
    Ok(Node::new(table(root.get_ref()), root.span()))
}

fn table(table: &DeTable<'_>) -> Value {
    let members = table.iter().map(|(key, value)| Member {
        key: key.get_ref().to_string(),
        key_span: key.span(),
        node: node(value),
    });
    let mut members: Vec<_> = members.collect();
    members.sort_by_key(|member| member.key_span.start);
    Value::Map(members)
}

fn node(parsed: &Spanned<DeValue<'_>>) -> Node {
    let value = match parsed.get_ref() {
        DeValue::Boolean(value) => Value::Bool(*value),
        DeValue::Integer(number) => Value::Number(number.to_string()),
        DeValue::Float(number) => Value::Number(number.to_string()),
        DeValue::String(string) => Value::String(string.to_string()),
        DeValue::Datetime(moment) => Value::String(moment.to_string()),
        DeValue::Array(items) => Value::List(items.iter().map(node).collect()),
        DeValue::Table(members) => table(members),
    };
    Node::new(value, parsed.span())
}
