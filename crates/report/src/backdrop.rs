//! Boils old traffic down to what later calls are judged against: taps, handshakes and tool lists.

use std::collections::{HashMap, VecDeque};

use didcall_capture::CaptureId;
use didcall_wire::mcp::{Body, Id, Params};
use didcall_wire::{Event, Kind, Side, Traffic};
use jiff::Timestamp;

/// Of each capture. A session whose handshake is further back is like one that began before its proxy.
const MOST_EPISODES: usize = 1024;

pub(crate) struct Backdrop {
    pub floor: Timestamp,
    /// Empty once the floor has been reached.
    captures: HashMap<CaptureId, Kept>,
    seen: u64,
    reached: bool,
}

/// A number that keeps the order, and the event.
type Numbered = (u64, Event);

#[derive(Default)]
struct Kept {
    /// The tap's own events, and a stdio handshake.
    lasting: Vec<Numbered>,
    /// HTTP exchanges that are not over, and whether each is worth keeping.
    open: HashMap<u32, (Vec<Numbered>, bool)>,
    episodes: VecDeque<Vec<Numbered>>,
    /// The requests whose replies are wanted from another stream than their own, and whether each lasts.
    awaited: HashMap<Id, bool>,
}

impl Backdrop {
    pub fn until(floor: Timestamp) -> Self {
        Self { floor, captures: HashMap::new(), seen: 0, reached: false }
    }

    /// Holds back what is worth keeping of the old events, and gives it just before the first new one.
    pub fn sift(&mut self, event: Event, sink: &mut impl FnMut(Event)) {
        if !self.reached && event.origin.at < self.floor {
            self.seen += 1;
            return self.captures.entry(event.origin.capture).or_default().take((self.seen, event));
        }
        if !std::mem::replace(&mut self.reached, true) {
            let mut kept: Vec<_> = std::mem::take(&mut self.captures).into_values().flat_map(Kept::all).collect();
            kept.sort_by_key(|(number, _)| *number);
            kept.into_iter().for_each(|(_, event)| sink(event));
        }
        sink(event);
    }
}

impl Kept {
    fn take(&mut self, numbered: Numbered) {
        let exchange = numbered.1.origin.exchange;
        match &numbered.1.kind {
            Kind::Opened(_) | Kind::Mark(_) | Kind::Ended => self.lasting.push(numbered),
            Kind::HttpRequest { traffic: Traffic::Mcp, .. } => {
                drop(self.open.insert(exchange, (vec![numbered], false)))
            }
            Kind::HttpResponse(_) | Kind::Endpoint(_) => {
                self.open.get_mut(&exchange).into_iter().for_each(|(events, _)| events.push(numbered.clone()));
            }
            Kind::HttpEnded { .. } => {
                if let Some((mut events, true)) = self.open.remove(&exchange) {
                    events.push(numbered);
                    self.add_episode(events);
                }
            }
            Kind::Mcp { from, message } => {
                let Some(lasts) = self.wants(*from, &message.body, exchange) else { return };
                match self.open.get_mut(&exchange) {
                    Some((events, is_kept)) => {
                        *is_kept = true;
                        events.push(numbered);
                    }
                    None if lasts => self.lasting.push(numbered),
                    None => self.add_episode(vec![numbered]),
                }
            }
            _ => {}
        }
    }

    /// If the message is worth keeping, whether it is part of a handshake.
    fn wants(&mut self, from: Side, body: &Body, exchange: u32) -> Option<bool> {
        match (from, body) {
            (Side::Host, Body::Request { id, params: params @ (Params::Hello(_) | Params::List { .. }), .. }) => {
                let is_hello = matches!(params, Params::Hello(_));
                if self.awaited.len() >= MOST_EPISODES {
                    self.awaited.clear();
                }
                self.awaited.insert(id.clone(), is_hello);
                Some(is_hello)
            }
            (Side::Host, Body::Notification { method, .. }) => (*method == "notifications/initialized").then_some(true),
            (Side::Server, Body::Notification { method, .. }) => {
                method.ends_with("tools/list_changed").then_some(false)
            }
            // Over HTTP many hosts use one id at once, so there the exchange decides.
            (Side::Server, Body::Result { id, .. } | Body::Error { id, .. }) => match self.open.get(&exchange) {
                Some((events, is_kept)) if is_a_post(events) => is_kept.then_some(false),
                _ => self.awaited.remove(id),
            },
            _ => None,
        }
    }

    fn add_episode(&mut self, events: Vec<Numbered>) {
        if self.episodes.len() == MOST_EPISODES {
            self.episodes.pop_front();
        }
        self.episodes.push_back(events);
    }

    fn all(self) -> impl Iterator<Item = Numbered> {
        // A call that is still under way has lost its request, so its exchange would look empty.
        let open = self.open.into_values().filter(|(events, is_kept)| *is_kept || !is_a_post(events));
        self.lasting.into_iter().chain(open.flat_map(|(events, _)| events)).chain(self.episodes.into_iter().flatten())
    }
}

fn is_a_post(exchange: &[Numbered]) -> bool {
    matches!(&exchange[0].1.kind, Kind::HttpRequest { head, .. } if head.method() == "POST")
}
