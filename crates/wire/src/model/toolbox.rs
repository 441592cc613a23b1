//! Works out which tools a model has, from a request's list and the changes that its history makes.

use foldhash::HashMap;

use super::Tool;
use crate::Str;
use crate::json::Json;

pub(super) enum Change {
    /// An entry of the request's own list. A name that repeats there is kept, since providers reject that.
    Declare(Tool),
    /// Takes the place of a tool with the same name.
    Add(Tool),
    /// Names a tool that was defined before, or a namespace as `namespace__`.
    Enable(Str),
    Disable(Str),
    DisableAll,
}

impl Tool {
    pub(super) fn new(entry: Json, name: Str, description: Json, schema: Json) -> Self {
        Self { raw: entry.raw(), name, description: description.text(), schema: schema.raw_if_set() }
    }
}

pub(super) fn apply<'a>(changes: impl Iterator<Item = &'a Change>) -> Vec<Tool> {
    // A tool is enabled if it bears the present round, so disabling all of them takes no pass over the list.
    let (mut tools, mut round) = (Vec::<(&Tool, Option<u32>)>::new(), 0);
    let mut by_name = HashMap::<&str, usize>::default();
    let mut by_namespace = HashMap::<&str, Vec<usize>>::default();
    for change in changes {
        match change {
            Change::Add(tool) if by_name.contains_key(&*tool.name) => tools[by_name[&*tool.name]] = (tool, Some(round)),
            Change::Declare(tool) | Change::Add(tool) => {
                by_name.insert(&tool.name, tools.len());
                for (end, _) in tool.name.match_indices("__").take(4) {
                    by_namespace.entry(&tool.name[..end + 2]).or_default().push(tools.len());
                }
                tools.push((tool, Some(round)));
            }
            Change::Enable(name) | Change::Disable(name) => {
                let named = by_name.get(&**name).into_iter().chain(by_namespace.get(&**name).into_iter().flatten());
                named.for_each(|&at| tools[at].1 = matches!(change, Change::Enable(_)).then_some(round));
            }
            Change::DisableAll => round += 1,
        }
    }
    tools.into_iter().filter(|(_, enabled)| *enabled == Some(round)).map(|(tool, _)| tool.clone()).collect()
}
