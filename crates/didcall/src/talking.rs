//! Runs didcall's own client for one command, and judges just what that recorded.

use std::sync::Arc;

use didcall_client::Recording;
use didcall_i18n::Text;
use didcall_report::{Question, Reading, Report};
use tokio::runtime::{self, Runtime};
use tokio::sync::Notify;

use crate::asking::cannot_read;
use crate::context::Context;
use crate::server::WORDS;

pub struct Talk {
    pub recording: Recording,
    runtime: Option<Runtime>,
    interrupted: Arc<Notify>,
}

impl Talk {
    /// From now on Ctrl-C only ends [`Talk::run`], so ask the user for any confirmation before.
    pub fn begin(context: &Context) -> Result<Self, Text> {
        let (store, later) = (context.store()?, context.clone());
        let unwritten = WORDS.text("not-recording").with("store", store.root().to_string_lossy());
        let on_trouble =
            move |error: &std::io::Error| later.complain(&unwritten.clone().with("error", error.to_string()));
        let failed = |error: std::io::Error| WORDS.text("could-not-start").with("error", error.to_string());
        let interrupted = Arc::new(Notify::new());
        let signalled = Arc::clone(&interrupted);
        didcall_os::signals::catch(move |_| signalled.notify_one()).map_err(failed)?;
        let runtime = runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;
        Ok(Self { recording: Recording::new(store, on_trouble), runtime: Some(runtime), interrupted })
    }

    /// `None` if the user interrupted it, which cancels its requests. Close its sessions in a second run.
    pub fn run<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        self.runtime.as_ref()?.block_on(async {
            tokio::select! {
                outcome = work => Some(outcome),
                () = self.interrupted.notified() => None,
            }
        })
    }

    /// Hands `answer` the report on this command's captures.
    pub fn with_report<T>(
        &self,
        question: &Question,
        answer: impl FnOnce(&Report<'_>) -> Result<T, Text>,
    ) -> Result<T, Text> {
        answer(&Report::new(&self.reading()?, question))
    }

    pub fn reading(&self) -> Result<Reading, Text> {
        let store = self.recording.store();
        Reading::of_captures(store, self.recording.captures()).map_err(cannot_read(store))
    }
}

impl Drop for Talk {
    fn drop(&mut self) {
        // A name lookup or a question at the terminal may hang, and is not worth waiting for.
        self.runtime.take().into_iter().for_each(Runtime::shutdown_background);
    }
}
