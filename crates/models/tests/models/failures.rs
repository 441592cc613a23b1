use std::time::Duration;

use didcall_models::Choice;
use serde_json::json;

use crate::provider::{APIS, KEY, STALL, Stage, plain, response};
use crate::streams::{events, framed};

fn error(status: u16, message: &str) -> String {
    plain(status, json!({ "error": { "message": message } }))
}

#[tokio::test]
async fn each_refusal_has_its_own_fix_and_only_a_passing_one_is_retried() {
    let delay = json!({ "error": { "message": "Quota", "details": [{ "retryDelay": "3s" }] } });
    let cases = [
        (error(401, "Who are you?"), "key-refused", None),
        (error(400, "API key not valid. Please pass a valid API key."), "key-refused", None),
        (error(429, "Slow down"), "rate", Some(0)),
        (response(429, "retry-after: 7", ""), "rate-wait", Some(7)),
        (response(429, "retry-after: 3600", ""), "rate-wait", None),
        (response(429, "retry-after: Sun, 06 Nov 1994 08:49:37 GMT", ""), "rate-wait", Some(0)),
        (plain(429, delay), "rate-wait", Some(3)),
        (plain(429, json!({ "error": { "code": "insufficient_quota" } })), "balance", None),
        (response(503, "retry-after: 2", "<html>Down</html>"), "provider-failed", Some(2)),
        (error(200, "Overloaded"), "provider-failed", Some(0)),
        (error(400, "the request exceeds the available context size"), "context", None),
        (error(400, "small does not support tools"), "no-tools", None),
        (error(400, "Bad temperature"), "refused", None),
        (error(404, "Not Found"), "not-found", None),
        (response(307, "location: /elsewhere", ""), "redirect", None),
        (response(200, "content-type: text/html", "<html>Welcome</html>\n"), "unreadable", None),
        (String::new(), "cut", Some(0)),
    ];
    for api in APIS {
        for (response, key, wait) in cases.clone() {
            let (words, failure) = Stage::new(api, vec![response]).await.fail().await;
            assert_eq!(
                (failure.words.key(), failure.retry_after),
                (key, wait.map(Duration::from_secs)),
                "{api}: {words}"
            );
        }
    }
}

#[tokio::test]
async fn a_key_that_the_provider_repeats_is_neither_shown_nor_recorded() {
    let stage = Stage::new("chat", vec![error(401, &format!("No such thing as {KEY}."))]).await;
    let (words, _) = stage.fail().await;
    assert!(stage.capture().contains("No such thing as **") && !stage.capture().contains(KEY));
    assert!(words.contains("DIDCALL_API_KEY (HTTP 401 No such thing as ***"), "{words}");
}

#[tokio::test]
async fn a_cut_or_silent_stream_gives_none_of_its_calls() {
    for api in APIS {
        let mut unfinished = events(api, ["a", "b"]);
        unfinished.pop();
        let start = framed(api, &unfinished);
        assert_eq!(Stage::new(api, vec![start.clone()]).await.fail().await.1.words.key(), "cut", "{api}");
        for response in [start + STALL, STALL.into()] {
            let mut stage = Stage::new(api, vec![response]).await;
            stage.model = stage.model.patient_for(Duration::from_millis(20));
            assert_eq!(stage.fail().await.1.words.key(), "silent", "{api}");
        }
    }
}

#[tokio::test]
async fn a_server_that_is_not_running_is_named() {
    let stage = Stage::new("chat", Vec::new()).await;
    tokio::task::yield_now().await;
    let (words, failure) = stage.fail().await;
    assert!(words.starts_with("http://127.0.0.1:") && failure.words.key() == "not-running", "{words}");
}

#[tokio::test]
async fn a_wrong_or_missing_model_name_lists_the_real_ones() {
    let embedder = json!({ "name": "models/embed", "supportedGenerationMethods": ["embedContent"] });
    let lists = [
        ("chat", "/v1/models", json!({ "data": [{ "id": "large" }, { "id": "small-2" }] })),
        ("anthropic", "/v1/models?", json!({ "data": [{ "id": "large" }, { "id": "small-2" }] })),
        (
            "gemini",
            "/v1beta/models?",
            json!({ "models": [{ "name": "models/large" }, embedder, { "name": "models/small-2" }] }),
        ),
        ("ollama", "/api/tags", json!({ "models": [{ "name": "large" }, { "name": "small-2" }] })),
    ];
    for (api, path, list) in lists {
        for refusal in [error(404, "Nothing here"), error(400, "Model Not Exist"), error(400, "You passed small")] {
            let stage = Stage::new(api, vec![refusal, plain(200, list.clone())]).await;
            let (words, _) = stage.fail().await;
            assert!(words.ends_with(r#"has no model "small". It offers: small-2, large"#), "{api}: {words}");
            assert!(stage.last().0.starts_with(&format!("GET {path}")));
        }
        let unnamed = Stage::of(Choice { api: Some(api.into()), ..Choice::default() }, vec![plain(200, list)]).await;
        let (words, _) = unnamed.fail().await;
        assert!(words.ends_with("with --model. It offers: large, small-2"), "{api}: {words}");
    }
}
