//! Recognises an entry whose command is `didcall tap URL`, and the remote server behind it.

use std::collections::HashMap;

use crate::wrapper::is_didcall;
use crate::{Remote, Server, Transport};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bridge {
    pub program: String,
    pub name: Option<String>,
    pub store: Option<String>,
    /// With the values of the entry's environment filled in.
    pub remote: Remote,
    /// What `attach` noted of the entry's spelling.
    pub(crate) was: Option<String>,
}

impl Server {
    pub fn bridge(&self) -> Option<Bridge> {
        let stdio = self.stdio().filter(|stdio| is_didcall(&stdio.command))?;
        let variable = |name: &str| stdio.env.iter().find(|(own, _)| own == name).map(|(_, value)| value.clone());
        let (mut options, mut operands, mut headers) = (HashMap::new(), Vec::new(), Vec::new());
        let mut words = stdio.args.iter().map(String::as_str);
        while let Some(word) = words.next() {
            if !word.starts_with('-') {
                operands.push(word);
                continue;
            }
            match word.split_once('=').or_else(|| Some((word, words.next()?)))? {
                ("--", _) => return None,
                ("--header-env", pair) => {
                    let (header, name) = pair.split_once('=')?;
                    headers.push((header.to_owned(), variable(name)?));
                }
                ("--header" | "-H", line) => {
                    headers.push(line.split_once(':').map(|(name, value)| (name.to_owned(), value.to_owned()))?);
                }
                (option, value) => drop(options.insert(option, value.to_owned())),
            }
        }
        let url = match operands[..] {
            ["tap"] => variable(options.get("--url-env")?)?,
            ["tap", url] if url.contains("://") => url.to_owned(),
            _ => return None,
        };
        let transport = options.get("--transport").map(|kind| match kind.eq_ignore_ascii_case("sse") {
            true => Transport::LegacySse,
            false => Transport::StreamableHttp,
        });
        let [name, store, was] = ["--name", "--store", "--was"].map(|option| options.remove(option));
        Some(Bridge { program: stdio.command.clone(), name, store, remote: Remote { url, headers, transport }, was })
    }
}
