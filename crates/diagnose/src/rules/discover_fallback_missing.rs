//! An older server turned down `server/discover`, and the host never tried `initialize`.

use super::prelude::*;

pub static RULE: Rule = rule!("discover-fallback-missing", Connected, Host, [Connection(check)]);

fn check<'l>(scene: &Scene<'l>, connection: &'l Connection) -> Option<Finding> {
    let ledger = scene.ledger;
    let probe =
        ledger.requests.pick(&connection.requests).next_back().filter(|last| last.method == "server/discover")?;
    let refusal = match ledger.fate(probe, scene.now) {
        Fate::Answered(answer) if answer.error().is_some() => answer.evidence(),
        Fate::Refused(exchange) if exchange.status() == Some(400) => exchange.response_evidence()?,
        _ => return None,
    };
    // Over stdio a host may start a fresh process for the handshake.
    let mut later =
        ledger.connections.after(connection.key).iter().take(64).filter(|later| later.server == connection.server);
    let fell_back =
        later.any(|later| ledger.requests.pick(&later.requests).take(2).any(|it| it.method == "initialize"));
    (!fell_back && nothing_follows(scene, refusal.origin))
        .then(|| RULE.finding().citing(probe.evidence()).citing(refusal))
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    fn probed() -> (Stage, Server) {
        let stage = Stage::default();
        let im = stage.server("im", Wire::Stdio);
        im.request("server/discover", json!({})).error(-32601, "Method not found");
        (stage, im)
    }

    #[test]
    fn the_host_stops_at_the_refusal() {
        let (stage, im) = probed();
        im.dismiss();
        stage.fires("discover-fallback-missing", &["server/discover", "initialize"]);
    }

    #[test]
    fn the_host_falls_back() {
        let (stage, im) = probed();
        im.connect().dismiss();
        assert!(stage.findings().is_empty());
    }
}
