//! Qwen Code, with any provider that its flags, variables or settings name.

use std::io;

use super::{Draft, Recipe, node};
use crate::Host;

pub const RECIPE: Recipe = Recipe { host: "qwen", names: &["qwen", "@qwen-code/qwen-code"], prepare };

/// Variables, which may also be in the settings' `env`, and the key of a provider's URL there.
const SETTINGS: &[&str] = &["OPENAI_BASE_URL", "ANTHROPIC_BASE_URL", "baseUrl"];
const DEFAULTS: [&str; 5] = [
    "https://dashscope.aliyuncs.com",
    "https://portal.qwen.ai",
    "https://api.openai.com",
    "https://api.anthropic.com",
    "https://generativelanguage.googleapis.com",
];

fn prepare(draft: &mut Draft<'_>, host: &'static Host) -> io::Result<()> {
    let configs = draft.configs(host);
    let mut urls = node::variables(draft, ".qwen", draft.folder("QWEN_HOME", ".qwen"), SETTINGS);
    urls.extend(configs.iter().flat_map(|config| node::strings_under(&config.root.to_json(), SETTINGS)));
    urls.extend(draft.arguments.values(&["--openai-base-url"]).into_iter().chain(DEFAULTS).map(Into::into));
    node::hook(draft, (&RECIPE, host), &configs, &urls, node::Unchecked::OnRequest)
}
