//! Questions about a server's process and its HTTP exchanges.

use std::time::Duration;

use didcall_capture::Exit;
use didcall_i18n::Text;

use crate::ledger::{Connection, Exchange, Purpose, Request, Tap};
use crate::rules::prelude::pattern;
use crate::scene::Scene;
use crate::{WORDS, quote};

/// A host's fallback, or its answer to a redirect or a preflight, comes within this time and this many exchanges.
const NEARBY: (Duration, usize) = (Duration::from_secs(10), 32);

pub(in crate::rules) enum Runtime {
    Python,
    Node,
}

/// What the server is written in, as far as its command tells.
pub(in crate::rules) fn runtime(tap: &Tap) -> Option<Runtime> {
    tap.header.command.iter().find_map(|word| {
        let name = word.rsplit(['/', '\\']).next()?.trim_end_matches(".exe").trim_end_matches(".cmd");
        match name.rsplit('.').next()? {
            _ if name.starts_with("python") => Some(Runtime::Python),
            "py" | "uv" | "uvx" | "pipx" | "fastmcp" => Some(Runtime::Python),
            "node" | "npx" | "npm" | "pnpm" | "bun" | "bunx" | "deno" | "tsx" | "js" | "mjs" | "ts" => {
                Some(Runtime::Node)
            }
            _ => None,
        }
    })
}

/// How a process ended, for a sentence.
pub(in crate::rules) fn status(exit: Exit) -> Text {
    match exit {
        Exit::Code(code) => WORDS.text("exit-status").with("code", code),
        Exit::Signal(signal) => WORDS.text("exit-signal").with("signal", signal),
    }
}

pub(in crate::rules) fn ever_answered(scene: &Scene<'_>, tap: &Tap) -> bool {
    let ledger = scene.ledger;
    let spoke = |connection: &Connection| {
        ledger.requests.pick(&connection.requests).any(|request| request.answer.is_some())
            || ledger.exchanges.pick(&connection.exchanges).any(|exchange| exchange.response.is_some())
    };
    tap.carries_model_traffic || ledger.connections.pick(&tap.connections).any(spoke)
}

/// The request at which a connection that never got its tools stands: the last of its handshake and first list.
pub(in crate::rules) fn opening_request<'l>(scene: &Scene<'l>, connection: &'l Connection) -> Option<&'l Request> {
    let requests = scene.ledger.requests.pick(&connection.requests).take(16).take_while(|it| it.call().is_none());
    let opening = requests.filter(|request| request.is_hello() || request.method == "tools/list");
    opening.last().filter(|_| connection.listings.is_empty())
}

/// The other exchanges that crossed the same proxy at about the same time, later ones first.
pub(in crate::rules) fn neighbours<'l>(
    scene: &Scene<'l>,
    exchange: &'l Exchange,
) -> impl Iterator<Item = &'l Exchange> {
    let (all, origin) = (&scene.ledger.exchanges, exchange.request.origin);
    let around =
        all.after(exchange.key).iter().take(NEARBY.1).chain(all.before(exchange.key).iter().rev().take(NEARBY.1));
    around.filter(move |other| {
        other.request.origin.capture == origin.capture
            && other.request.at().duration_since(origin.at).unsigned_abs() < NEARBY.0
    })
}

/// Whether the host got on by the other HTTP transport, whatever became of this try.
pub(in crate::rules) fn fell_back<'l>(scene: &Scene<'l>, exchange: &'l Exchange) -> bool {
    let other_way = if exchange.purpose == Purpose::Post { Purpose::OpenStream } else { Purpose::Post };
    let worked = |other: &Exchange| other.purpose == other_way && other.status().is_some_and(|status| status < 300);
    exchange.status().is_none_or(|status| status >= 400 || exchange.purpose == Purpose::OpenStream)
        && neighbours(scene, exchange).any(|other| other.connection != exchange.connection && worked(other))
}

/// The words of an HTTP error, without the JSON or the HTML around them.
pub(in crate::rules) fn complaint(exchange: &Exchange) -> String {
    let json = didcall_wire::json::parse(exchange.body()).unwrap_or_default();
    let fields =
        [&json["error"]["message"], &json["error_description"], &json["error"], &json["message"], &json["detail"]];
    match fields.into_iter().find_map(|field| field.as_str()) {
        Some(message) => quote(message),
        None => {
            quote(&pattern!(r"(?s)<(?:style|script).*?</(?:style|script)>|<[^>]*>").replace_all(exchange.body(), " "))
        }
    }
}
