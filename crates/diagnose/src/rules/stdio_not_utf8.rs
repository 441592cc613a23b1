//! A server's stdio uses a legacy code page, as Python's does by default on Windows.

use didcall_wire::{Flaw, Side};

use super::prelude::*;

pub static RULE: Rule = rule!("stdio-not-utf8", Answered, Server, [Connection(check), Call(in_a_call)]);

fn check<'l>(_: &Scene<'l>, connection: &'l Connection) -> Option<Finding> {
    let stray = connection.strays.iter().find(|stray| stray.flaw == Flaw::NotUtf8 && stray.from == Side::Server)?;
    Some(RULE.finding().warning().citing(stray.evidence().marking("\u{fffd}")))
}

fn in_a_call<'l>(scene: &Scene<'l>, call: &Call<'l>) -> Option<Finding> {
    let attempt = call.attempt().filter(|attempt| scene.connection(attempt).transport == Transport::Stdio)?;
    if let (Some(answer), Some(told)) = (attempt.answer().filter(|it| it.success().is_some()), call.told_failure()) {
        let strays = &scene.connection(attempt).strays;
        let stray = strays.get(strays.partition_point(|stray| stray.origin.record < answer.origin.record))?;
        let is_the_reply = stray.flaw == Flaw::NotUtf8 && stray.origin.record == answer.origin.record;
        return is_the_reply
            .then(|| RULE.finding().citing(stray.evidence().marking("\u{fffd}")).citing(told.evidence()));
    }
    let (error, evidence) = match (attempt.fate, call.error()) {
        (Fate::Answered(answer), Some(error)) if !hides_its_cause(&error) => (quote(&error), answer.evidence()),
        (Fate::Died(_), _) | (_, Some(_)) => {
            LastWords::of(scene.log_during(attempt)).map(|log| (log.cause(), log.evidence()))?
        }
        _ => return None,
    };
    let codec =
        pattern!(r"'(?:gbk|cp[0-9]+|charmap|ascii|big5|shift_jis|euc_kr)' codec can't (?:en|de)code").find(&error)?;
    Some(RULE.finding().saying("message-codec").citing(evidence.marking(codec.as_str())).with("error", &error))
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn a_reply_in_gbk() {
        let (stage, im, _, request) = sending(Wire::Stdio);
        im.print(format!(r#"{{"jsonrpc":"2.0","id":{},"result":{{"content":[{{"type":"text","text":""#, request.id));
        im.print(b"\xd2\xd1\xb7\xa2\"}]}}\n");
        stage.fires("stdio-not-utf8", &["UTF-8"]);
    }

    #[test]
    fn a_codec_error_in_the_reply() {
        let (stage, _, _, request) = sending(Wire::Stdio);
        request.fail("'gbk' codec can't encode character '\\U0001f41f' in position 0");
        stage.fires("stdio-not-utf8", &["gbk", "PYTHONUTF8=1"]);
    }

    #[test]
    fn chinese_in_utf8_is_fine() {
        let (stage, _, _, request) = sending(Wire::Stdio);
        request.text("已送达 🐟");
        stage.is_quiet();
    }

    #[test]
    fn a_reply_that_the_host_could_not_decode_fails_its_call() {
        let (stage, im, mut chat, request) = sending(Wire::Stdio);
        let start = format!(r#"{{"jsonrpc":"2.0","id":{},"result":{{"content":[{{"type":"text","text":""#, request.id);
        im.print([start.as_bytes(), b"\xb3\xc9\xb9\xa6\"}]}}\n"].concat());
        chat.admit("Request timed out");
        stage.fires("stdio-not-utf8", &["UTF-8"]);
        assert_eq!(stage.calls(), ["send_text failed yes"]);
    }
}
