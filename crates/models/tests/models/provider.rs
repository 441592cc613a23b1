//! A provider that plays responses in their order, and a model that talks to it on record.

use std::sync::{Arc, Mutex};

use didcall_capture::{CaptureId, Read, Reader, Recorder, Store};
use didcall_client::http::Http;
use didcall_i18n::Lang;
use didcall_models::{Choice, Delta, Failure, Model, Prompt, Said, Step, Tool};
use didcall_wire::model::Request;
use didcall_wire::{Decoder, Event, Kind};
use serde_json::Value;
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;

pub const APIS: [&str; 5] = ["chat", "responses", "anthropic", "gemini", "ollama"];
pub const KEY: &str = "dummy-words-for-a-key";
/// A response that ends in this is left open.
pub const STALL: &str = "<stall>";

pub struct Stage {
    pub model: Model,
    pub tools: Vec<Tool>,
    http: Http,
    recorder: Arc<Recorder>,
    /// The head and the body of each request.
    received: Arc<Mutex<Vec<(String, Value)>>>,
    _store: TempDir,
}

pub fn response(status: u16, header: &str, body: &str) -> String {
    format!("HTTP/1.1 {status} X\r\n{header}\r\nconnection: close\r\n\r\n{body}")
}

pub fn plain(status: u16, body: Value) -> String {
    response(status, "content-type: application/json", &body.to_string())
}

impl Stage {
    pub async fn new(api: &str, responses: Vec<String>) -> Self {
        Self::of(Choice { api: Some(api.into()), model: Some("small".into()), ..Choice::default() }, responses).await
    }

    pub async fn of(choice: Choice, responses: Vec<String>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let choice = Choice { base_url: Some(format!("http://{}/v1", listener.local_addr().unwrap())), ..choice };
        let model = Model::choose_in(&choice, &|name| (name == "DIDCALL_API_KEY").then(|| KEY.into())).unwrap();
        let received = Arc::default();
        tokio::spawn(serve(listener, responses, Arc::clone(&received)));
        let store = TempDir::new().unwrap();
        let recorder = Arc::new(Recorder::start(&Store::at(store.path()), model.header(), |_| {}).unwrap());
        Self { model, tools: Vec::new(), http: Http::new(Arc::clone(&recorder)), recorder, received, _store: store }
    }

    pub async fn stream(&self, history: &[Step], on: impl FnMut(Delta) + Send) -> Result<Said, Failure> {
        self.model.ask(&self.http, &Prompt { system: "Be brief.", tools: &self.tools, history }, on).await
    }

    pub async fn ask(&self, history: &[Step]) -> Said {
        self.stream(history, drop).await.unwrap()
    }

    pub async fn fail(&self) -> (String, Failure) {
        let failure = self.stream(&[Step::User("Hi".into())], drop).await.unwrap_err();
        assert!(!failure.words.render(Lang::Chinese).contains('$'));
        (failure.words.render(Lang::English), failure)
    }

    pub fn last(&self) -> (String, Value) {
        self.received.lock().unwrap().last().unwrap().clone()
    }

    pub fn capture(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.recorder.path().unwrap()).unwrap()).into_owned()
    }

    /// The last request, as the decoder reads it from the capture.
    pub fn decoded(&self) -> Arc<Request> {
        let mut reader = Reader::open(&self.recorder.path().unwrap()).unwrap();
        let (mut decoder, mut last) = (Decoder::default(), None);
        while let Some(Read::Record(record)) = reader.read().unwrap() {
            decoder.record(CaptureId(1), record, &mut |event: Event| {
                if let Kind::ModelRequest(request) = event.kind {
                    last = Some(request);
                }
            });
        }
        last.unwrap()
    }
}

async fn serve(listener: TcpListener, responses: Vec<String>, received: Arc<Mutex<Vec<(String, Value)>>>) {
    for response in responses {
        let mut stream = BufReader::new(listener.accept().await.unwrap().0);
        let mut head = String::new();
        while stream.read_line(&mut head).await.unwrap() > 2 {}
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
        let mut body = vec![0; length.map_or(0, |length| length.parse().unwrap())];
        stream.read_exact(&mut body).await.unwrap();
        received.lock().unwrap().push((head, serde_json::from_slice(&body).unwrap_or_default()));
        stream.write_all(response.trim_end_matches(STALL).as_bytes()).await.unwrap();
        if response.ends_with(STALL) {
            stream.read_u8().await.ok();
        }
    }
}
