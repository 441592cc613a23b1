//! One call of the model's: checked, approved, sent, and sent again only where that is safe.

use std::cell::Cell;

use didcall_client::Error;
use didcall_i18n::Text;
use didcall_models::{Call, Ending, ToolResult};
use serde_json::value::RawValue;

use crate::engine::{Engine, Leash};
use crate::table::{Row, Table};
use crate::told::Told;
use crate::{CallStatus, Entry, WORDS, backoff};

const MOST_TRIES: u32 = 3;

pub struct Job<'j> {
    pub entry: usize,
    engine: &'j Engine,
    table: &'j Table,
    call: &'j Call,
    key: usize,
    /// Whether a request has left that is not known to have been turned away.
    may_have_run: Cell<bool>,
}

impl<'j> Job<'j> {
    /// Puts the call into the transcript.
    pub fn announce(engine: &'j Engine, table: &'j Table, call: &'j Call) -> Self {
        // It is shown before it is judged.
        didcall_report::known::learn([&*call.arguments]);
        let (key, row) = (engine.approvals.new_key(), table.find(&call.name));
        let status = CallStatus {
            key,
            server: row.map(|row| row.server.name().to_owned()),
            tool: row.map_or(call.name.clone(), |row| row.tool.name.to_string()),
            arguments: call.arguments.clone(),
            ..CallStatus::default()
        };
        let entry = engine.board.add(Entry::Call(Box::new(status)));
        Self { entry, engine, table, call, key, may_have_run: Cell::new(false) }
    }

    pub async fn run(&self, ending: Ending, leash: &Leash) -> ToolResult {
        let told = leash.hold(self.attempt(ending)).await.unwrap_or_else(|| {
            self.note(WORDS.text(if self.may_have_run.get() { "cancelled-after-sending" } else { "cancelled-unsent" }));
            Told::cancelled(self.may_have_run.get())
        });
        self.engine.witness.look();
        self.engine.board.edit_call(self.entry, |status| {
            (status.awaiting_approval, status.result) = (false, Some(told.text()));
        });
        let (call_id, name) = (self.call.id.clone(), self.call.name.clone());
        ToolResult { call_id, name, parts: told.parts, is_error: told.is_error }
    }

    async fn attempt(&self, ending: Ending) -> Told {
        let arguments = self.arguments();
        if ending != Ending::Finished {
            self.note(WORDS.text("reply-unfinished"));
            return Told::unfinished(arguments.is_ok_and(|it| it.get() != "{}"));
        }
        let Some(row) = self.table.find(&self.call.name) else {
            return Told::unknown_tool(&self.call.name, self.table.offered.iter().map(|tool| &*tool.name));
        };
        let arguments = match arguments {
            Ok(arguments) => arguments,
            Err(problem) => return Told::bad_arguments(&problem),
        };
        let schema = row.tool.input_schema.as_ref();
        if let Some(problem) = schema.and_then(|schema| didcall_diagnose::violation(schema, arguments.get())) {
            return Told::bad_arguments(&problem);
        }
        if self.is_approved(row).await { self.send(row, arguments).await } else { Told::denied() }
    }

    /// The model's own bytes. Some models write none for a tool that takes none.
    fn arguments(&self) -> Result<&RawValue, String> {
        let text = Some(self.call.arguments.trim()).filter(|text| !text.is_empty()).unwrap_or("{}");
        let raw: &RawValue = serde_json::from_str(text).map_err(|error| format!("they are not valid JSON: {error}"))?;
        if text.starts_with('{') { Ok(raw) } else { Err("they must be a JSON object".into()) }
    }

    async fn is_approved(&self, row: &Row) -> bool {
        if row.tool.read_only || self.engine.setup.approve_all {
            return true;
        }
        let subject = (row.server.name().to_owned(), row.tool.name.to_string());
        let Some(answer) = self.engine.approvals.ask(self.key, subject) else { return true };
        self.engine.board.edit_call(self.entry, |status| status.awaiting_approval = true);
        let approved = answer.await.unwrap_or_default();
        self.engine.board.edit_call(self.entry, |status| status.awaiting_approval = false);
        approved
    }

    async fn send(&self, Row { server, tool, .. }: &Row, arguments: &RawValue) -> Told {
        let (harmless, mut tries) = (tool.read_only || tool.idempotent, 0);
        let problem = loop {
            let session = match server.session().await {
                Ok(session) => session,
                Err(state) if tries == 0 => return Told::disconnected(&state),
                Err(state) => break state,
            };
            tries += 1;
            self.may_have_run.set(true);
            let error = match session.call_for_model(&tool.name, arguments, &self.call.id).await {
                Ok(result) => return Told::result(&result),
                Err(error) => error,
            };
            self.may_have_run.set(!self.engine.witness.never_ran(self.entry, tries));
            if ends_the_session(&error) {
                server.replace(&session);
            }
            match error {
                Error::Rpc(error) => return Told::refusal(&error),
                _ if tries == MOST_TRIES || !may_pass(&error) || self.may_have_run.get() && !harmless => {
                    break error.text();
                }
                _ => {}
            }
            let why = if self.may_have_run.get() { "again-harmless" } else { "again-never-ran" };
            self.note(WORDS.text(why).with("problem", error.text()));
            tokio::time::sleep(backoff(tries)).await;
        };
        let outcome = match self.may_have_run.get() {
            true if harmless => "may-have-run",
            true => "may-have-run-once",
            false => "never-ran",
        };
        self.note(WORDS.text(outcome).with("problem", problem.clone()));
        Told::no_answer(&problem, self.may_have_run.get())
    }

    fn note(&self, note: Text) {
        self.engine.board.edit_call(self.entry, |status| status.note = Some(note));
    }
}

/// On HTTP nothing else tells that a server has gone, or has come back without the session.
fn ends_the_session(error: &Error) -> bool {
    matches!(error, Error::Unreachable(_) | Error::SessionLost | Error::Status { status: 404 | 410, .. })
}

/// Whether another try could fare better. A server that is too slow would only be slow again.
fn may_pass(error: &Error) -> bool {
    match error {
        Error::Unreachable(_) | Error::Closed | Error::Cut(_) | Error::SessionLost => true,
        Error::Status { status, .. } => matches!(status, 404 | 408 | 410 | 429 | 502..=504),
        Error::Rpc(_) | Error::GaveUp(_) | Error::Other(_) => false,
    }
}
