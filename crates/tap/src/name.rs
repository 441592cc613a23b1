//! A name for a server whose user gave none.

use std::ffi::OsString;

use didcall_capture::Scrubber;

/// Programs that run something else, which is then what the user thinks of as the server.
const LAUNCHERS: &[&str] = &[
    "bash",
    "bun",
    "bunx",
    "cargo",
    "cmd",
    "conda",
    "deno",
    "docker",
    "dotnet",
    "env",
    "fastmcp",
    "go",
    "java",
    "mcp",
    "node",
    "npm",
    "npx",
    "php",
    "pipx",
    "pnpm",
    "podman",
    "poetry",
    "powershell",
    "pwsh",
    "py",
    "python",
    "ruby",
    "sh",
    "ts-node",
    "tsx",
    "uv",
    "uvx",
    "wsl",
    "yarn",
    "zsh",
];
const SUBCOMMANDS: &[&str] = &["/c", "dlx", "exec", "run", "start", "tool", "x"];
/// Launchers' options whose value is no name for the server.
const OPTIONS_WITH_VALUES: &[&str] = &[
    "--directory",
    "--entrypoint",
    "--env",
    "--env-file",
    "--from",
    "--import",
    "--index",
    "--index-url",
    "--loader",
    "--mount",
    "--name",
    "--network",
    "--package",
    "--platform",
    "--project",
    "--python",
    "--registry",
    "--require",
    "--user",
    "--volume",
    "--with",
    "--workdir",
    "-W",
    "-X",
    "-cp",
    "-e",
    "-n",
    "-p",
    "-r",
    "-v",
    "-w",
];
/// Names of files and folders that every project has.
const GENERIC: &[&str] =
    &["__main__", "app", "bin", "build", "cli", "dist", "index", "lib", "main", "mcp", "server", "src"];
const SCRIPT_EXTENSIONS: &[&str] =
    &["bat", "cjs", "cmd", "dll", "exe", "go", "jar", "js", "mjs", "php", "ps1", "py", "rb", "sh", "ts"];

/// The package, image, module or script that a command runs. It is never a secret.
pub fn name_of_command(command: &[OsString]) -> String {
    let command = Scrubber::default().command(&crate::child::words(command));
    let mut folder = None;
    let mut words = command.iter().map(String::as_str);
    while let Some(word) = words.next() {
        if OPTIONS_WITH_VALUES.contains(&word) {
            folder = words.next().filter(|_| matches!(word, "--directory" | "--project")).or(folder);
        } else if word == "-c" {
            break;
        } else if !word.starts_with('-') && !word.contains(['=', '<']) && !SUBCOMMANDS.contains(&word) {
            let program = parts(word).next();
            if word.starts_with('@') || program.is_some_and(|program| !is_launcher(program)) {
                let mut telling = parts(word).chain(folder.into_iter().flat_map(parts));
                return telling.find(|part| !GENERIC.contains(part)).or(program).unwrap_or_default().to_owned();
            }
        }
    }
    folder.into_iter().chain(command.first().map(String::as_str)).flat_map(parts).next().unwrap_or("server").to_owned()
}

fn is_launcher(program: &str) -> bool {
    LAUNCHERS.contains(&program.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.'))
}

/// The parts of a path or a package name, last first, without versions, tags and extensions.
fn parts(word: &str) -> impl Iterator<Item = &str> {
    let word = word.strip_prefix("npm:").unwrap_or(word);
    let parts = word.rsplit(['/', '\\']).filter_map(|part| {
        let part = part.trim_start_matches('@').split(['@', ':', '[', '?']).next()?;
        let script = part.rsplit_once('.').filter(|(_, extension)| SCRIPT_EXTENSIONS.contains(extension));
        Some(script.map_or(part, |(stem, _)| stem))
    });
    parts.filter(|part| part.starts_with(|letter: char| letter.is_alphanumeric() || letter == '_'))
}

#[test]
fn a_server_is_named_for_what_runs_and_not_for_its_launcher() {
    for (command, name) in [
        ("npx -y @modelcontextprotocol/server-filesystem@1.2.3 /home", "server-filesystem"),
        ("npx @playwright/mcp@latest", "playwright"),
        (r"cmd /c C:\node\npx.cmd -y mcp-remote https://example.test", "mcp-remote"),
        ("uvx --from git+https://example.test/a mcp-server-git", "mcp-server-git"),
        ("uv --directory /srv/weather run server.py", "weather"),
        ("uv run --with httpx fastmcp run notes.py", "notes"),
        ("/usr/bin/python3.12 -u -m my.notes", "my.notes"),
        ("node /srv/notes/dist/index.js", "notes"),
        ("python server.py", "server"),
        ("docker run -i --rm -e TOKEN -v /a:/b ghcr.io/acme/issues:v1", "issues"),
        ("env API_KEY=hunter2 ./notes --stdio", "notes"),
        ("npx --token hunter2 notes", "notes"),
        ("uvx Zk3vQ9xTb2LmW8pRc5Yd", "uvx"),
        ("sh -c anything", "sh"),
    ] {
        assert_eq!(name_of_command(&command.split(' ').map(OsString::from).collect::<Vec<_>>()), name, "{command}");
    }
}
