use didcall_diagnose::fit::CONSUMERS;

use super::*;

/// The API, the URL and the key for `[provider, base URL, API]`, or the key of the error's message.
fn resolve([provider, base_url, api]: [&str; 3], variables: &[(&str, &str)]) -> String {
    let [provider, base_url, api] = [provider, base_url, api].map(|text| Some(text.to_owned()));
    let environment = |name: &str| variables.iter().find(|it| it.0 == name).map(|it| it.1.to_owned());
    match Endpoint::of(&Choice { provider, base_url, api, model: None }, &environment) {
        Ok(it) => format!("{} {} {}", it.api.id, it.url(&(it.api.path)("m")), it.key.as_deref().unwrap_or("-")),
        Err(words) => words.key().to_owned(),
    }
}

#[test]
fn a_providers_key_goes_only_where_the_user_sends_it() {
    let key = ("OPENAI_API_KEY", "theirs");
    assert_eq!(resolve(["", "", ""], &[key]), "responses https://api.openai.com/v1/responses theirs");
    assert_eq!(
        resolve(["", "https://api.openai.com/v1", ""], &[key]),
        "chat https://api.openai.com/v1/chat/completions theirs"
    );
    for other in ["http://api.openai.com", "https://api.openai.com:8443", "https://api.openai.com.example"] {
        assert_eq!(resolve(["", other, ""], &[key]), format!("chat {other}/chat/completions -"));
    }
    let (url, sent) = ("http://gateway.test/v1", "chat http://gateway.test/v1/chat/completions");
    assert_eq!(resolve(["", url, ""], &[key, (KEY_VARIABLE, "ours")]), format!("{sent} ours"));
    assert_eq!(resolve(["openai", url, ""], &[key]), format!("{sent} theirs"));
    assert_eq!(resolve(["", "", ""], &[key, ("OPENAI_BASE_URL", url)]), format!("{sent} theirs"));
}

#[test]
fn the_key_for_a_base_url_goes_to_no_provider() {
    let key = [(KEY_VARIABLE, "ours")];
    assert_eq!(resolve(["openai", "", ""], &key), "no-key");
    assert_eq!(resolve(["", "https://api.deepseek.com", ""], &key), "no-key");
    assert_eq!(resolve(["ollama", "", ""], &key), "ollama http://127.0.0.1:11434/api/chat -");
}

#[test]
fn a_choice_that_cannot_work_says_why() {
    assert_eq!(resolve(["", "", ""], &[("OPENAI_API_KEY", " ")]), "no-provider");
    assert_eq!(resolve(["", "", ""], &[("OPENAI_API_KEY", "a"), ("ZAI_API_KEY", "b")]), "which-provider");
    assert_eq!(resolve(["openai", "", ""], &[("OPENAI_API_KEY", "密钥")]), "odd-key");
    assert_eq!(resolve(["openai", "", ""], &[("OPENAI_BASE_URL", "gateway")]), "in-variable");
    assert_eq!(resolve(["closedai", "", ""], &[]), "unknown-provider");
    assert_eq!(resolve(["ollama", "", "soap"], &[]), "unknown-api");
    assert_eq!(resolve(["", "localhost:8080", ""], &[]), "bad-url");
    assert_eq!(resolve(["", "http://me:word@localhost", ""], &[]), "login-in-url");
}

#[test]
fn names_keys_and_urls_are_taken_as_people_type_them() {
    let key = [("DEEPSEEK_API_KEY", "\"k\"\r\n")];
    assert_eq!(resolve([" DeepSeek", "", ""], &key), "chat https://api.deepseek.com/chat/completions k");
    assert_eq!(resolve(["llamacpp", "", ""], &[]), "chat http://127.0.0.1:8080/v1/chat/completions -");
    assert_eq!(resolve(["", "http://a/v1/chat/completions/?v=1", ""], &[]), "chat http://a/v1/chat/completions?v=1 -");
    assert_eq!(resolve(["", "http://a/v1/", "Anthropic"], &[]), "anthropic http://a/v1/messages -");
    for (host, url) in
        [("0.0.0.0", "127.0.0.1:11434"), (":99", "127.0.0.1:99"), ("box", "box:11434"), ("http://box", "box")]
    {
        assert_eq!(resolve(["ollama", "", ""], &[("OLLAMA_HOST", host)]), format!("ollama http://{url}/api/chat -"));
    }
}

#[test]
fn every_preset_resolves_and_has_known_limits() {
    for provider in &PROVIDERS {
        let resolved = resolve([provider.id, "", ""], &[(provider.key_variables[0], "k")]);
        assert!(resolved.starts_with(&format!("{} {}/", provider.api, provider.base_url)), "{resolved}");
    }
    for id in PROVIDERS.iter().flat_map(|it| it.limits).chain(APIS.map(|api| &api.maker)) {
        assert!(CONSUMERS.iter().any(|consumer| consumer.id == *id), "{id}");
    }
}
