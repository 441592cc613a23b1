//! Sets up the actors with a tap on each wire, plays a scene, and takes it all down again.
//!
//! The messenger and its tap are child processes, and everything else runs in this one. They exit when their stdin
//! closes, so however this process ends, nothing outlives it.

use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use didcall_capture::{Recorder, Source, Store};
use didcall_i18n::Lang;
use didcall_serve::http;
use didcall_tap::{Proxy, Serving};
use hyper::Uri;

use crate::host::{self, Client};
use crate::scene::{Scene, Server};
use crate::servers::{messenger, notes};
use crate::{Result, model};

/// No scene comes near this, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Stage<'a> {
    /// The `didcall` program.
    pub program: &'a Path,
    pub store: &'a Store,
    pub lang: Lang,
}

/// The taps of one scene. Dropping it ends them, with their captures complete.
#[derive(Default)]
struct Taps {
    proxies: Vec<(Serving, Arc<Recorder>)>,
    child: Option<Child>,
}

impl Stage<'_> {
    /// Returns what the assistant said to the user. By then the scene's taps have ended.
    pub fn play(&self, scene: &'static Scene) -> Result<String> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        // Dropped before the runtime, or the taps would record the servers' end as a cut.
        let taps = &mut Taps::default();
        let model = runtime.block_on(model::start(&scene.intent, self.lang))?;
        let model = self.proxy(model::NAME, model, "/v1/chat/completions", taps)?;
        let mut server = match scene.server {
            Server::Messenger => Client::on_stdio(taps.child.insert(self.tap_messenger(scene)?))?,
            Server::Notes => {
                let notes = runtime.block_on(notes::start(scene, self.lang))?;
                runtime.block_on(patiently(Client::on_sse(&self.proxy(notes::NAME, notes, "/sse", taps)?)))?
            }
        };
        runtime.block_on(patiently(host::chat(scene, self.lang, &model, &mut server)))
    }

    /// Does what `didcall proxy` does, and returns the URL for the host. A proxy has a runtime of its own, so this
    /// must not be called inside another.
    fn proxy(&self, name: &str, upstream: SocketAddr, path: &str, taps: &mut Taps) -> Result<Uri> {
        let upstream = format!("http://{upstream}{path}").parse().map_err(|bad| format!("bad URL: {bad:?}"))?;
        let proxy = Proxy::bind(http::ANY_LOOPBACK_PORT.into(), upstream)?;
        let url = proxy.local_url().parse()?;
        let header = proxy.describe(didcall_tap::header(name, Source::Proxy, &[]));
        // A gap in the recording shows in the verdict.
        let recorder = Arc::new(Recorder::start(self.store, header, |_| {})?);
        taps.proxies.push((proxy.serve(Arc::clone(&recorder), |refusal| format!("{refusal:?}"))?, recorder));
        Ok(url)
    }

    fn tap_messenger(&self, scene: &Scene) -> Result<Child> {
        let mut tap = Command::new(self.program);
        tap.args(["tap", "--name", messenger::NAME, "--store"]).arg(std::path::absolute(self.store.root())?);
        tap.arg("--").arg(self.program).args(["demo-server", scene.name, "--lang", self.lang.tag()]);
        Ok(tap.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?)
    }
}

async fn patiently<T>(step: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::time::timeout(PATIENCE, step).await?
}

impl Drop for Taps {
    fn drop(&mut self) {
        if let Some(child) = &mut self.child {
            let _ = child.wait();
        }
        for (serving, recorder) in self.proxies.drain(..) {
            drop(serving);
            recorder.close();
        }
    }
}
