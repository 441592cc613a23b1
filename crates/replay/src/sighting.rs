//! What a capture tells of where a server is.

use didcall_capture::{Header, Store};
use didcall_diagnose::Ledger;
use didcall_diagnose::ledger::{Connection, Exchange, Tap};

pub struct Sighting<'r> {
    pub(crate) header: &'r Header,
    pub(crate) connection: &'r Connection,
    /// With the path that the host used, which need not be the one that the proxy was given.
    pub(crate) url: Option<String>,
    /// Whether a tap of this user's wrote the capture, in the very file that it is in now.
    pub(crate) is_own: bool,
}

impl<'r> Sighting<'r> {
    /// The last connection to the server of this name that the user's own tap recorded, leaving mocks aside.
    pub fn latest_own(name: &str, ledger: &'r Ledger, store: &Store) -> Option<Self> {
        let is_fit = |tap: &&Tap| tap.header.name == name && !tap.header.mock && !tap.connections.is_empty();
        let mut taps = ledger.taps.iter().rev().filter(is_fit).filter(|tap| tap.header.import.is_none());
        let tap = taps.find(|tap| store.recorded_here(&tap.header))?;
        let connection = ledger.connections.pick(&tap.connections).next_back()?;
        Some(Self::new(ledger, connection, last_exchange(ledger, connection), true))
    }

    pub(crate) fn new(
        ledger: &'r Ledger,
        connection: &'r Connection,
        exchange: Option<&Exchange>,
        is_own: bool,
    ) -> Self {
        let header = &*ledger.taps[connection.tap].header;
        let url = header.upstream.as_deref().map(|upstream| {
            let stream = connection.stream.map(|key| &ledger.exchanges[key]);
            let path = stream.or(exchange).map(|it| it.request.target()).filter(|path| path.starts_with('/'));
            let origin: Vec<_> = upstream.split(['/', '?']).take(3).collect();
            path.map_or_else(|| upstream.to_owned(), |path| origin.join("/") + path)
        });
        Self { header, connection, url, is_own }
    }
}

pub(crate) fn last_exchange<'r>(ledger: &'r Ledger, connection: &'r Connection) -> Option<&'r Exchange> {
    ledger
        .requests
        .pick(&connection.requests)
        .rev()
        .find_map(|request| request.exchange)
        .map(|key| &ledger.exchanges[key])
}
