//! All that a server offers, for people and as JSON.

use std::sync::Arc;

use didcall_client::typing::Shape;
use didcall_direct::Offer;
use didcall_report::inert;
use didcall_report::terminal::{BOLD, CYAN, DIM, PLAIN, Page, Screen, YELLOW, pad, widest};
use didcall_wire::json::parse;
use didcall_wire::mcp::Tool;
use serde_json::{Value, json};

use super::WORDS;

const MOST_PARAMETERS: usize = 50;
const MOST_CHOICES: usize = 12;
const WIDEST_NAME: usize = 24;
const HINTS: [(&str, &str); 4] = [
    ("readOnlyHint", "read-only"),
    ("destructiveHint", "destructive"),
    ("idempotentHint", "idempotent"),
    ("openWorldHint", "open-world"),
];

pub fn to_json(offer: &Offer) -> Vec<(&'static str, String)> {
    let info = offer.welcome.info.as_ref().map(|info| json!({"name": &*info.name, "version": &*info.version}));
    let server = json!({
        "name": offer.name, "revision": offer.revision, "transport": offer.transport, "info": info,
        "instructions": offer.welcome.instructions.as_deref(),
    });
    let costs = offer.tools.iter().map(|tool| (tool.name.to_string(), Value::from(tool.tokens())));
    let list = |tools: &[Arc<Tool>]| format!("[{}]", tools.iter().map(|it| &*it.raw).collect::<Vec<_>>().join(","));
    vec![
        ("server", server.to_string()),
        ("tools", list(&offer.tools)),
        ("unusableTools", list(&offer.unusable)),
        ("tokens", Value::Object(costs.collect()).to_string()),
        ("resources", json!(offer.resources).to_string()),
        ("resourceTemplates", json!(offer.templates).to_string()),
        ("prompts", json!(offer.prompts).to_string()),
    ]
}

pub fn to_text(offer: &Offer, screen: &Screen) -> String {
    let page = &mut Page::new(screen);
    let info = offer.welcome.info.iter().map(|info| format!("{} {}", info.name, info.version).trim().to_owned());
    let facts: Vec<_> = info.chain([offer.transport.into(), offer.revision.into()]).collect();
    page.prose(&[(BOLD, &inert::line(&offer.name)), (PLAIN, "  ")], (DIM, &inert::line(&facts.join(" · "))));
    if let Some(instructions) = &offer.welcome.instructions {
        page.gist(&[(PLAIN, "  ")], (DIM, &flowed(instructions)));
    }
    offer.tools.iter().for_each(|tool| show_tool(page, tool));
    for tool in &offer.unusable {
        page.gap();
        page.prose(
            &[(YELLOW, "! ")],
            (PLAIN, &page.say(&didcall_direct::WORDS.text("unusable").with("tool", &*tool.name))),
        );
    }
    for (heading, key, items) in [
        ("resources", "uri", &offer.resources),
        ("templates", "uriTemplate", &offer.templates),
        ("prompts", "name", &offer.prompts),
    ] {
        if !items.is_empty() {
            page.gap();
            page.line(&[(BOLD, &page.say(&WORDS.text(heading)))]);
            items.iter().for_each(|item| show_item(page, item, key));
        }
    }
    page.gap();
    let total: usize = offer.tools.iter().map(|tool| tool.tokens()).sum();
    page.prose(&[], (DIM, &page.say(&WORDS.text("total").with("count", offer.tools.len()).with("tokens", total))));
    std::mem::take(&mut page.text)
}

fn show_tool(page: &mut Page<'_>, tool: &Tool) {
    let entry = parse(&tool.raw).unwrap_or_default();
    let hints = HINTS.iter().filter(|(hint, _)| entry["annotations"][hint] == true);
    let notes = hints.map(|(.., key)| WORDS.text(key)).chain([WORDS.text("tokens").with("tokens", tool.tokens())]);
    let notes: Vec<_> = notes.map(|note| page.say(&note)).collect();
    page.gap();
    page.prose(&[(CYAN.bold(), &inert::unmasked(&tool.name)), (PLAIN, "  ")], (DIM, &notes.join(" · ")));
    if !tool.description.trim().is_empty() {
        page.gist(&[(PLAIN, "  ")], (PLAIN, &flowed(&tool.description)));
    }
    let schema = Shape::of(&entry["inputSchema"]);
    let label =
        |name: &str| inert::unmasked(name).into_owned() + if schema.required().any(|it| it == name) { "" } else { "?" };
    let parameters: Vec<_> = schema.properties().take(MOST_PARAMETERS).map(|(name, it)| (label(name), it)).collect();
    let width = widest(parameters.iter().map(|(label, _)| label)).min(WIDEST_NAME);
    for (label, shape) in &parameters {
        page.clipped(&[(PLAIN, "    "), (PLAIN, &pad(label, width)), (PLAIN, "  ")], (DIM, &flowed(&about(*shape))));
    }
    if schema.properties().nth(MOST_PARAMETERS).is_some() {
        page.line(&[(DIM, "    "), (DIM, &page.say(&WORDS.text("more-parameters")))]);
    }
}

fn show_item(page: &mut Page<'_>, item: &Value, key: &str) {
    let text = |item: &Value, key: &str| item[key].as_str().unwrap_or_default().to_owned();
    let arguments = item["arguments"].as_array().into_iter().flatten();
    let arguments =
        arguments.map(|it| format!(" {}{}", text(it, "name"), if it["required"] == true { "" } else { "?" }));
    let (name, arguments) = (flowed(&text(item, key)), inert::line(&arguments.collect::<String>()).into_owned());
    page.clipped(
        &[(PLAIN, "  "), (CYAN, &name), (PLAIN, &arguments), (PLAIN, "  ")],
        (DIM, &flowed(&text(item, "description"))),
    );
}

/// Its choices or types, its default and its description.
pub fn about(shape: Shape<'_>) -> String {
    let mut kinds: Vec<_> = shape.choices().take(MOST_CHOICES + 1).map(Value::to_string).collect();
    kinds.iter_mut().skip(MOST_CHOICES).for_each(|more| *more = "…".into());
    let kinds = if kinds.is_empty() { shape.types().join(" | ") } else { kinds.join(" | ") };
    let default = shape.own.get("default").map(|default| format!(" = {default}")).unwrap_or_default();
    let description = shape.own["description"].as_str().map(|text| format!(" · {text}")).unwrap_or_default();
    kinds + &default + &description
}

fn flowed(text: &str) -> String {
    inert::line(&text.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned()
}
