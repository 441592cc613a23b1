//! The captures that one command makes.

use std::io;
use std::sync::{Arc, Mutex};

use didcall_capture::{CaptureFile, Header, Recorder, Store};

use crate::lock;

/// Clones share one list of captures.
#[derive(Clone)]
pub struct Recording {
    store: Store,
    run: Option<String>,
    on_trouble: Arc<dyn Fn(&io::Error) + Send + Sync>,
    recorders: Arc<Mutex<Vec<Arc<Recorder>>>>,
}

impl Recording {
    /// `on_trouble` hears when a capture cannot be written. The traffic goes on without it.
    pub fn new(store: Store, on_trouble: impl Fn(&io::Error) + Send + Sync + 'static) -> Self {
        Self { store, run: None, on_trouble: Arc::new(on_trouble), recorders: Arc::default() }
    }

    /// Makes the captures those of one run of a host, so that they are joined and judged as a host's.
    #[must_use]
    pub fn of_run(self, run: &str) -> Self {
        Self { run: Some(run.to_owned()), ..self }
    }

    pub fn start(&self, header: Header) -> Arc<Recorder> {
        let header = Header { run: self.run.clone(), ..header };
        let on_trouble = Arc::clone(&self.on_trouble);
        let started = Recorder::start(&self.store, header, move |error| on_trouble(error));
        let recorder = Arc::new(started.inspect_err(&*self.on_trouble).unwrap_or_else(|_| Recorder::discarding()));
        lock(&self.recorders).push(Arc::clone(&recorder));
        recorder
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// The captures so far. Close their sessions before judging them.
    pub fn captures(&self) -> Vec<CaptureFile> {
        lock(&self.recorders).iter().filter_map(|recorder| Some(CaptureFile::at(recorder.path()?))).collect()
    }
}
