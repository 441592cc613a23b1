//! Claude Code, through `--settings` and `--mcp-config`, which override its other settings and servers.

use std::io;
use std::path::Path;

use serde_json::{Value, json};

use super::draft::{merge, merged};
use super::{Draft, Recipe};
use crate::{Config, Host, Scope, Server};

pub const RECIPE: Recipe = Recipe { host: "claude-code", names: &["claude", "@anthropic-ai/claude-code"], prepare };

const BASE_URL: &str = "ANTHROPIC_BASE_URL";
const ANTHROPIC: &str = "https://api.anthropic.com";
const CLOUDS: [&str; 3] = ["CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX", "CLAUDE_CODE_USE_FOUNDRY"];
/// What is on by default, but only with Anthropic's own URL.
const RESTORED: [(&str, &str); 2] =
    [("ENABLE_TOOL_SEARCH", "true"), ("CLAUDE_CODE_ENABLE_FINE_GRAINED_TOOL_STREAMING", "1")];
/// An administrator's rules match a server's exact command or URL.
const POLICY_FOLDERS: [&str; 3] =
    ["/etc/claude-code", "/Library/Application Support/ClaudeCode", r"C:\Program Files\ClaudeCode"];

fn prepare(draft: &mut Draft<'_>, host: &'static Host) -> io::Result<()> {
    let configs = draft.configs(host);
    let state = merged(configs.iter().filter(|config| config.file.scope == Scope::User));
    let here = draft.machine.working_folder.clone();
    let projects = || state["projects"].as_object().into_iter().flatten();
    let project = projects().find(|(path, _)| is_project(path, &here)).map_or(&Value::Null, |(_, project)| project);
    // With `-p` it asks nothing.
    let unasked = draft.arguments.has(&["-p", "--print"]);
    let trusted =
        unasked || projects().any(|(path, it)| here.starts_with(path) && it["hasTrustDialogAccepted"] == true);

    let given = draft.arguments.value(&["--settings"]).map(str::to_owned);
    let given = merged(&given.and_then(|given| draft.config_given(host, "--settings", &given)));
    let mut layers = layers(draft, host);
    layers.push((Scope::User, given.clone()));
    let mut settings = json!({ "env": state["env"] });
    layers.iter().for_each(|(_, layer)| merge(&mut settings, layer.clone()));

    if !trusted && layers.iter().any(|(scope, layer)| *scope == Scope::Project && layer["env"][BASE_URL].is_string()) {
        draft.leave_alone(BASE_URL, "untrusted");
    } else {
        tap_model(draft, &settings, given)?;
    }

    let lists = |key: &str, name: &str| {
        let mut holders = layers.iter().map(|(_, layer)| layer).chain([project]);
        holders.any(|holder| holder[key].as_array().is_some_and(|names| names.iter().any(|it| it == name)))
    };
    let all_approved = unasked || settings["enableAllProjectMcpServers"] == true;
    let has_policy = ["allowedMcpServers", "deniedMcpServers"].iter().any(|key| settings[key].is_array())
        || POLICY_FOLDERS.iter().any(|folder| Path::new(folder).join("managed-mcp.json").exists());
    let mut servers = servers(draft, host, configs);
    servers.retain(|Server { name, scope, .. }| {
        let shared = *scope == Scope::Project;
        if lists("disabledMcpServers", name) || shared && lists("disabledMcpjsonServers", name) {
            return false;
        }
        // A server in `--mcp-config` starts unasked.
        let unapproved = shared && !(trusted && (all_approved || lists("enabledMcpjsonServers", name)));
        let reason = unapproved.then_some("untrusted").or(has_policy.then_some("policy"));
        reason.inspect(|reason| draft.leave_alone(name, reason)).is_none()
    });
    tap_servers(draft, host, &servers)
}

