//! A server to talk to.

use std::ffi::OsString;
use std::path::PathBuf;

use didcall_capture::{Header, Scrubber, Source};
use didcall_i18n::Text;
use didcall_tap::Upstream;
use hyper::HeaderMap;
use hyper::header::{HeaderName, HeaderValue};
use url::Url;

use crate::WORDS;
use crate::transport::Kind;

#[derive(Clone)]
pub struct Target {
    /// What its captures are called.
    pub name: String,
    pub address: Address,
}

#[derive(Clone)]
pub enum Address {
    Program(Program),
    Remote(Remote),
}

#[derive(Clone, Default)]
pub struct Program {
    /// The program and its arguments.
    pub words: Vec<OsString>,
    /// On top of this process's environment.
    pub env: Vec<(String, String)>,
    pub directory: Option<PathBuf>,
}

#[derive(Clone)]
pub struct Remote {
    pub url: Url,
    pub headers: HeaderMap,
    /// Without one, Streamable HTTP is tried first and legacy SSE second.
    pub transport: Option<Kind>,
}

impl Target {
    /// Named for its package or script.
    pub fn of_command(words: Vec<OsString>) -> Self {
        let name = didcall_tap::name_of_command(&words);
        Self { name, address: Address::Program(Program { words, ..Program::default() }) }
    }

    /// Named for its host.
    pub fn of_url(url: &str) -> Result<Self, Text> {
        let bad = || WORDS.text("bad-url").with("url", Scrubber::default().url(url));
        let name = url.parse::<Upstream>().map_err(|_| bad())?.name();
        let remote = Remote { url: url.trim().parse().map_err(|_| bad())?, headers: HeaderMap::new(), transport: None };
        Ok(Self { name, address: Address::Remote(remote) })
    }

    /// The command's words, or the URL. Secrets from a config are in them.
    pub fn words(&self) -> Vec<String> {
        match &self.address {
            Address::Program(program) => program.words.iter().map(|word| word.to_string_lossy().into_owned()).collect(),
            Address::Remote(remote) => vec![remote.url.to_string()],
        }
    }

    /// Like [`Self::words`], with a placeholder for each secret.
    pub fn scrubbed(&self) -> Vec<String> {
        Scrubber::default().command(&self.words())
    }

    /// The header of a capture of didcall's own traffic to it.
    pub fn header(&self) -> Header {
        match &self.address {
            Address::Program(program) => {
                let header = didcall_tap::header(&self.name, Source::StdioClient, &program.words);
                let directory = program.directory.as_ref().map(|path| path.to_string_lossy().into_owned());
                Header { directory: directory.or(header.directory), ..header }
            }
            Address::Remote(remote) => Header {
                upstream: Some(remote.url.to_string()),
                ..didcall_tap::header(&self.name, Source::HttpClient, &[])
            },
        }
    }
}

impl Remote {
    /// Replaces any header of that name. An error never repeats the value, which may be a secret.
    pub fn set_header(&mut self, name: &str, value: &str) -> Result<(), Text> {
        let name = HeaderName::try_from(name.trim()).map_err(|_| WORDS.text("bad-header-name"))?;
        let value = HeaderValue::from_bytes(value.trim().as_bytes())
            .map_err(|_| WORDS.text("bad-header-value").with("name", name.as_str()))?;
        self.headers.insert(name, value);
        Ok(())
    }

    /// Takes `Name: value`.
    pub fn set_header_line(&mut self, line: &str) -> Result<(), Text> {
        let (name, value) = line.split_once(':').ok_or_else(|| WORDS.text("bad-header-name"))?;
        self.set_header(name, value)
    }
}
