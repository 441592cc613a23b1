//! The far side ended a stream for being silent, as it will during a slow call.

use super::prelude::*;

pub static RULE: Rule = rule!("idle-stream-cut", Answered, Protocol, [Forecast(foresee)]);

fn foresee<'l>(scene: &Scene<'l>, server: &'l Server, _: &'l Listing) -> Vec<Finding> {
    let cut = scene.ledger.idle_stream(server).and_then(|stream| {
        let silence = stream.cut_after.filter(|silence| *silence >= super::stream_cut::SHORTEST_IDLE_LIMIT)?;
        let resumable = stream.exchange.end.as_ref()?.resumable;
        let finding = RULE.finding().saying(if resumable { "message-resumable" } else { "message" }).note_if(resumable);
        Some(finding.with("silence", silence).likely().citing(stream.exchange.end_evidence()))
    });
    Vec::from_iter(cut)
}
