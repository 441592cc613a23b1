use std::sync::Barrier;
use std::{fs, thread};

use didcall_i18n::Text;
use serde_json::{Value, json};

use crate::stage::*;

fn refused(stage: &Stage, token: &str) -> Result<String, Text> {
    stage.account().answer(&challenge(401, "Bearer"), Some(token), false, None)
}

fn edit_login(stage: &Stage, edit: impl Fn(Value) -> String) {
    let mut files = stage.home.path().join("logins").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let path = files.find(|path| path.extension().unwrap() == "json").unwrap();
    fs::write(&path, edit(serde_json::from_slice(&fs::read(&path).unwrap()).unwrap())).unwrap();
}

#[test]
fn many_taps_that_are_refused_at_once_spend_one_refresh_token() {
    let (stage, start) = (Stage::logged_in(), Barrier::new(16));
    for round in 1..=5 {
        thread::scope(|scope| {
            for _ in 0..16 {
                scope.spawn(|| {
                    start.wait();
                    assert_eq!(refused(&stage, &format!("access-{round}")).unwrap(), format!("access-{}", round + 1));
                });
            }
        });
        assert_eq!(stage.posts("/token").len(), round + 1);
    }
}

#[test]
fn a_token_is_renewed_before_it_expires() {
    let stage = Stage::logged_in();
    edit_login(&stage, |mut login| {
        login["tokens"]["renew_at"] = 1.into();
        login.to_string()
    });
    assert_eq!([stage.account().token().unwrap(), stage.account().token().unwrap()], ["access-2"; 2]);
    assert_eq!(stage.posts("/token")[1]["resource"], SERVER);
}

#[test]
fn an_outage_of_the_issuer_keeps_the_login() {
    let stage = Stage::logged_in();
    stage.web().token_failure = Some((503, json!({"error": "temporarily_unavailable"})));
    assert_eq!(refused(&stage, "access-1").unwrap_err().key(), "token-refused");
    stage.web().token_failure = None;
    assert_eq!(refused(&stage, "access-1").unwrap(), "access-2");
}

#[test]
fn a_dead_refresh_token_is_tried_once() {
    let stage = Stage::logged_in();
    stage.web().issued += 1;
    for _ in 0..2 {
        assert_eq!(refused(&stage, "access-1").unwrap_err().key(), "login-ended");
    }
    assert_eq!(stage.posts("/token").len(), 2);
}

#[test]
fn a_damaged_file_is_mended_by_logging_in() {
    let stage = Stage::logged_in();
    edit_login(&stage, |login| login.to_string()[..40].to_owned());
    assert_eq!(stage.account().token(), None);
    stage.log_in().unwrap();
    assert_eq!(stage.account().token().unwrap(), "access-2");
}
