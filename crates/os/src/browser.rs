//! Opens an address in the user's browser.

use std::env;
use std::process::{Command, Stdio};

/// Nothing tells whether it showed, so print the address too.
pub fn browse(url: &str) {
    let commands = match env::var_os("BROWSER") {
        Some(list) => env::split_paths(&list).filter_map(|entry| command(entry.to_str()?, url)).collect(),
        None => open::commands(url),
    };
    let start =
        |mut command: Command| command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok();
    if let Some(mut browser) = commands.into_iter().find_map(start) {
        std::thread::spawn(move || browser.wait());
    }
}

/// One entry of `BROWSER`: a program, perhaps with arguments and a `%s` for the URL. No shell sees it.
fn command(entry: &str, url: &str) -> Option<Command> {
    let words = if std::path::Path::new(entry).is_file() { vec![entry.to_owned()] } else { shlex::split(entry)? };
    let (program, arguments) = words.split_first()?;
    let mut command = Command::new(program);
    command.args(arguments.iter().map(|word| word.replace("%s", url)));
    command.args((!entry.contains("%s")).then_some(url));
    Some(command)
}
