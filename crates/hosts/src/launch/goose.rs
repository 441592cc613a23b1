//! goose, through variables for the model, and for the servers a `GOOSE_PATH_ROOT` that mirrors its folders.
//!
//! A variable could hold the servers too, but goose would write them back into the user's config.

use std::path::Path;
use std::{fs, io};

use serde_json::Value;

use super::draft::{merged, servers_in};
use super::{Draft, Recipe, program};
use crate::{Host, Launch};

pub const RECIPE: Recipe = Recipe { host: "goose", names: &["goose"], prepare };

const ROOT: &str = "GOOSE_PATH_ROOT";
const PROVIDERS: [(&str, &str, &str); 5] = [
    ("openai", "OPENAI_HOST", "https://api.openai.com"),
    ("anthropic", "ANTHROPIC_HOST", "https://api.anthropic.com"),
    ("google", "GOOGLE_HOST", "https://generativelanguage.googleapis.com"),
    ("openrouter", "OPENROUTER_HOST", "https://openrouter.ai"),
    ("ollama", "OLLAMA_HOST", "localhost"),
];
/// Linked even if they are not there yet, so that what goose saves in them is kept.
const SAVED_LATER: [&str; 2] = ["permission.yaml", "secrets.yaml"];

fn prepare(draft: &mut Draft<'_>, host: &'static Host) -> io::Result<()> {
    // `goose configure` has to write the real config.
    if !matches!(draft.arguments.subcommand(), None | Some("session" | "s" | "run")) {
        return Ok(());
    }
    let config = draft.configs(host).pop();
    let mut settings = merged(&config);
    tap_model(draft, &settings)?;
    let Some(folder) = config.as_ref().and_then(|config| config.file.path.parent()) else { return Ok(()) };

    let mut servers = servers_in(host, &settings);
    servers.retain(|server| {
        let reason = match server.launch {
            Launch::Other => return false,
            _ if cfg!(windows) => "no-links",
            Launch::Remote(_) if !draft.arguments.has(&["--no-session"]) => "saved-with-session",
            _ => return true,
        };
        draft.leave_alone(&server.name, reason);
        false
    });
    for server in &servers {
        if let Some(stdio) = server.stdio() {
            let words = draft.tap_stdio(&server.name, stdio);
            let entry = &mut settings["extensions"][&server.name];
            (entry["cmd"], entry["args"]) = (words[0].clone().into(), words[1..].into());
        }
    }
    for (server, url) in draft.tap_remotes(host, &servers)? {
        settings["extensions"][&server.name]["uri"] = url.into();
    }
    if draft.plan.servers.is_empty() { Ok(()) } else { mirror(draft, folder, &settings) }
}

fn tap_model(draft: &mut Draft<'_>, settings: &Value) -> io::Result<()> {
    let setting = |name: &str| draft.machine.var(name).or(settings[name].as_str()).filter(|it| !it.is_empty());
    let provider = draft.arguments.value(&["--provider"]).or(draft.machine.var("GOOSE_PROVIDER"));
    let provider = provider.or(settings["active_provider"].as_str()).or(setting("GOOSE_PROVIDER"));
    let Some(&(id, variable, usual)) = PROVIDERS.iter().find(|(id, ..)| Some(*id) == provider) else { return Ok(()) };
    // It stands between the variable `OPENAI_HOST` and the setting of that name.
    let (variable, url) = match setting("OPENAI_BASE_URL") {
        Some(url) if id == "openai" && draft.var(variable).is_none() => ("OPENAI_BASE_URL", url),
        _ => (variable, setting(variable).unwrap_or(usual)),
    };
    let url = program::as_url(variable, url.into());
    if let Some(local) = draft.tap_model(variable, &url)? {
        draft.set(variable, local);
    }
    Ok(())
}

/// Everything links to the real thing but `config.yaml`, for which JSON will do.
fn mirror(draft: &mut Draft<'_>, config: &Path, settings: &Value) -> io::Result<()> {
    draft.run.write("goose/config/config.yaml", &settings.to_string())?;
    let root = draft.run.folder().join("goose");
    let names = fs::read_dir(config)?.flatten().map(|entry| entry.file_name()).chain(SAVED_LATER.map(Into::into));
    for name in names.filter(|name| name != "config.yaml").collect::<std::collections::BTreeSet<_>>() {
        didcall_os::link(&config.join(&name), &root.join("config").join(name))?;
    }
    let real = |name, usual| draft.var(ROOT).map_or(usual, |_| draft.folder(ROOT, "").join(name));
    didcall_os::link(&real(".agents", draft.machine.home.join(".agents")), &root.join(".agents"))?;
    for (name, variable, usual) in
        [("data", "XDG_DATA_HOME", ".local/share"), ("state", "XDG_STATE_HOME", ".local/state")]
    {
        let real = real(name, draft.folder(variable, usual).join("goose"));
        fs::create_dir_all(&real)?;
        didcall_os::link(&real, &root.join(name))?;
    }
    draft.set(ROOT, root);
    Ok(())
}
