use didcall_capture::Mark;
use didcall_wire::model::Stop;
use flate2::{Compress, Compression, FlushCompress};
use serde_json::{Value, json};

use crate::responses::events;
use crate::transcript::{Transcript, calls, history, tap, tools};

const TEXT: u8 = 0x81;

fn upgrade(status: u16) -> Transcript {
    tap().request("GET", "/v1/responses", &[("Upgrade", "websocket")]).mark(Mark::RequestEnded).response(status, &[])
}

fn frame(flags: u8, mask: Option<[u8; 4]>, payload: &[u8]) -> Vec<u8> {
    let masked = if mask.is_some() { 0x80 } else { 0 };
    let mut frame = match payload.len() {
        short @ ..126 => vec![flags, masked | short as u8],
        long => [[flags, masked | 126], (long as u16).to_be_bytes()].concat(),
    };
    frame.extend(mask.iter().flatten());
    frame.extend(payload.iter().zip(mask.unwrap_or_default().iter().cycle()).map(|(byte, mask)| byte ^ mask));
    frame
}

fn sent(message: Value) -> Vec<u8> {
    frame(TEXT, Some([1, 2, 3, 4]), message.to_string().as_bytes())
}

fn create(lane: Option<&str>) -> Vec<u8> {
    sent(json!({"type": "response.create", "model": "m", "input": "Hi", "stream_id": lane}))
}

fn received(events: impl IntoIterator<Item = Value>) -> Vec<u8> {
    events.into_iter().flat_map(|event| frame(TEXT, None, event.to_string().as_bytes())).collect()
}

/// Each message is compressed with the ones before as its context, and has a ping between its two frames.
pub fn sample() -> Transcript {
    let mut deflater = Compress::new(Compression::default(), false);
    let frames = events("r1").into_iter().flat_map(|event| {
        let mut packed = Vec::with_capacity(1024);
        deflater.compress_vec(event.to_string().as_bytes(), &mut packed, FlushCompress::Sync).unwrap();
        let (first, second) = packed[..packed.len() - 4].split_at(3);
        [frame(0x41, None, first), frame(0x89, None, b"hi"), frame(0x80, None, second)].concat()
    });
    upgrade(101).host(create(None)).server(frames.collect::<Vec<_>>()).complete()
}

#[test]
fn compressed_and_fragmented_messages_are_read() {
    assert_eq!(sample().told(), ["GET Model", "101", "Responses", "reply Finished", "end"]);
    assert_eq!(calls(&sample().reply()), ["a:mcp__notes__save {\"a\":1}"]);
}

#[test]
fn lanes_that_interleave_are_kept_apart() {
    let lane = |name: &'static str| {
        events(name).into_iter().map(move |mut event| {
            event["stream_id"] = name.into();
            event
        })
    };
    let mixed = lane("y").zip(lane("x")).flat_map(<[Value; 2]>::from);
    let replies = upgrade(101).host(create(Some("x"))).host(create(Some("y"))).server(received(mixed)).replies();
    let told: Vec<_> = replies.iter().map(|reply| (reply.serial, &*reply.id, &*reply.calls[0].arguments)).collect();
    assert_eq!(told, [(2, "y", "{\"a\":1}"), (1, "x", "{\"a\":1}")]);
}

#[test]
fn a_warm_up_sets_the_tools_for_the_next_turn() {
    let warm_up = json!({"type": "response.create", "generate": false, "tools": [{"type": "function", "name": "a"}]});
    let warmed = received([json!({"type": "response.completed", "response": {"id": "w"}})]);
    let next = json!({"type": "response.create", "previous_response_id": "w", "input": []});
    let requests = upgrade(101).host(sent(warm_up)).server(warmed).host(sent(next)).requests();
    assert_eq!((requests[0].forbids_calls, requests[1].forbids_calls, tools(&requests[1])), (true, false, vec!["a"]));
}

#[test]
fn a_reply_to_steering_gets_a_request() {
    let steer = sent(json!({"type": "response.steer", "previous_response_id": "r1", "input": "Wait"}));
    let traffic =
        upgrade(101).host(create(None)).host(steer).server(received(events("r1"))).server(received(events("r2")));
    let (request, reply) = (&traffic.requests()[1], &traffic.replies()[1]);
    assert_eq!((history(request), &*request.model, request.partial), (vec!["user Wait".into()], "m", false));
    assert_eq!((&*reply.id, reply.serial), ("r2", request.serial));
}

#[test]
fn a_turn_that_ends_early_says_who_ended_it() {
    let begun = || upgrade(101).host(create(None)).server(received(events("r1").into_iter().take(5)));
    let close = frame(0x88, None, &[]);
    assert_eq!(begun().host(&close).complete().reply().stop, Stop::Abandoned);
    assert_eq!(begun().server(&close).complete().reply().stop, Stop::Cut);
    let error = json!({"type": "error", "status": 429, "error": {"message": "Slow down"}});
    assert!(matches!(begun().server(received([error])).reply().stop, Stop::Rejected { status: 429, .. }));
    assert_eq!(begun().gap().server(received(events("r1"))).cut().replies(), []);
}

#[test]
fn a_refused_upgrade_is_no_turn() {
    assert_eq!(upgrade(426).server("Use HTTP").complete().told(), ["GET Model", "426", "end: Use HTTP"]);
}
