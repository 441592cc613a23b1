//! Any other program: the base-URL variables that the providers' SDKs read.

use std::{fs, io};

use didcall_tap::Guess;

use super::{Draft, dotenv};

struct Provider {
    /// The SDK's variable, then those that frameworks read in its place.
    variables: &'static [&'static str],
    key: &'static str,
    default: Option<&'static str>,
    /// How its keys are known, if its default is on the internet.
    key_signs: &'static [&'static str],
}

const ANTHROPIC: &str = "https://api.anthropic.com";
const OLLAMA_PORT: u16 = 11434;

const PROVIDERS: &[Provider] = &[
    Provider {
        variables: &["OPENAI_BASE_URL", "OPENAI_API_BASE"],
        key: "OPENAI_API_KEY",
        default: Some("https://api.openai.com/v1"),
        key_signs: &["sk-proj-", "sk-svcacct-", "sk-admin-", "T3BlbkFJ"],
    },
    Provider {
        variables: &["ANTHROPIC_BASE_URL", "ANTHROPIC_API_BASE", "ANTHROPIC_API_URL"],
        key: "ANTHROPIC_API_KEY",
        default: Some(ANTHROPIC),
        key_signs: &["sk-ant-"],
    },
    Provider {
        variables: &["GOOGLE_GEMINI_BASE_URL"],
        key: "GEMINI_API_KEY",
        default: Some("https://generativelanguage.googleapis.com"),
        key_signs: &["AIza", "AQ.", "ya29."],
    },
    Provider {
        variables: &["OLLAMA_HOST"],
        key: "OLLAMA_API_KEY",
        default: Some("http://127.0.0.1:11434"),
        key_signs: &[],
    },
    Provider { variables: &["AZURE_OPENAI_ENDPOINT"], key: "AZURE_OPENAI_API_KEY", default: None, key_signs: &[] },
    Provider {
        variables: &["DEEPSEEK_BASE_URL", "DEEPSEEK_API_BASE"],
        key: "DEEPSEEK_API_KEY",
        default: None,
        key_signs: &[],
    },
];

pub fn prepare(draft: &mut Draft<'_>) -> io::Result<()> {
    // A variable that is set hides the one in `.env`, so a default in its place would send the key to a stranger.
    let folders = || draft.machine.working_folder.ancestors();
    let file = folders().find_map(|folder| dotenv::read(&folder.join(".env"))).unwrap_or_default();
    let manifest =
        folders().find_map(|folder| fs::read_to_string(folder.join("package.json")).ok()).unwrap_or_default();
    let wants_version = manifest.contains("\"@ai-sdk/anthropic\"") && !manifest.contains("\"@anthropic-ai/");

    for provider in PROVIDERS {
        let value = |name: &&'static str| Some((*name, draft.var(name).or_else(|| file.get(*name).cloned())?));
        let mut urls: Vec<_> = provider.variables.iter().filter_map(value).collect();
        let guess = Guess { variable: provider.variables[0], key_signs: provider.key_signs };
        let guess = (urls.is_empty() && !guess.key_signs.is_empty()).then_some(guess);
        if urls.is_empty() {
            let version = |url| if url == ANTHROPIC && wants_version { "/v1" } else { "" };
            urls.extend(provider.default.map(|url| (provider.variables[0], format!("{url}{}", version(url)))));
        }
        for (name, url) in urls {
            // Nor may the shell's key go to a URL from a file that the program perhaps never reads.
            let only_in_file = file.contains_key(name) && draft.var(name).is_none();
            if only_in_file && draft.var(provider.key).is_some() || url.contains("${") {
                draft.leave_alone(name, "dotenv-unsure");
            } else if let Some(local) = draft.tap_model_by_guess(name, &as_url(name, url), guess)? {
                draft.set(name, local);
            }
        }
    }
    Ok(())
}

/// Ollama takes a bare host, with or without a port.
pub fn as_url(variable: &str, value: String) -> String {
    match variable {
        "OLLAMA_HOST" if !value.contains(':') => format!("http://{value}:{OLLAMA_PORT}"),
        "OLLAMA_HOST" if !value.contains("://") => format!("http://{value}"),
        _ => value,
    }
}
