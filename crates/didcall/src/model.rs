//! The options that choose a model.

use didcall_chat::Choice;

#[derive(Clone, clap::Args)]
pub struct ModelOptions {
    /// Such as openai, anthropic, gemini, deepseek or ollama [default: the only one whose key is set]
    #[arg(long, help_heading = "Model")]
    provider: Option<String>,

    /// The model's name. Without one, the provider's models are listed
    #[arg(long, short, help_heading = "Model")]
    model: Option<String>,

    /// Where the model's API is. A key for it goes in DIDCALL_API_KEY
    #[arg(long, value_name = "URL", help_heading = "Model")]
    base_url: Option<String>,

    /// chat, responses, anthropic, gemini or ollama [default: the provider's, else chat]
    #[arg(long, help_heading = "Model")]
    api: Option<String>,
}

impl From<ModelOptions> for Choice {
    fn from(ModelOptions { provider, model, base_url, api }: ModelOptions) -> Self {
        Self { provider, model, base_url, api }
    }
}
