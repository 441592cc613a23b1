//! CodeBuddy Code, with its vendor's models or those in `models.json`.

use std::io;

use super::{Draft, Recipe, node};
use crate::Host;

pub const RECIPE: Recipe =
    Recipe { host: "codebuddy", names: &["codebuddy", "codebuddy-code", "cbc", "@tencent-ai/codebuddy-code"], prepare };

const VARIABLE: &str = "CODEBUDDY_BASE_URL";
const DEFAULTS: [&str; 3] = ["https://copilot.tencent.com", "https://www.codebuddy.ai", "https://www.codebuddy.cn"];
const URLS_IN: [(&str, &str); 3] =
    [("models.json", "url"), ("settings.json", VARIABLE), ("settings.local.json", VARIABLE)];

fn prepare(draft: &mut Draft<'_>, host: &'static Host) -> io::Result<()> {
    let configs = draft.configs(host);
    let mut urls = Vec::from_iter(draft.var(VARIABLE));
    for folder in [draft.folder("CODEBUDDY_CONFIG_DIR", ".codebuddy"), ".codebuddy".into()] {
        for (file, key) in URLS_IN {
            urls.extend(node::strings_under(&draft.settings_at(host, folder.join(file)), &[key]));
        }
    }
    urls.extend(DEFAULTS.map(Into::into));
    node::hook(draft, (&RECIPE, host), &configs, &urls, node::Unchecked::ByDefault)
}
