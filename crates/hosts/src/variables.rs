//! The variable references that hosts expand in their configs.

use std::path::MAIN_SEPARATOR_STR;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::{Host, Machine, Stdio};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reference {
    /// `${V}` and `${V:-default}`
    Braced,
    /// `$V`
    Bare,
    /// `${env:V}`, `${workspaceFolder}` and the like
    Editor,
    /// `{env:V}`
    Opencode,
    /// `${{ secrets.V }}`
    Secrets,
}

static REFERENCE: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r"\$\{\{ *secrets\.(?<secret>[[:word:]]+) *\}\}",
        r"\$\{(?<braced>[^{}]+)\}",
        r"\$(?<bare>[[:word:]]+)",
        r"\{env:(?<opencode>[^{}]+)\}",
    ];
    Regex::new(&forms.join("|")).expect("the pattern is valid")
});

impl Host {
    /// `text` as this host would use it. A reference that only the host can fill, such as a prompt, stays as written.
    pub fn expand(&self, text: &str, machine: &Machine) -> String {
        let fill = |found: &Captures<'_>| {
            let value = self.references.iter().find_map(|form| form.value(found, machine));
            value.unwrap_or_else(|| found[0].to_owned())
        };
        REFERENCE.replace_all(text, fill).into_owned()
    }
}

impl Stdio {
    pub fn expanded(&self, host: &Host, machine: &Machine) -> Self {
        let expand = |text: &String| host.expand(text, machine);
        Self {
            command: expand(&self.command),
            args: self.args.iter().map(expand).collect(),
            env: self.env.iter().map(|(name, value)| (name.clone(), expand(value))).collect(),
            cwd: self.cwd.as_ref().map(expand),
        }
    }
}

impl Reference {
    fn value(self, found: &Captures<'_>, machine: &Machine) -> Option<String> {
        let part = |group| found.name(group).map(|part| part.as_str());
        let value = match self {
            Self::Bare => machine.var(part("bare")?)?,
            Self::Secrets => machine.var(part("secret")?)?,
            Self::Opencode => machine.var(part("opencode")?).unwrap_or_default(),
            Self::Braced => match part("braced")?.split_once(":-") {
                Some((name, default)) => machine.var(name).unwrap_or(default),
                None => machine.env.get(part("braced")?)?,
            },
            Self::Editor => match part("braced")? {
                "userHome" => machine.home.to_str()?,
                "workspaceFolder" => machine.working_folder.to_str()?,
                "workspaceFolderBasename" => machine.working_folder.file_name()?.to_str()?,
                "pathSeparator" | "/" => MAIN_SEPARATOR_STR,
                other => machine.var(other.strip_prefix("env:")?).unwrap_or_default(),
            },
        };
        Some(value.to_owned())
    }
}
