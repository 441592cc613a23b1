//! What one request offers the model: the system prompt, and the tools under names that lead back to their servers.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use didcall_i18n::Text;
use didcall_models::{Limits, Tool};
use didcall_wire::{json, mcp};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::server::Server;
use crate::{Setup, WORDS};

const SYSTEM: &str = "You are a helpful assistant. Use the tools when they help. \
    Say that something was done only if a tool's result shows it, and say so when a call fails.";

pub struct Table {
    pub system: String,
    pub offered: Vec<Tool>,
    pub warnings: Vec<Text>,
    rows: HashMap<String, Row>,
}

pub struct Row {
    pub server: Rc<Server>,
    pub tool: Arc<mcp::Tool>,
}

impl Table {
    pub fn of(servers: &[Rc<Server>], limits: &Limits, setup: &Setup) -> Self {
        let system = setup.system.as_deref().unwrap_or(SYSTEM).to_owned();
        let mut table = Self { system, offered: Vec::new(), warnings: Vec::new(), rows: HashMap::new() };
        for server in servers {
            let (link, mut seen) = (server.link(), HashSet::new());
            // A recorded prompt may have them already.
            if let Some(text) = link.instructions.as_deref().filter(|text| !table.system.contains(text.trim())) {
                table.system += &format!("\n\n# Instructions from the server {}\n\n{text}", server.name());
            }
            for tool in link.tools.iter().filter(|tool| !tool.name.is_empty() && seen.insert(&tool.name)) {
                table.add(Row { server: Rc::clone(server), tool: Arc::clone(tool) }, limits, setup, servers.len() == 1);
            }
        }
        for (name, _) in &setup.descriptions {
            if !table.rows.iter().any(|(offered, row)| offered == name || row.tool.name == *name) {
                table.warnings.push(WORDS.text("nothing-to-describe").with("tool", name));
            }
        }
        let most = limits.most_tools;
        if table.offered.len() > most {
            let left_out = table.offered.split_off(most);
            let warning = WORDS.text("too-many-tools").with("most", most).with("count", left_out.len());
            table.warnings.push(warning.with("first", &left_out[0].name));
        }
        table
    }

    pub fn find(&self, name: &str) -> Option<&Row> {
        self.rows.get(name)
    }

    /// A lone server stands in for a recorded one whatever it is called.
    fn add(&mut self, row: Row, limits: &Limits, setup: &Setup, is_alone: bool) {
        let (server, tool) = (row.server.name(), &row.tool);
        let alias = setup.aliases.iter().find(|it| tool.name == it.tool && (is_alone || it.server == server));
        let wanted = alias.map_or_else(|| format!("{server}__{}", tool.name), |alias| alias.name.clone());
        let name = fitted(&wanted, limits.name_length, |name| self.rows.contains_key(name));
        let described = setup.descriptions.iter().rfind(|(it, _)| *it == name || tool.name == *it);
        self.offered.push(Tool {
            name: name.clone(),
            description: described.map_or(&*tool.description, |(_, description)| description).to_owned(),
            schema: tool.input_schema.as_deref().and_then(|schema| json::parse(schema).ok()).unwrap_or_default(),
        });
        self.rows.insert(name, row);
    }
}

/// A free name in the letters that all providers take. One that had to be cut or told apart ends in a hash of the
/// wanted one, so that it stays the same from request to request.
fn fitted(wanted: &str, most: usize, is_taken: impl Fn(&str) -> bool) -> String {
    let opened = |name: &str| {
        let lead = if name.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_') { "" } else { "_" };
        format!("{lead}{name}")
    };
    let plain = wanted.replace(|it: char| !it.is_ascii_alphanumeric() && it != '-', "_");
    // The end is the tool's own name, which tells the model more than the server's.
    let tail = &plain[plain.len().saturating_sub(most.saturating_sub("__123456".len()))..];
    let hashed = (0..).map(|seed| format!("{}_{:06x}", opened(tail), xxh3_64_with_seed(wanted.as_bytes(), seed) >> 40));
    let whole = Some(opened(&plain)).filter(|name| name.len() <= most && wanted.is_ascii());
    whole.into_iter().chain(hashed).find(|name| !is_taken(name)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_name_that_fits_stays_as_it_is() {
        assert_eq!(fitted("notes__write_file", 64, |_| false), "notes__write_file");
        assert_eq!(fitted("127.0.0.1__a.b", 64, |_| false), "_127_0_0_1__a_b");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_names_fit_and_differ(wanted in prop::collection::vec(prop::collection::vec(prop::sample::select(
            vec!["a", ".", "_", "7", "-", "笔记", "a-name-of-thirty-letters-or-so"]), 1..5), 1..20)
        ) {
            let mut names = HashSet::new();
            for pieces in wanted {
                let name = fitted(&pieces.concat(), 64, |name| names.contains(name));
                prop_assert!(name.len() <= 64 && name.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_'));
                prop_assert!(name.bytes().all(|it| it.is_ascii_alphanumeric() || b"_-".contains(&it)));
                prop_assert!(names.insert(name));
            }
        }
    }
}
