//! Hosts that run on Node.js get `hook.cjs` preloaded, which taps them beneath their settings.
//!
//! Overriding the settings would change what these hosts do. Gemini CLI picks its sign-in by whether a base URL is
//! set, and takes an overriding file only from root. Qwen Code shapes requests by the provider's host name, and ties
//! approvals to a hash of a server's entry. With the hook they see their own settings, and decide as ever.

use std::collections::HashSet;
use std::io;
use std::path::PathBuf;

use didcall_tap::Upstream;
use serde_json::{Map, Value, json};

use super::{Draft, Recipe, dotenv};
use crate::{Config, Host, Launch};

/// What it means when a host skips the check of a certificate.
#[derive(PartialEq)]
pub enum Unchecked {
    /// The user asked for that, so a proxy, which does check, would fail.
    OnRequest,
    ByDefault,
}

/// `model_urls` are those that the host may use. One that it does not use costs nothing.
pub fn hook(
    draft: &mut Draft<'_>,
    (recipe, host): (&Recipe, &'static Host),
    configs: &[Config],
    model_urls: &[String],
    unchecked: Unchecked,
) -> io::Result<()> {
    let given = draft.configs_given(host);
    let here = draft.machine.working_folder.clone();
    let servers = configs.iter().chain(&given).flat_map(|config| &config.servers).rev();
    let servers = servers.filter(|server| server.project.as_ref().is_none_or(|project| here.starts_with(project)));

    let models = model_urls.iter().filter_map(|url| host.expand(url, &draft.machine).parse().ok());
    let mut upstreams: Vec<(Option<&str>, Upstream)> = models.map(|upstream| (None, upstream)).collect();
    let mut commands = Vec::new();
    for server in servers {
        match &server.launch {
            Launch::Stdio(stdio) => commands.push(json!({
                "words": stdio.words(),
                "env": stdio.env,
                "attached": server.wrapper().map_or(0, |wrapper| wrapper.length),
                "tap": draft.run.tap(&server.name),
            })),
            Launch::Remote(remote) => match host.expand(&remote.url, &draft.machine).parse() {
                Ok(upstream) => upstreams.push((Some(&server.name), upstream)),
                Err(_) => {
                    draft.leave_alone(&server.name, "no-http-url");
                    continue;
                }
            },
            Launch::Other => continue,
        }
        if !server.disabled && !draft.plan.servers.contains(&server.name) {
            draft.plan.servers.insert(0, server.name.clone());
        }
    }

    let ports = open_proxies(draft, &upstreams)?;
    let option = format!("--require {}", json!(draft.run.write("hook.cjs", include_str!("hook.cjs"))?));
    let proxied = ["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"].iter().any(|name| draft.var(name).is_some());
    let checks_anyway =
        unchecked == Unchecked::ByDefault && draft.machine.var("NODE_TLS_REJECT_UNAUTHORIZED") != Some("0");
    let plan = json!({
        "names": recipe.names, "commands": commands, "ports": ports, "option": option, "systemProxy": proxied,
        "checksAnyway": checks_anyway,
    });
    draft.run.write("hook.json", &plan.to_string())?;
    draft.set("NODE_OPTIONS", format!("{} {option}", draft.var("NODE_OPTIONS").unwrap_or_default()));
    Ok(())
}

/// The hook sees connections and not paths, so there is one proxy for each origin.
fn open_proxies(draft: &mut Draft<'_>, upstreams: &[(Option<&str>, Upstream)]) -> io::Result<Map<String, Value>> {
    let origin = |it: &Upstream| format!("{} {} {}", if it.is_https() { "tls" } else { "tcp" }, it.host(), it.port());
    let mut ports = Map::new();
    for (name, upstream) in upstreams {
        let key = origin(upstream);
        if !ports.contains_key(&key) {
            let sharing: HashSet<_> =
                upstreams.iter().filter(|(_, it)| origin(it) == key).map(|(name, _)| name).collect();
            ports.insert(key, draft.run.proxies.open(name.filter(|_| sharing.len() == 1), upstream)?.port.into());
            draft.plan.model_apis.extend(name.is_none().then(|| upstream.authority().into()));
        }
    }
    Ok(ports)
}

/// Each value that these variables have: in the environment, or in a `.env` file in or above the working folder or
/// in the host's own folder there or at home.
pub fn variables(draft: &Draft<'_>, own_folder: &str, home: PathBuf, names: &[&str]) -> Vec<String> {
    let folders = draft.machine.working_folder.ancestors().chain([&*draft.machine.home]);
    let folders = folders.flat_map(|folder| [folder.join(own_folder), folder.into()]).chain([home]);
    let sources = folders.filter_map(|folder| dotenv::read(&folder.join(".env"))).chain([draft.machine.env.clone()]);
    sources.flat_map(|source| names.iter().filter_map(move |name| source.get(*name).cloned())).collect()
}

/// The strings under any of these keys, at any depth.
pub fn strings_under(settings: &Value, keys: &[&str]) -> Vec<String> {
    let member = |(key, value): (&String, &Value)| match value.as_str() {
        Some(string) if keys.contains(&key.as_str()) => vec![string.into()],
        _ => strings_under(value, keys),
    };
    match settings {
        Value::Object(members) => members.iter().flat_map(member).collect(),
        Value::Array(items) => items.iter().flat_map(|item| strings_under(item, keys)).collect(),
        _ => Vec::new(),
    }
}
