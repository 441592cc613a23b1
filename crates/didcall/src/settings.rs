//! `didcall.toml`: the rules that a user has silenced.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use didcall_diagnose::Silence;
use didcall_i18n::Text;
use didcall_report::explain;
use serde::Deserialize;
use toml::Spanned;

use crate::WORDS;
use crate::context::Context;

const FILE: &str = "didcall.toml";

#[derive(clap::Args)]
pub struct Settings {
    /// The file that silences rules [default: the nearest didcall.toml, else the store's]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    silence: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [[silence]] entry")]
struct Entry {
    rule: Spanned<String>,
    server: Option<String>,
    tool: Option<String>,
}

impl Settings {
    pub fn silenced(&self, context: &Context) -> Result<Vec<Silence>, Text> {
        let (here, store) = (std::env::current_dir().unwrap_or_default(), context.store()?);
        let nearest =
            || here.ancestors().chain([store.root()]).map(|folder| folder.join(FILE)).find(|path| path.is_file());
        self.config.clone().or_else(nearest).map_or(Ok(Vec::new()), |path| read(&path))
    }
}

fn read(path: &Path) -> Result<Vec<Silence>, Text> {
    let about = |key| WORDS.text(key).with("file", path.to_string_lossy());
    let text =
        fs::read_to_string(path).map_err(|error| about("settings-unreadable").with("error", error.to_string()))?;
    let at = |span: Range<usize>| {
        about("settings-wrong").with("line", 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count())
    };
    let file: File = toml::from_str(&text).map_err(|error| {
        let span = error.span().unwrap_or_default();
        let (before, rest) = text.split_at_checked(span.start).unwrap_or_default();
        // The parser's words for the two commonest slips point elsewhere.
        if rest.starts_with("[silence]") {
            at(span).with("cause", WORDS.text("single-brackets"))
        } else if before.trim_end().ends_with('=') && !rest.starts_with(['"', '\'', '[', '{']) {
            at(span).with("cause", WORDS.text("unquoted"))
        } else {
            at(span).with("cause", error.message())
        }
    })?;
    let silence = |Entry { rule, server, tool }| {
        let rule = explain::find(rule.get_ref()).map_err(|unknown| at(rule.span()).with("cause", unknown))?;
        Ok(Silence { rule, server, tool })
    };
    file.silence.into_iter().map(silence).collect()
}
