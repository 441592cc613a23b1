//! A successful result holds a hint that the action did not happen, or happened elsewhere.

use serde_json::Value;

use super::prelude::*;
use crate::join::arguments;

pub static RULE: Rule = rule!("success-without-effect", Answered, Tool, [Call(check)]);

/// A receipt is short, and reading every long result as JSON would cost too much.
const LONGEST_RECEIPT: usize = 2000;

fn check<'l>(_: &Scene<'l>, call: &Call<'l>) -> Option<Finding> {
    let (attempt, answer, output) = (call.attempt()?, call.answer()?, call.success()?);
    let text = output.structured.as_deref().or_else(|| output.blocks.first()?.text.as_deref())?;
    if !text.starts_with('{') || text.len() > LONGEST_RECEIPT || only_reads(attempt.name()) {
        return None;
    }
    let Value::Object(receipt) = arguments::parse(text)? else { return None };
    let mut ids =
        receipt.iter().filter(|(key, _)| *key == "id" || key.ends_with("_id") || key.ends_with("Id")).peekable();
    ids.peek()?;
    let asked = arguments::parse(attempt.arguments())?;
    let finding = RULE.finding().likely().note();
    let elsewhere = |(key, value): &(&String, &Value)| {
        key.contains("account") && asked.get(key).is_some_and(|it| !arguments::changes(it, value).is_empty())
    };
    let (finding, key) = if let Some((key, value)) = ids.clone().find(elsewhere) {
        (
            finding
                .saying("message-elsewhere")
                .with("asked", quote(&asked[key].to_string()))
                .with("got", quote(&value.to_string())),
            key,
        )
    } else {
        let mut new_ids = ids.filter(|(key, _)| asked.get(key).is_none());
        let (key, _) = new_ids.clone().next().filter(|_| new_ids.all(|(_, value)| value.is_null() || *value == ""))?;
        (finding, key)
    };
    Some(finding.with("field", key).citing(answer.evidence().marking(key)))
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    fn answered(receipt: &str) -> Stage {
        let (stage, _, _, request) = sending(Wire::Stdio);
        request.text(receipt);
        stage
    }

    #[test]
    fn an_empty_id_or_another_account_is_a_hint() {
        answered(r#"{"success":true,"message_id":""}"#).finds("success-without-effect", &["message_id"]);
        answered(r#"{"account_id":"acct_2","id":"m_1"}"#).finds("success-without-effect", &["acct_1", "acct_2"]);
    }

    #[test]
    fn a_proper_receipt_gets_no_note() {
        assert!(answered(r#"{"account_id":"acct_1","id":"m_1","thread_id":null}"#).findings().is_empty());
    }
}