/// The settings files, weakest first.
fn layers(draft: &mut Draft<'_>, host: &'static Host) -> Vec<(Scope, Value)> {
    let sources = draft.arguments.value(&["--setting-sources"]).unwrap_or("user,project,local").to_owned();
    let files = [
        ("user", Scope::User, draft.folder("CLAUDE_CONFIG_DIR", ".claude").join("settings.json")),
        ("project", Scope::Project, ".claude/settings.json".into()),
        ("local", Scope::Project, ".claude/settings.local.json".into()),
    ];
    let files = files.into_iter().filter(|(source, ..)| sources.contains(source)).map(|(_, scope, path)| (scope, path));
    let managed = POLICY_FOLDERS.map(|folder| (Scope::User, Path::new(folder).join("managed-settings.json")));
    files.chain(managed).map(|(scope, path)| (scope, draft.settings_at(host, path))).collect()
}

/// The `env` of a settings file beats the process's, so the URL goes into one, with the user's own `--settings`.
fn tap_model(draft: &mut Draft<'_>, settings: &Value, mut overlay: Value) -> io::Result<()> {
    let var = |name: &str| settings["env"][name].as_str().or(draft.machine.var(name)).filter(|it| !it.is_empty());
    if CLOUDS.iter().any(|cloud| var(cloud).is_some_and(|on| on != "0" && on != "false")) {
        draft.leave_alone(BASE_URL, "cloud");
        return Ok(());
    }
    let url = var(BASE_URL).unwrap_or(ANTHROPIC).to_owned();
    let is_anthropic = url.trim_end_matches('/') == ANTHROPIC;
    let mut env: Value = RESTORED.into_iter().filter(|(name, _)| is_anthropic && var(name).is_none()).collect();
    let Some(local) = draft.tap_model(BASE_URL, &url)? else { return Ok(()) };
    env[BASE_URL] = local.into();
    merge(&mut overlay, json!({ "env": env }));
    let file = draft.run.write("settings.json", &overlay.to_string())?;
    draft.arguments.add_after(&["--settings"], 1, format!("--settings={}", file.display()));
    Ok(())
}

/// Of the servers with one name, the one that counts: given, else local, else the project's, else the user's.
fn servers(draft: &mut Draft<'_>, host: &'static Host, configs: Vec<Config>) -> Vec<Server> {
    let here = &draft.machine.working_folder;
    let mut servers: Vec<_> = configs.into_iter().flat_map(|config| config.servers).collect();
    let sources = draft.arguments.value(&["--setting-sources"]).unwrap_or("user,project,local");
    servers.retain(|server| match (&server.project, server.scope) {
        _ if draft.arguments.has(&["--strict-mcp-config", "--bare"]) => false,
        (Some(path), _) => sources.contains("local") && is_project(path, here),
        (None, Scope::Project) => sources.contains("project"),
        (None, Scope::User) => sources.contains("user"),
    });
    servers.sort_by_key(|server| server.project.is_some());
    servers.extend(draft.configs_given(host).into_iter().flat_map(|config| config.servers));
    let by_name: std::collections::BTreeMap<_, _> = servers.into_iter().map(|it| (it.name.clone(), it)).collect();
    by_name.into_values().collect()
}

/// An entry replaces its namesake whole, so it keeps all its settings and variable references.
fn tap_servers(draft: &mut Draft<'_>, host: &Host, servers: &[Server]) -> io::Result<()> {
    let mut entries = serde_json::Map::new();
    let mut replace =
        |server: &Server, changes| merge(entries.entry(&server.name).or_insert(server.entry.to_json()), changes);
    for server in servers {
        if let Some(stdio) = server.stdio() {
            let words = draft.tap_stdio(&server.name, stdio);
            replace(server, json!({ "command": words[0], "args": words[1..] }));
        }
    }
    for (server, url) in draft.tap_remotes(host, servers)? {
        replace(server, json!({ "url": url }));
    }
    if !entries.is_empty() {
        let file = draft.run.write("mcp.json", &json!({ "mcpServers": entries }).to_string())?;
        draft.arguments.add_after(&["--mcp-config"], usize::MAX, format!("--mcp-config={}", file.display()));
    }
    Ok(())
}

/// A project is a repository, or a folder outside any.
fn is_project(path: &str, here: &Path) -> bool {
    Path::new(path) == here.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(here)
}
