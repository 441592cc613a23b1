//! The providers that can be named. None has a default model, since those names soon go stale.

use crate::choice::{Environment, variable};

#[derive(Debug)]
pub struct Provider {
    pub id: &'static str,
    pub name: &'static str,
    /// The id of the API that it is spoken to in.
    pub api: &'static str,
    pub base_url: &'static str,
    /// The first that is set counts, here and in `url_variables`.
    pub key_variables: &'static [&'static str],
    pub url_variables: &'static [&'static str],
    /// Whether it runs on the user's machine, and needs no key.
    pub is_local: bool,
    /// Whose limits hold besides those of the API's maker, as ids of [`didcall_diagnose::fit::CONSUMERS`].
    pub(crate) limits: &'static [&'static str],
    /// Whether it refuses calls in the history that have no `reasoning_content`, even another model's.
    pub(crate) demands_reasoning: bool,
}

pub static PROVIDERS: [Provider; 13] = [
    Provider {
        api: "responses",
        url_variables: &["OPENAI_BASE_URL"],
        ..remote("openai", "OpenAI", "https://api.openai.com/v1", &["OPENAI_API_KEY"])
    },
    Provider {
        api: "anthropic",
        url_variables: &["ANTHROPIC_BASE_URL"],
        ..remote("anthropic", "Anthropic", "https://api.anthropic.com", &["ANTHROPIC_API_KEY"])
    },
    Provider {
        api: "gemini",
        url_variables: &["GOOGLE_GEMINI_BASE_URL"],
        ..remote("gemini", "Gemini", "https://generativelanguage.googleapis.com", &["GEMINI_API_KEY", "GOOGLE_API_KEY"])
    },
    Provider {
        url_variables: &["DEEPSEEK_BASE_URL"],
        limits: &["deepseek"],
        demands_reasoning: true,
        ..remote("deepseek", "DeepSeek", "https://api.deepseek.com", &["DEEPSEEK_API_KEY"])
    },
    QWEN,
    Provider {
        id: "qwen-cn",
        name: "Qwen (China)",
        base_url: "https://dashscope.aliyuncs.com/compatible-mode/v1",
        ..QWEN
    },
    remote("glm", "GLM", "https://api.z.ai/api/paas/v4", &["ZAI_API_KEY"]),
    remote("glm-cn", "GLM (China)", "https://open.bigmodel.cn/api/paas/v4", &["ZHIPUAI_API_KEY", "ZAI_API_KEY"]),
    KIMI,
    Provider { id: "kimi-cn", name: "Kimi (China)", base_url: "https://api.moonshot.cn/v1", ..KIMI },
    Provider {
        url_variables: &["OPENROUTER_BASE_URL"],
        // It passes tools on to whoever serves the model.
        limits: &["anthropic", "gemini-api", "kimi"],
        ..remote("openrouter", "OpenRouter", "https://openrouter.ai/api/v1", &["OPENROUTER_API_KEY"])
    },
    Provider {
        api: "ollama",
        url_variables: &["OLLAMA_HOST"],
        is_local: true,
        limits: &["ollama"],
        ..remote("ollama", "Ollama", "http://127.0.0.1:11434", &["OLLAMA_API_KEY"])
    },
    Provider { is_local: true, ..remote("llama.cpp", "llama.cpp", "http://127.0.0.1:8080/v1", &["LLAMA_API_KEY"]) },
];

const QWEN: Provider = Provider {
    url_variables: &["DASHSCOPE_BASE_URL", "DASHSCOPE_API_BASE"],
    ..remote("qwen", "Qwen", "https://dashscope-intl.aliyuncs.com/compatible-mode/v1", &["DASHSCOPE_API_KEY"])
};

const KIMI: Provider = Provider {
    url_variables: &["MOONSHOT_BASE_URL", "MOONSHOT_API_BASE"],
    limits: &["kimi"],
    demands_reasoning: true,
    ..remote("kimi", "Kimi", "https://api.moonshot.ai/v1", &["MOONSHOT_API_KEY"])
};

const fn remote(
    id: &'static str,
    name: &'static str,
    base_url: &'static str,
    key_variables: &'static [&'static str],
) -> Provider {
    let (url_variables, limits) = (&[], &[]);
    Provider {
        id,
        name,
        api: "chat",
        base_url,
        key_variables,
        url_variables,
        is_local: false,
        limits,
        demands_reasoning: false,
    }
}

impl Provider {
    pub fn has_key(&self) -> bool {
        self.has_key_in(&|name| std::env::var(name).ok())
    }

    pub(crate) fn has_key_in(&self, environment: Environment) -> bool {
        variable(self.key_variables, environment).is_some()
    }
}
