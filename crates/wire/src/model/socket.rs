//! Responses over a WebSocket: many turns on one connection, in lanes that interleave.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use didcall_capture::Ending;

use super::conversation::Memory;
use super::{Request, Route, Stop, Turn};
use crate::framing::{Frames, Piece, Received};
use crate::json::{Json, Object};
use crate::out::{Out, Spots};
use crate::{Kind, Side, Str};

pub(crate) struct Socket {
    route: Route,
    host: Direction,
    server: Direction,
    /// By `stream_id`. A lane's requests are answered in order.
    lanes: BTreeMap<String, VecDeque<Turn>>,
    serial: u32,
    latest: Option<Arc<Request>>,
    /// Input that the host slipped in, which the server may answer without a request.
    steering: Vec<Str>,
    /// Frames cannot be found again after a gap.
    lost: bool,
}

#[derive(Default)]
struct Direction {
    frames: Frames,
    spots: Spots,
}

impl Socket {
    /// For a path whose API has a WebSocket form.
    pub fn at(path: &str) -> Option<Self> {
        Some(Self {
            route: Route::of_path(path).filter(|_| path.trim_end_matches('/').ends_with("/responses"))?,
            host: Direction::default(),
            server: Direction::default(),
            lanes: BTreeMap::new(),
            serial: 0,
            latest: None,
            steering: Vec::new(),
            lost: false,
        })
    }

    pub fn push(&mut self, from: Side, mut bytes: &[u8], memory: &mut Memory, out: &mut Out) {
        let size = bytes.len() as u64;
        while !self.lost {
            match self.direction(from).frames.next(&mut bytes, out) {
                None => return,
                Some(Received::Message(message)) if !message.is_whole() => {
                    self.give(from, message.began, Kind::Skipped { from, bytes: message.size }, out);
                    // Nothing says which turn it belonged to.
                    self.take_turns().for_each(|turn| turn.skip(out));
                }
                Some(Received::Message(message)) if from == Side::Host => self.request(&message, memory, out),
                Some(Received::Message(message)) => self.event(&message, memory, out),
                Some(Received::Close) => self.close(from, memory, out),
                Some(Received::Undecodable) => self.gap(out),
            }
        }
        self.give(from, out.record, Kind::Skipped { from, bytes: size }, out);
    }

    fn request(&mut self, message: &Piece, memory: &mut Memory, out: &mut Out) {
        let text = message.text();
        let Some(body) = Object::new(Json::new(&text)) else { return };
        if body.get("type").is("response.steer") {
            self.steering.push(text.clone());
        } else if body.get("type").is("response.create") {
            self.steering.clear();
            self.serial += 1;
            let turn = Turn::new(self.route, "", &body, self.serial, memory);
            self.give(Side::Host, message.began, Kind::ModelRequest(turn.request()), out);
            self.latest = Some(turn.request());
            self.lanes.entry(body.get("stream_id").str().into_owned()).or_default().push_back(turn);
        }
    }

    fn event(&mut self, message: &Piece, memory: &mut Memory, out: &mut Out) {
        let text = message.text();
        let [kind, lane] = Json::new(&text).pick(["type", "stream_id"]).map(Json::str);
        if kind == "response.created"
            && !self.lanes.contains_key(&*lane)
            && let Some(turn) = self.successor(memory)
        {
            self.give(Side::Server, message.began, Kind::ModelRequest(turn.request()), out);
            self.lanes.insert(lane.to_string(), [turn].into());
        }
        let Some(queue) = self.lanes.get_mut(&*lane) else { return };
        // Notices such as rate limits come between replies, and begin none.
        let Some(turn) = queue.front_mut().filter(|_| is_part_of_a_reply(&kind)) else { return };
        turn.begin(|| self.server.spots.next(message.began), out.at);
        if turn.take(&text, out.limit)
            && let Some(turn) = queue.pop_front()
        {
            turn.finish(Stop::Finished, memory, out);
            if queue.is_empty() {
                self.lanes.remove(&*lane);
            }
        }
    }

    /// The turn that the server starts by itself: the latest request again, with the steering as its input.
    fn successor(&mut self, memory: &mut Memory) -> Option<Turn> {
        self.serial += 1;
        let steering = std::mem::take(&mut self.steering);
        let bodies = steering.iter().filter_map(|text| Object::new(Json::new(text)));
        let mut turns: Vec<_> = bodies.map(|body| Turn::new(self.route, "", &body, self.serial, memory)).collect();
        let history = turns.iter().flat_map(|turn| turn.request().history.clone()).collect();
        let (mut turn, latest) = (turns.pop()?, self.latest.as_ref()?);
        let (model, system) = (latest.model.clone(), latest.system.clone());
        turn.restate(Request { model, system, history, ..Request::clone(&turn.request()) });
        Some(turn)
    }

    fn close(&mut self, by: Side, memory: &mut Memory, out: &mut Out) {
        for mut turn in self.take_turns() {
            turn.begin(|| self.direction(by).spots.next(out.record), out.at);
            turn.finish(if by == Side::Host { Stop::Abandoned } else { Stop::Cut }, memory, out);
        }
    }

    pub fn gap(&mut self, out: &mut Out) {
        self.lost = true;
        self.take_turns().for_each(|turn| turn.skip(out));
    }

    /// There is no `ending` where the recording stopped first.
    pub fn end(&mut self, ending: Option<&Ending>, memory: &mut Memory, out: &mut Out) {
        let Some(ending) = ending else { return self.gap(out) };
        let stop = if *ending == Ending::Abandoned { Stop::Abandoned } else { Stop::Cut };
        self.take_turns().for_each(|turn| turn.finish(stop.clone(), memory, out));
    }

    fn take_turns(&mut self) -> impl Iterator<Item = Turn> + use<> {
        std::mem::take(&mut self.lanes).into_values().flatten()
    }

    fn direction(&mut self, from: Side) -> &mut Direction {
        if from == Side::Host { &mut self.host } else { &mut self.server }
    }

    fn give(&mut self, from: Side, record: u64, kind: Kind, out: &mut Out) {
        out.give(self.direction(from).spots.next(record), kind);
    }
}

fn is_part_of_a_reply(kind: &str) -> bool {
    kind == "error" || (kind.starts_with("response.") && !kind.starts_with("response.steer."))
}
