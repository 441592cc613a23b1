//! `explain_rule`: a rule's page.

use didcall_i18n::Text;
use didcall_report::explain;
use didcall_serve::stdio::Stop;
use serde_json::{Value, json};

use super::{Reach, Tool, required};
use crate::Agent;
use crate::arguments::Arguments;
use crate::pen::Pen;
use crate::schema::object;

pub const TOOL: Tool =
    Tool { name: "explain_rule", parameters: &[required("rule", "about-rule")], reach: Reach::Store, output, run };

fn output() -> Value {
    object(&["title", "about", "fix"], [])
}

fn run(_: &Agent<'_>, arguments: &Arguments, pen: &mut Pen, _: &Stop) -> Result<Value, Text> {
    let rule = explain::find(&arguments.required("rule")?)?;
    let [title, about, fix] = [rule.title(), rule.about(), rule.remedy()].map(|words| pen.say(&words));
    Ok(json!({"title": title, "about": about, "fix": fix}))
}
