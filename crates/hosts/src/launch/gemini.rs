//! Gemini CLI, with an API key, a Google sign-in or Vertex AI.

use std::io;

use super::{Draft, Recipe, node};
use crate::Host;

pub const RECIPE: Recipe = Recipe { host: "gemini", names: &["gemini", "@google/gemini-cli"], prepare };

const VARIABLES: &[&str] = &["GOOGLE_GEMINI_BASE_URL", "GOOGLE_VERTEX_BASE_URL", "CODE_ASSIST_ENDPOINT"];
const SERVICES: [&str; 3] = ["generativelanguage", "cloudcode-pa", "aiplatform"];

fn prepare(draft: &mut Draft<'_>, host: &'static Host) -> io::Result<()> {
    let configs = draft.configs(host);
    let values = |names| node::variables(draft, ".gemini", draft.folder("GEMINI_CLI_HOME", "").join(".gemini"), names);
    let regional = values(&["GOOGLE_CLOUD_LOCATION"]).into_iter().map(|region| match region.as_str() {
        "us" | "eu" => format!("aiplatform.{region}.rep"),
        _ => format!("{region}-aiplatform"),
    });
    let services = SERVICES.map(String::from).into_iter().chain(regional);
    let mut urls = values(VARIABLES);
    urls.extend(services.map(|service| format!("https://{service}.googleapis.com")));
    node::hook(draft, (&RECIPE, host), &configs, &urls, node::Unchecked::OnRequest)
}
