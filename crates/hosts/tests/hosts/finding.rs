//! Every host's config is found on every platform, and survives attaching and detaching there.

use std::fs;
use std::path::Path;

use didcall_hosts::Platform::{Linux, MacOs, Windows};
use didcall_hosts::attach::{Job, Targets};
use didcall_hosts::{Format, HOSTS, Host, Machine, Platform, Scope, discover};
use tempfile::TempDir;

use crate::support::attach;

/// A host, its file under the home folder, and its key. `APP` is the platform's folder for applications.
const FILES: &[(&str, &str, &str)] = &[
    ("claude-desktop", "APP/Claude/claude_desktop_config.json", "mcpServers"),
    ("cursor", ".cursor/mcp.json", "mcpServers"),
    ("cline", ".cline/data/settings/cline_mcp_settings.json", "mcpServers"),
    ("workbuddy", ".workbuddy/mcp.json", "mcpServers"),
    ("vscode", "APP/Code/User/profiles/4c1e/mcp.json", "servers"),
    ("windsurf", ".codeium/windsurf/mcp_config.json", "mcpServers"),
    ("zed", ".config/zed/settings.json", "context_servers"),
    ("lm-studio", ".lmstudio/mcp.json", "mcpServers"),
    ("roo", "APP/Cursor/User/globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json", "mcpServers"),
    ("continue", ".continue/config.yaml", "mcpServers"),
    ("claude-code", ".claude.json", "mcpServers"),
    ("codex", ".codex/config.toml", "mcp_servers"),
    ("gemini", ".gemini/settings.json", "mcpServers"),
    ("qwen", ".qwen/settings.json", "mcpServers"),
    ("opencode", ".config/opencode/opencode.jsonc", "mcp"),
    ("codebuddy", ".codebuddy/mcp.json", "mcpServers"),
    ("goose", ".config/goose/config.yaml", "extensions"),
];

fn machine(platform: Platform, root: &TempDir) -> Machine {
    let home = root.path().join("张 三");
    Machine { platform, working_folder: home.join("我的 项目/src"), home, env: [].into() }
}

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn on(platform: Platform, path: &str) -> String {
    match platform {
        Linux => path.replace("APP", ".config"),
        MacOs => path.replace("APP", "Library/Application Support"),
        Windows => path
            .replace(".config/zed", "APP/Zed")
            .replace(".config/goose", "APP/Block/goose/config")
            .replace("APP", "AppData/Roaming"),
    }
}

fn untidy(path: &Path, key: &str) -> String {
    let text = match (Format::of(path), key) {
        (Format::Json, "mcp") => {
            "{ // 注释\n\t\"KEY\": {\"笔记\": {\n\t\t\"command\": [\"/我的 工具/服务\", \"a b\",],\n\t},},\n}"
        }
        (Format::Json, _) => {
            "{ // 注释\n\t\"KEY\": {\"笔记\": {\n\t\t\"command\": \"/我的 工具/服务\",\n\t\t\"args\": [\"a b\",],\n\t},},\n}"
        }
        (Format::Toml, _) => "# 注释\n[KEY.\"笔记\"]\n\tcommand = '/我的 工具/服务'\t# 注释\n\targs = [\"a b\",]\n",
        (Format::Yaml, "extensions") => "# 注释\nKEY:\n  笔记:\n    cmd: /我的 工具/服务\t# 注释\n    args: [a b,]\n",
        (Format::Yaml, _) => {
            "# 注释\nKEY:\n  - name: 笔记\n    command: /我的 工具/服务\t# 注释\n    args:\n      - a b\n"
        }
    };
    format!("\u{feff}{}", text.replace("KEY", key).replace('\n', "\r\n"))
}

#[test]
fn every_host_is_attached_and_restored_on_every_platform() {
    for (host, platform) in
        HOSTS.iter().filter(|host| host.has_files()).flat_map(|host| [Linux, MacOs, Windows].map(|on| (host, on)))
    {
        let (_, path, key) = FILES.iter().find(|(id, ..)| *id == host.id).unwrap();
        let root = TempDir::new().unwrap();
        let machine = machine(platform, &root);
        let path = machine.home.join(on(platform, path));
        let text = untidy(&path, key);
        write(&path, &text);

        let targets = Targets::new(&[host], &[], &machine);
        assert_eq!(targets.files.iter().map(|file| &file.path).collect::<Vec<_>>(), [&path], "{platform:?}");
        let after = |job: Job| {
            job.carry_out(&job.plan(&targets).remove(0).unwrap()).unwrap();
            targets.files[0].read().unwrap()
        };
        let words = after(attach()).servers[0].stdio().unwrap().words();
        assert_eq!(words, ["/bin/didcall", "tap", "--name", "笔记", "--", "/我的 工具/服务", "a b"], "{}", host.id);
        assert_eq!(after(Job::Detach).text, text);
    }
}

#[test]
fn variables_move_a_config() {
    for (host, platform, variable, file) in [
        ("codex", Linux, "CODEX_HOME", "config.toml"),
        ("opencode", MacOs, "XDG_CONFIG_HOME", "opencode/opencode.json"),
        (
            "claude-desktop",
            Windows,
            "LocalAppData",
            "Packages/Claude_pzs8/LocalCache/Roaming/Claude/claude_desktop_config.json",
        ),
    ] {
        let root = TempDir::new().unwrap();
        let (mut machine, host) = (machine(platform, &root), Host::named(host).unwrap());
        write(&root.path().join(file), "");
        assert!(host.files(&machine).is_empty());
        machine.env.insert(variable.into(), root.path().to_str().unwrap().into());
        assert_eq!(host.files(&machine)[0].path, root.path().join(file));
    }
}

#[test]
fn a_project_file_that_hosts_share_is_found_once() {
    let root = TempDir::new().unwrap();
    let mut machine = machine(Linux, &root);
    let project = machine.working_folder.parent().unwrap().to_owned();
    write(&project.join(".mcp.json"), "");
    write(&project.join(".git"), "");
    let readers = |machine: &Machine| {
        let [file] = &discover(HOSTS, machine)[..] else { panic!() };
        assert_eq!(file.scope, Scope::Project);
        file.hosts.iter().map(|host| host.id).collect::<Vec<_>>()
    };
    assert_eq!(readers(&machine), ["claude-code"]);
    machine.working_folder = project;
    assert_eq!(readers(&machine), ["claude-code", "qwen", "codebuddy"]);
}

#[test]
fn each_host_expands_only_its_own_references() {
    let env = [("A".into(), "a".into())].into();
    let machine = Machine { platform: Linux, home: "/h".into(), working_folder: "/w".into(), env };
    let text = "$A ${A} ${B} ${B:-b} ${env:A} {env:A} ${userHome}";
    for (host, expanded) in [
        ("Gemini CLI", "a a ${B} b ${env:A} {env:A} ${userHome}"),
        ("claude", "$A a ${B} b ${env:A} {env:A} ${userHome}"),
        ("vs-code", "$A ${A} ${B} ${B:-b} a {env:A} /h"),
        ("codex", text),
    ] {
        assert_eq!(Host::named(host).unwrap().expand(text, &machine), expanded);
    }
    assert_eq!(Host::named("opencode").unwrap().expand("$A {env:A}{env:B}", &machine), "$A a");
}
