//! Whoever hangs up, the other peer sees it as it would without the proxy, and the capture says who it was.

use std::io::Write;

use didcall_capture::Channel;

use crate::support::noise;
use crate::wire::{GET, OK, PING_PONG, POST, Port, Route, STREAM};

const ASKED: [&str; 3] = ["POST /mcp", "ToServer ping", "RequestEnded"];

fn asked<'a>(then: &[&'a str]) -> Vec<&'a str> {
    [&ASKED, then].concat()
}

fn cut(error: &str) -> String {
    format!("Ended(Cut {{ error: {error:?} }})")
}

#[test]
fn a_cut_reply_arrives_as_far_as_it_got() {
    for partial in ["HTTP/1.1 200 OK|Content-Length: 9||po", &format!("{STREAM}9|po"), &format!("{STREAM}2|po|1")] {
        for route in Route::both() {
            let (mut client, mut server) = route.open(POST);
            server.send(partial);
            drop(server);
            assert_eq!(client.rest(), client.spell(partial));
            route.recorded(1, &asked(&["200", "ToHost po", &cut("connection closed before the response was whole")]));
        }
    }
}

#[test]
fn an_upstream_that_closes_without_a_word_gets_no_502_put_in_its_mouth() {
    for route in Route::both() {
        let (mut client, server) = route.open(POST);
        drop(server);
        assert_eq!(client.rest(), "");
        route.recorded(1, &asked(&[&cut("connection closed before any response")]));
    }
}

#[test]
fn a_reset_stays_a_reset() {
    for reply in ["", "HTTP/1.0 200 OK||po"] {
        for route in Route::both() {
            let (mut client, mut server) = route.open(POST);
            server.pass(reply, &mut client);
            server.reset();
            client.expect_reset();
        }
    }
}

#[test]
fn a_reply_that_ends_with_its_connection_is_whole() {
    for route in Route::both() {
        let (mut client, mut server) = route.open(POST);
        server.pass("HTTP/1.0 200 OK||pong", &mut client);
        drop(server);
        assert_eq!(client.rest(), "");
        route.recorded(1, PING_PONG);
    }
}

#[test]
fn a_reply_that_is_not_http_reaches_the_client() {
    let (not_http, bad_chunk) =
        (cut("the response is not valid HTTP: invalid HTTP version"), cut("invalid chunked encoding"));
    for (reply, story) in
        [("SSH-2.0|", asked(&[&not_http])), (&format!("{STREAM}data: 1\n\n"), asked(&["200", &bad_chunk]))]
    {
        for route in Route::both() {
            let (mut client, mut server) = route.open(POST);
            server.pass(reply, &mut client);
            route.recorded(1, &story);
        }
    }
}

#[test]
fn a_client_that_hangs_up_is_noticed_at_once() {
    for (reply, story) in [("", asked(&["Ended(Abandoned)"])), (STREAM, asked(&["200", "Ended(Abandoned)"]))] {
        for route in Route::both() {
            let (mut client, mut server) = route.open(POST);
            server.pass(reply, &mut client);
            drop(client);
            assert_eq!(server.rest(), "");
            route.recorded(1, &story);
        }
    }
}

#[test]
fn a_request_still_arrives_when_its_client_does_not_wait() {
    for request in [POST, &POST[..POST.len() - 1]] {
        for route in Route::both() {
            route.dial().send(request);
            let mut server = route.upstream.accept();
            assert_eq!(server.rest(), server.spell(request));
        }
    }
}

#[test]
fn an_idle_connection_ends_at_both_ends_together() {
    for route in Route::both() {
        let (mut client, mut server) = route.open(POST);
        server.pass(OK, &mut client);
        drop(server);
        assert_eq!(client.rest(), "");

        let (mut client, mut server) = route.open(POST);
        server.pass(OK, &mut client);
        drop(client);
        assert_eq!(server.rest(), "");
        route.recorded(2, PING_PONG);
    }
}

#[test]
fn a_request_that_dies_on_a_stale_connection_is_not_sent_again() {
    for route in Route::both() {
        let (mut client, mut server) = route.open(POST);
        server.pass(OK, &mut client);
        client.pass(POST, &mut server);
        drop(server);
        assert_eq!(client.rest(), "");
        // A repeat would be first in the upstream's queue.
        route.open(GET);
    }
}

#[test]
fn a_request_is_recorded_whole_when_the_upstream_answers_early() {
    let (route, body) = (Route::proxied(), noise(6 << 20));
    let (mut client, mut server) = route.open(&format!("POST / HTTP/1.1|Host: HOST|Content-Length: {}||", body.len()));
    server.pass("HTTP/1.1 413 Too Large|Content-Length: 0||", &mut client);
    drop(server);
    client.stream.write_all(&body).unwrap();
    assert_eq!(client.rest(), "");
    assert_eq!(route.home.ended(1)[3..], ["RequestEnded", "Ended(Complete)"]);
    assert!(route.home.bytes(Channel::ToServer) == body);
}

#[test]
fn a_request_is_recorded_whole_when_the_upstream_is_down() {
    let mut route = Route::to(Port::closed(), "http://@", |_| ());
    let mut client = route.dial();
    client.send("POST /mcp HTTP/1.1|Host: HOST|Expect: 100-continue|Content-Length: 4||");
    client.expect("HTTP/1.1 100 Continue||");
    client.send("ping");
    let answer = client.rest();
    assert!(answer.starts_with("HTTP/1.1 502 ") && answer.contains("the request was not sent"), "{answer}");
    let story = route.home.ended(1);
    assert_eq!(story[..3], ASKED);
    assert!(story[3].starts_with("Ended(Unreachable") && story[3].contains("Connection refused"), "{story:?}");

    route.upstream = route.upstream.open();
    let (mut client, mut server) = route.open(POST);
    server.pass(OK, &mut client);
}

#[test]
fn stopping_the_proxy_blames_neither_peer() {
    let mut route = Route::proxied();
    let (mut client, mut server) = route.open(POST);
    server.pass(STREAM, &mut client);
    assert_eq!(route.proxy.as_mut().unwrap().stop(), "");
    assert_eq!((client.rest(), server.rest()), Default::default());
    assert_eq!(route.home.story(1), asked(&["200"]));
    assert_eq!(route.home.story(0), ["Closed"]);
}
