//! Codex CLI, through `--config KEY=VALUE`, which overrides single keys of its configs.

use std::path::Path;
use std::{fs, io, process};

use didcall_capture::secrets;
use serde_json::{Value, json};

use super::draft::{merge, merged, servers_in};
use super::{Draft, Recipe};
use crate::{Config, ConfigFile, Host, Launch, Scope};

pub const RECIPE: Recipe = Recipe { host: "codex", names: &["codex", "@openai/codex"], prepare };

const CONFIG: &[&str] = &["-c", "--config"];

fn prepare(draft: &mut Draft<'_>, host: &'static Host) -> io::Result<()> {
    let home = draft.folder("CODEX_HOME", ".codex");
    let profile = draft.arguments.value(&["-p", "--profile"]).map(|name| home.join(format!("{name}.config.toml")));
    if let Some(folder) = draft.arguments.value(&["-C", "--cd"]) {
        draft.machine.working_folder.push(folder);
    }
    let (mut user, project): (Vec<_>, Vec<_>) =
        draft.configs(host).into_iter().partition(|config| config.file.scope == Scope::User);
    user.retain(|_| !draft.arguments.has(&["--ignore-user-config"]));
    user.extend(profile.and_then(|path| draft.config_at(host, path)));
    let mut settings = draft.settings_at(host, "/etc/codex/config.toml");
    merge(&mut settings, merged(&user));
    let overrides = merged(&draft.arguments.values(CONFIG).into_iter().filter_map(parse_override).collect::<Vec<_>>());
    merge(&mut settings, overrides.clone());
    // A project may not choose the provider.
    tap_model(draft, &settings)?;

    let (trusted, untrusted): (Vec<_>, Vec<_>) = project.iter().partition(|it| is_trusted(&it.file.path, &settings));
    merge(&mut settings, merged(trusted));
    merge(&mut settings, overrides);
    let mut servers = servers_in(host, &settings);
    // An override would start the server, trusted or not.
    for server in untrusted.iter().flat_map(|config| &config.servers) {
        draft.leave_alone(&server.name, "untrusted");
        servers.retain(|other| other.name != server.name);
    }
    servers.retain(|server| {
        let url = if let Launch::Remote(remote) = &server.launch { &remote.url } else { "" };
        can_override(draft, &server.name, url)
    });
    for server in &servers {
        if let Some(stdio) = server.stdio() {
            let words = draft.tap_stdio_privately(&server.name, stdio)?;
            set(draft, &format!("mcp_servers.{}.command", server.name), &json!(words[0]));
            set(draft, &format!("mcp_servers.{}.args", server.name), &json!(words[1..]));
        }
    }
    for (server, url) in draft.tap_remotes(host, &servers)? {
        set(draft, &format!("mcp_servers.{}.url", server.name), &url.into());
    }
    Ok(())
}

fn tap_model(draft: &mut Draft<'_>, settings: &Value) -> io::Result<()> {
    let provider = settings["model_provider"].as_str().unwrap_or("openai");
    let (key, url) = match provider {
        _ if draft.arguments.has(&["--oss"]) => return Ok(()),
        "openai" => {
            let url = settings["openai_base_url"].as_str().or_else(|| default_url(draft));
            ("openai_base_url".into(), url)
        }
        _ => {
            (format!("model_providers.{provider}.base_url"), settings["model_providers"][provider]["base_url"].as_str())
        }
    };
    let Some(url) = url.filter(|url| can_override(draft, provider, url)) else { return Ok(()) };
    // Codex knows Azure by its URL or else by the provider's name, and sends it other requests.
    let name = settings["model_providers"][provider]["name"].as_str().unwrap_or_default();
    if url.contains("azure") && !name.eq_ignore_ascii_case("azure") {
        draft.leave_alone(provider, "known-by-url");
    } else if let Some(local) = draft.tap_model(&key, url)? {
        set(draft, &key, &local.into());
    }
    Ok(())
}

/// It depends on how the user signed in. Asking Codex leaves its credentials unread, wherever it keeps them.
fn default_url(draft: &Draft<'_>) -> Option<&'static str> {
    const API: &str = "https://api.openai.com/v1";
    if draft.var("CODEX_API_KEY").is_some() && draft.arguments.has(&["exec", "e"]) {
        return Some(API);
    }
    let (program, arguments) = draft.arguments.program().split_first()?;
    let mut status = didcall_os::process::command(program);
    let said = status.args(arguments).args(["login", "status"]).stdin(process::Stdio::null()).output().ok()?;
    let said = String::from_utf8_lossy(&[said.stdout, said.stderr].concat()).into_owned();
    match said.split_once("Logged in using ")?.1 {
        how if how.starts_with("ChatGPT") => Some("https://chatgpt.com/backend-api/codex"),
        how if how.starts_with("an API key") => Some(API),
        _ => None,
    }
}

/// Every user of the machine can read a command line, and a key of `--config` is split at each dot.
fn can_override(draft: &mut Draft<'_>, name: &str, url: &str) -> bool {
    let reason = match () {
        () if url.contains(['?', '@']) || secrets::mask(url) != url => "secret-in-url",
        () if name.contains(['.', '=']) => "odd-name",
        () => return true,
    };
    draft.leave_alone(name, reason);
    false
}

/// Strings and lists of them are written alike in JSON and TOML.
fn set(draft: &mut Draft<'_>, key: &str, value: &Value) {
    draft.arguments.add_after(CONFIG, 1, format!("--config={key}={value}"));
}

/// A value that is not TOML is a string.
fn parse_override(given: &str) -> Option<Config> {
    let (key, value) = given.split_once('=')?;
    let file = ConfigFile { path: "override.toml".into(), scope: Scope::User, hosts: Vec::new() };
    file.parse(given.into()).or_else(|_| file.parse(format!("{key}={}", json!(value.trim())))).ok()
}

/// By the entry for the config's own folder, or else for its repository.
fn is_trusted(config: &Path, settings: &Value) -> bool {
    let Some(folder) = config.ancestors().nth(2) else { return false };
    let level = |folder: &Path| {
        let real = fs::canonicalize(folder).ok()?;
        let mut projects = settings["projects"].as_object()?.iter();
        projects.find(|(path, _)| fs::canonicalize(path).is_ok_and(|path| path == real))?.1["trust_level"].as_str()
    };
    level(folder).or_else(|| level(folder.ancestors().find(|folder| folder.join(".git").exists())?)) == Some("trusted")
}
