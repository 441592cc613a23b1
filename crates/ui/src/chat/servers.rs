//! The servers that a conversation may use: those that the actions would, by name, and after the same question.

use std::sync::Arc;

use didcall_capture::Store;
use didcall_client::Target;
use didcall_direct::{Known, Roster, machine};
use didcall_i18n::Text;
use didcall_replay::Sighting;

use crate::actions::{Input, Stop, known, obtain};
use crate::board::Board;
use crate::live::Visit;
use crate::views::server_names;

pub struct Offer {
    pub name: String,
    /// The config that has it, unless only the user's own tap has seen it.
    pub file: Option<String>,
}

pub fn offers(board: &Board<'_>, store: &Store) -> Vec<Offer> {
    let members = machine().map(|machine| Roster::read(None, &machine).members).unwrap_or_default();
    let mut recorded = server_names(board);
    recorded.retain(|name| members.iter().all(|member| member.name != *name));
    recorded.retain(|name| Sighting::latest_own(name, board.ledger(), store).is_some());
    let configured =
        members.into_iter().map(|it| Offer { name: it.name, file: Some(it.entry.file.path.to_string_lossy().into()) });
    configured.chain(recorded.into_iter().map(|name| Offer { name: name.into(), file: None })).collect()
}

/// The names that a form has chosen.
pub fn chosen(input: &Input) -> Vec<String> {
    input.fields.iter().filter(|(field, _)| field == "server").map(|(_, name)| name.clone()).collect()
}

pub async fn find(visit: &Visit, names: Vec<String>) -> Result<Vec<Known>, Text> {
    let app = Arc::clone(&visit.app);
    let find = move |board: &Board<'_>, _| names.iter().map(|name| known(name, board, &app.settings.store)).collect();
    visit.app.desk.look(find).await.flatten()
}

/// Only if the form agrees to all that needs it.
pub fn agreed(servers: Vec<Known>, input: &Input, store: &Store) -> Result<Vec<Target>, Stop> {
    let (targets, consents): (_, Vec<_>) = servers.into_iter().map(|it| (it.target, it.consent)).unzip();
    obtain(consents.into_iter().flatten().collect(), input, store).map(|()| targets)
}
