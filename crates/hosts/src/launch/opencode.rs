//! opencode, through `OPENCODE_CONFIG_CONTENT`, which is merged over its configs key by key.

use std::collections::BTreeSet;
use std::{fs, io};

use serde_json::{Value, json};

use super::draft::{merge, merged, servers_in};
use super::{Draft, Recipe};
use crate::{Host, Scope};

pub const RECIPE: Recipe = Recipe { host: "opencode", names: &["opencode", "opencode-ai"], prepare };

const CONTENT: &str = "OPENCODE_CONFIG_CONTENT";
/// The providers whose SDK knows the URL, which is why opencode's catalogue has none.
const SDK_URLS: [(&str, &str, &str); 3] = [
    ("anthropic", "ANTHROPIC_BASE_URL", "https://api.anthropic.com/v1"),
    ("openai", "OPENAI_BASE_URL", "https://api.openai.com/v1"),
    ("google", "", "https://generativelanguage.googleapis.com/v1beta"),
];

fn prepare(draft: &mut Draft<'_>, host: &'static Host) -> io::Result<()> {
    let project = draft.arguments.value(&["--dir"]).or(draft.arguments.subcommand().filter(|word| *word != "run"));
    if let Some(folder) = project.map(|it| draft.machine.working_folder.join(it)).filter(|it| it.is_dir()) {
        draft.machine.working_folder = folder;
    }
    let mut configs = draft.configs(host);
    let no_project = matches!(draft.machine.var("OPENCODE_DISABLE_PROJECT_CONFIG"), Some("1" | "true"));
    configs.retain(|config| config.file.scope == Scope::User || !no_project);
    let given = draft.var(CONTENT).and_then(|content| draft.config_given(host, CONTENT, &content));
    let (settings, mut overlay) = (merged(configs.iter().chain(&given)), merged(&given));

    for (provider, url) in provider_urls(draft, &settings) {
        if let Some(local) = draft.tap_model(&provider, &host.expand(&url, &draft.machine))? {
            merge(&mut overlay, json!({ "provider": { provider: { "options": { "baseURL": local } } } }));
        }
    }

    let mut servers = servers_in(host, &settings);
    // Such a path is relative to the config that it stands in.
    servers.retain(|server| {
        let entry = server.entry.to_json();
        let reads_file = [&entry["command"], &entry["url"]].iter().any(|value| value.to_string().contains("{file:"));
        if reads_file {
            draft.leave_alone(&server.name, "file-reference");
        }
        !reads_file
    });
    let mut entries = json!({});
    for server in &servers {
        if let Some(stdio) = server.stdio() {
            let words = draft.tap_stdio_privately(&server.name, &stdio.expanded(host, &draft.machine))?;
            entries[&server.name] = json!({ "type": "local", "command": words });
        }
    }
    for (server, url) in draft.tap_remotes(host, &servers)? {
        entries[&server.name] = json!({ "type": "remote", "url": url });
    }
    let is_nested = settings["mcp"]["servers"].is_object() && settings["mcp"]["servers"].get("type").is_none();
    merge(&mut overlay, json!({ "mcp": if is_nested { json!({ "servers": entries }) } else { entries } }));
    draft.set(CONTENT, overlay.to_string());
    Ok(())
}

/// Only of the providers that are configured or chosen, since naming another would switch it on.
fn provider_urls(draft: &Draft<'_>, settings: &Value) -> Vec<(String, String)> {
    let read = |variable, usual, file| {
        let bytes = fs::read(draft.folder(variable, usual).join("opencode").join(file)).unwrap_or_default();
        serde_json::from_slice::<Value>(&bytes).unwrap_or_default()
    };
    let (state, catalogue) =
        (read("XDG_STATE_HOME", ".local/state", "model.json"), read("XDG_CACHE_HOME", ".cache", "models.json"));
    let chosen = draft.arguments.value(&["-m", "--model"]).or(settings["model"].as_str());
    let chosen = chosen.and_then(|model| model.split('/').next()).or(state["recent"][0]["providerID"].as_str());
    let configured = settings["provider"].as_object().into_iter().flatten().map(|(id, _)| id.as_str());
    let providers: BTreeSet<_> = configured.chain([chosen.unwrap_or("opencode")]).collect();

    let url_of = |id: &str| {
        let (own, listed) = (&settings["provider"][id], &catalogue[id]);
        if let Some(url) = own["options"]["baseURL"].as_str() {
            return Some(url.to_owned());
        }
        // One URL for the provider would override a model's own.
        let mut models = [own, listed].into_iter().filter_map(|it| it["models"].as_object()).flatten();
        if models.any(|(_, model)| model["provider"]["api"].is_string()) {
            return None;
        }
        let of_sdk = || {
            let (_, variable, usual) = SDK_URLS.iter().find(|(known, ..)| *known == id)?;
            Some(draft.machine.var(variable).unwrap_or(usual))
        };
        own["api"].as_str().or(listed["api"].as_str()).or_else(of_sdk).map(Into::into)
    };
    providers.into_iter().filter_map(|id| Some((id.to_owned(), url_of(id)?))).collect()
}
