//! A legacy SSE stream stays empty, as it does behind a gateway that buffers.

use super::prelude::*;

pub static RULE: Rule = rule!("proxy-buffers-stream", Connected, Protocol, [Connection(check)]);

/// A working server announces its endpoint at once, so a host that waited this long was let down.
const LONG_ENOUGH: Duration = Duration::from_secs(1);

fn check<'l>(scene: &Scene<'l>, connection: &'l Connection) -> Option<Finding> {
    let stream =
        scene.ledger.exchanges.pick(&connection.exchanges).next().filter(|it| it.purpose == Purpose::OpenStream)?;
    let empty = connection.endpoint.is_none()
        && stream.unreachable().is_none()
        && (stream.response.is_none() || stream.is_event_stream());
    let tap = scene.tap(connection);
    let over = stream.end.as_ref().map(|end| end.at()).or(tap.ended);
    let waited = between(stream.request.at(), over.unwrap_or(scene.now));
    let stalled = waited >= LONG_ENOUGH && (over.is_some() || nothing_follows(scene, stream.request.origin));
    if !empty || !stalled || !tap.losses.is_empty() || fell_back(scene, stream) {
        return None;
    }
    let finding = RULE.finding().likely().with("waited", waited).with("path", stream.request.path());
    Some(finding.citing(stream.request_evidence()).citing(stream.response_evidence()))
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    #[test]
    fn the_endpoint_never_comes() {
        let stage = Stage::default();
        stage.server("im", Wire::Sse).open_stream();
        stage.is_quiet();
        stage.wait(8.0);
        stage.fires("proxy-buffers-stream", &["endpoint", "8.0 s", "X-Accel-Buffering"]);
    }

    #[test]
    fn a_streamable_host_may_listen_before_it_posts() {
        let stage = Stage::default();
        let im = stage.server("im", Wire::Http);
        im.open_stream();
        im.connect();
        stage.wait(8.0);
        stage.is_quiet();
    }
}
