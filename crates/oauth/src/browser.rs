//! The user at a terminal, with a browser at hand.

use std::env;
use std::io::{self, Write};
use std::process::{Command, Stdio};

use didcall_i18n::Lang;
use url::Url;

use crate::{User, WORDS};

pub struct Browser(pub Lang);

impl User for Browser {
    fn lang(&self) -> Lang {
        self.0
    }

    /// The URL is printed whatever happens, since a browser that starts may still show nothing.
    fn visit(&self, url: &Url) {
        let _ = writeln!(io::stderr(), "{}\n\n  {url}\n", WORDS.text("visit").render(self.0));
        let commands = match env::var_os("BROWSER") {
            Some(list) => env::split_paths(&list).filter_map(|entry| command(entry.to_str()?, url)).collect(),
            None => open::commands(url.as_str()),
        };
        let start = |mut command: Command| {
            command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
        };
        if let Some(mut browser) = commands.into_iter().find_map(start) {
            std::thread::spawn(move || browser.wait());
        }
    }
}

/// One entry of `BROWSER`: a program, perhaps with arguments and a `%s` for the URL. No shell sees it.
fn command(entry: &str, url: &Url) -> Option<Command> {
    let words = if std::path::Path::new(entry).is_file() { vec![entry.to_owned()] } else { shlex::split(entry)? };
    let (program, arguments) = words.split_first()?;
    let mut command = Command::new(program);
    command.args(arguments.iter().map(|word| word.replace("%s", url.as_str())));
    command.args((!entry.contains("%s")).then_some(url.as_str()));
    Some(command)
}
