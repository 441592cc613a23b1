//! JSON, with the comments and trailing commas that editors allow.

use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, ast, parse_to_ast};

use super::{Member, Node, SyntaxError, Value};

/// What no host accepts is an error here too.
const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub fn parse(text: &str) -> Result<Node, SyntaxError> {
    let parsed = parse_to_ast(text, &CollectOptions::default(), &OPTIONS)
        .map_err(|error| SyntaxError { offset: error.range().start, cause: error.kind().to_string() })?;
    Ok(parsed.value.map_or(Node::new(Value::Null, 0..0), node))
}

fn node(parsed: ast::Value<'_>) -> Node {
    let span = parsed.start()..parsed.end();
    let value = match parsed {
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::BooleanLit(literal) => Value::Bool(literal.value),
        ast::Value::NumberLit(literal) => Value::Number(literal.value.into()),
        ast::Value::StringLit(literal) => Value::String(literal.value.into()),
        ast::Value::Array(array) => Value::List(array.elements.into_iter().map(node).collect()),
        ast::Value::Object(object) => Value::map(object.properties.into_iter().map(member).collect()),
    };
    Node::new(value, span)
}

fn member(ast::ObjectProp { name, value, .. }: ast::ObjectProp<'_>) -> Member {
    Member { key_span: name.start()..name.end(), key: name.into_string(), node: node(value) }
}
