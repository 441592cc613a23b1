//! The join, against the ways in which hosts stand between a model and a server.

use crate::stage::*;
use crate::{Call, Checkpoint, Outcome, Route, State};

fn routes(stage: &Stage) -> Vec<Option<Route>> {
    stage.judge(&[], |verdict| verdict.calls.iter().map(|call| call.emitted.as_ref().map(|it| it.route)).collect())
}

fn dispatching() -> (Stage, Server, Chat, String) {
    let (stage, im, mut chat) = asked(Wire::Stdio);
    chat.tools.clear();
    chat.offer("tool_call", &tool("tool_call", "Call a deferred tool.", &["name"]));
    (stage, im, chat, format!(r#"{{"name":"mcp__im__send_text","arguments":{MESSAGE}}}"#))
}

#[test]
fn a_cut_and_hashed_name_is_known_by_its_description() {
    let (stage, im, mut chat) = asked(Wire::Stdio);
    chat.tools[2]["function"]["name"] = json!("mcp_im_send_t_91c0");
    chat.emit("mcp_im_send_t_91c0", MESSAGE).tell(r#"{"success":true}"#).say("Sent.");
    im.dismiss();
    assert_eq!(stage.calls(), ["send_text failed no"]);
}

#[test]
fn an_untapped_twin_of_a_tapped_server_is_not_taken_for_it() {
    let (stage, im, mut chat) = asked(Wire::Stdio);
    chat.offer("backup__send_text", &im.tools.borrow()[2]);
    chat.emit("backup__send_text", MESSAGE).tell(r#"{"success":true}"#).say("Sent.");
    stage.is_quiet();
    assert_eq!(stage.calls(), ["backup__send_text unobserved maybe"]);
}

#[test]
fn a_dispatcher_is_unwrapped() {
    let (stage, im, mut chat, wrapped) = dispatching();
    chat.emit("tool_call", &wrapped);
    im.call("send_text", MESSAGE).text("Delivered");
    chat.tell("Delivered").say("I've sent it.");
    stage.is_quiet();
    assert_eq!((stage.calls(), routes(&stage)), (vec!["send_text ok yes".to_owned()], vec![Some(Route::Dispatcher)]));
}

#[test]
fn a_dispatcher_call_that_breaks_off_still_names_its_tool() {
    let (stage, _, mut chat, wrapped) = dispatching();
    chat.finish = Some("length");
    chat.emit("tool_call", &wrapped[..70]);
    assert_eq!(stage.calls(), ["send_text failed no"]);
}

#[test]
fn a_script_is_listed_as_the_calls_that_it_made() {
    let (stage, im, mut chat) = asked(Wire::Stdio);
    chat.tools.clear();
    chat.offer("execute", &tool("execute", "Run code.", &["code"]));
    chat.emit("execute", r#"{"code":"for (const id of ids) await tools.im.sendText({id})"}"#);
    (0..3).for_each(|_| im.call("send_text", MESSAGE).text("Delivered"));
    chat.tell("undefined").say("I've sent all three.");
    stage.is_quiet();
    assert_eq!(routes(&stage), [Some(Route::Script); 3]);
}

#[test]
fn equal_calls_of_two_conversations_are_told_apart_by_their_results() {
    let (stage, im, mut one) = asked(Wire::Stdio);
    let mut other = stage.chat(&[&im]);
    other.user("Quickly, please.");
    one.emit("im__send_text", MESSAGE);
    other.emit("im__send_text", MESSAGE);
    let [first, second] = [(); 2].map(|()| im.call("send_text", MESSAGE));
    first.fail("The account is suspended");
    second.text("Delivered as m_2");
    one.tell("Delivered as m_2").say("I've sent it.");
    other.admit("The account is suspended");
    assert_eq!(stage.alarms(), ["tool-error"]);
    assert_eq!(stage.calls(), ["send_text ok yes", "send_text failed yes"]);
}

#[test]
fn an_id_in_meta_settles_the_join() {
    let (stage, im, mut chat) = asked(Wire::Stdio);
    chat.emit_all(&[("im__get_quota", "{}"), ("im__get_quota", "{}")]);
    im.request("tools/call", json!({"name": "get_quota", "_meta": {"callId": "call_1"}})).text("41");
    assert_eq!(stage.calls(), ["get_quota pending no", "get_quota ok yes"]);
}

#[test]
fn a_history_that_the_host_edits_is_still_one_conversation() {
    let (stage, im, mut chat) = asked(Wire::Stdio);
    for round in 0..3 {
        chat.emit("im__send_text", MESSAGE);
        im.call("send_text", MESSAGE).text(&format!("Delivered as m_{round}"));
        chat.history[0]["content"] = json!(format!("Summary {round} of what went before"));
        chat.tell(&format!("Delivered as m_{round}"));
    }
    chat.say("Done.");
    stage.is_quiet();
    let reported = stage.judge(&[], |verdict| {
        verdict.calls.iter().map(|call| call.standing.state(Checkpoint::Reported)).collect::<Vec<_>>()
    });
    assert_eq!(reported, [State::Passed; 3]);
}

#[test]
fn a_host_that_starts_a_server_for_each_call_is_watched_between_them() {
    let listed_and_left = |pause| {
        let stage = Stage::default();
        let im = stage.server("im", Wire::Stdio).connect();
        im.dismiss();
        stage.wait(pause);
        stage.chat(&[&im]).emit("im__send_text", MESSAGE).tell(r#"{"success":true}"#).say("Sent.");
        stage
    };
    listed_and_left(0.2).fires("fabricated-success", &[]);
    listed_and_left(60.0).is_quiet();
}

#[test]
fn a_call_keeps_its_id_as_the_capture_grows() {
    let (stage, im, mut chat) = asked(Wire::Stdio);
    let ids = || stage.judge(&[], |verdict| verdict.calls.iter().map(|call| call.id).collect::<Vec<_>>());
    chat.emit("im__send_text", MESSAGE);
    let pending = ids();
    im.call("send_text", MESSAGE).text("Delivered");
    assert_eq!(ids(), pending);
}

#[test]
fn a_crowd_of_calls_is_joined_one_to_one() {
    let (stage, im, mut chat) = asked(Wire::Stdio);
    let messages: Vec<_> = (0..80).map(|contact| MESSAGE.replace("c_7", &format!("c_{contact}"))).collect();
    chat.emit_all(&messages.iter().map(|message| ("im__send_text", message.as_str())).collect::<Vec<_>>());
    messages.iter().rev().for_each(|message| im.call("send_text", message).text("Delivered"));
    assert_eq!(stage.calls(), ["send_text ok yes"; 80]);
}

#[test]
fn so_many_calls_that_two_threads_share_them_keep_their_own_findings() {
    let stage = Stage::default();
    let im = stage.server("im", Wire::Stdio).connect();
    let failing = [0, 1199, 1200, 2399];
    for number in 0..2400 {
        let call = im.call("send_text", MESSAGE);
        if failing.contains(&number) { call.fail("The account is suspended") } else { call.text("Delivered") }
    }
    stage.judge(&[], |verdict| {
        let numbers = |wanted: &dyn Fn(&Call<'_>) -> bool| -> Vec<_> {
            (0..).zip(&verdict.calls).filter(|(_, call)| wanted(call)).map(|(number, _)| number).collect()
        };
        assert_eq!(numbers(&|call| verdict.findings_on(call.id).count() == 1), failing);
        assert_eq!(numbers(&|call| call.standing.outcome == Outcome::Failed), failing);
    });
}
