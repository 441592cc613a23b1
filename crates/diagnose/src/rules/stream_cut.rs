//! The far side ended the stream that owed a call its reply.

use super::prelude::*;

pub static RULE: Rule = rule!("stream-cut", Answered, Protocol, [Call(check)]);

/// No idle limit is shorter than this, so a quicker end has another cause.
pub(super) const SHORTEST_IDLE_LIMIT: Duration = Duration::from_secs(1);

fn check<'l>(_: &Scene<'l>, call: &Call<'l>) -> Option<Finding> {
    let attempt = call.attempt()?;
    let (sent, over) = (attempt.request.origin.at, attempt.fate.at()?);
    let (finding, silence, evidence) = match attempt.fate {
        Fate::Cut(stream) => {
            let heard = stream.end.as_ref()?.last_heard.unwrap_or(stream.request.at());
            (RULE.finding(), between(heard, over), stream.end_evidence())
        }
        Fate::Refused(exchange) if matches!(exchange.status(), Some(408 | 502 | 504 | 524)) => {
            let finding = RULE.finding().saying("message-gateway").with("status", exchange.status()?);
            (finding, between(sent, over), exchange.response_evidence())
        }
        _ => return None,
    };
    let finding = match attempt.fate {
        _ if silence >= SHORTEST_IDLE_LIMIT => finding,
        Fate::Cut(_) => finding.saying("message-not-idle").advising("fix-not-idle"),
        _ => finding.advising("fix-not-idle"),
    };
    let finding = finding.with("silence", silence).with("waited", between(sent, over));
    Some(finding.citing(attempt.request.evidence()).citing(evidence))
}

#[cfg(test)]
mod tests {
    use didcall_capture::{Channel, Ending};

    use crate::stage::*;

    #[test]
    fn a_silent_stream_is_cut() {
        let (stage, im, mut chat, request) = sending(Wire::Sse);
        request.begin();
        stage.wait(30.0);
        im.cut_stream();
        chat.admit("MCP error -32001: Request timed out");
        stage.fires("stream-cut", &["send_text", "30 s", "idle"]);
        assert_eq!(stage.calls(), ["send_text failed maybe"]);
    }

    #[test]
    fn a_gateway_gives_up() {
        let (stage, _, _, request) = sending(Wire::Http);
        stage.wait(60.0);
        request.refuse(504, &[], "Gateway Time-out");
        stage.fires("stream-cut", &["504", "60 s"]);
    }

    #[test]
    fn a_stream_that_is_resumed_delivers() {
        let (stage, im, mut chat, request) = sending(Wire::Http);
        request.begin();
        im.capture.data(request.exchange, Channel::ToHost, "id: e1\ndata:\n\n");
        request.end(Ending::Complete);
        assert_eq!(stage.calls(), ["send_text pending maybe"]);

        let headers = [("accept", "text/event-stream"), ("mcp-session-id", "s1"), ("last-event-id", "e1")];
        let resumed = im.capture.request("GET", "/mcp", &headers, "");
        stage.wait(45.0);
        stage.is_quiet();
        let reply =
            json!({"jsonrpc": "2.0", "id": request.id, "result": {"content": [{"type": "text", "text": "Delivered"}]}});
        im.capture.respond(resumed, 200, &[("content-type", "text/event-stream")], &format!("data: {reply}\n\n"));
        chat.tell("Delivered").say("Sent.");
        assert_eq!(stage.calls(), ["send_text ok yes"]);
    }
}
