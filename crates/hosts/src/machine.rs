//! All that decides where a host looks for its files, as a value, so that any platform can be tested on any other.

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Linux,
    MacOs,
    Windows,
}

#[derive(Clone, Debug)]
pub struct Machine {
    pub platform: Platform,
    pub home: PathBuf,
    pub working_folder: PathBuf,
    pub env: BTreeMap<String, String>,
}

impl Machine {
    /// This process's view. There is none without a home folder or a working folder.
    pub fn current() -> Option<Self> {
        let platform = match env::consts::OS {
            "macos" => Platform::MacOs,
            "windows" => Platform::Windows,
            _ => Platform::Linux,
        };
        let env = env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
        Some(Self { platform, home: env::home_dir()?, working_folder: env::current_dir().ok()?, env: env.collect() })
    }

    /// An empty variable counts as unset.
    pub fn var(&self, name: &str) -> Option<&str> {
        let any_case = self.platform == Platform::Windows;
        let found = self.env.iter().find(|(set, _)| *set == name || any_case && set.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str()).filter(|value| !value.is_empty())
    }

    /// The folder that a path of the host table starts with, unless this machine has none of that kind.
    pub(crate) fn root(&self, name: &str) -> Option<PathBuf> {
        let var_or = |name, usual| self.var(name).map_or_else(|| self.home.join(usual), PathBuf::from);
        Some(match (name, self.platform) {
            ("~", _) => self.home.clone(),
            ("<app>", Platform::MacOs) => self.home.join("Library/Application Support"),
            ("<app>" | "<roaming>", Platform::Windows) => var_or("APPDATA", "AppData/Roaming"),
            ("<local>", Platform::Windows) => var_or("LOCALAPPDATA", "AppData/Local"),
            ("<app>" | "<linux>", Platform::Linux) | ("<xdg>", _) => var_or("XDG_CONFIG_HOME", ".config"),
            _ => self.working_folder.join(self.var(name.strip_prefix('$')?)?),
        })
    }
}
