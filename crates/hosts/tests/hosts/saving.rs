//! What becomes of the file itself.

use didcall_hosts::attach::Job;

use crate::support::{Scratch, attach};

const PLAIN: &str = r#"{"mcpServers": {"n": {"command": "x"}}}"#;

#[test]
fn what_the_host_saved_while_the_user_was_asked_is_kept() {
    let scratch = Scratch::new("a.json", PLAIN);
    let plan = scratch.plan(&attach());
    let saved = r#"{"tips": 3, "mcpServers": {"new": {"command": "y"}, "n": {"command": "x"}}}"#;
    scratch.write(saved);
    attach().carry_out(&plan).unwrap();
    let wrapped: Vec<_> = scratch.read().servers.iter().map(|server| server.wrapper().is_some()).collect();
    assert_eq!(wrapped, [false, true]);
    assert_eq!(scratch.after(&Job::Detach), saved);
}

#[test]
fn a_server_that_changed_since_it_was_shown_is_not_written() {
    let scratch = Scratch::new("a.json", PLAIN);
    let (plan, saved) = (scratch.plan(&attach()), PLAIN.replace('x', "y"));
    scratch.write(&saved);
    assert_eq!(attach().carry_out(&plan).unwrap_err().key(), "changed-meanwhile");
    assert_eq!(scratch.read().text, saved);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let scratch = Scratch::new("a.json", PLAIN);
    let target = scratch.beside("dotfile");
    fs::rename(&scratch.file.path, &target).unwrap();
    symlink("dotfile", &scratch.file.path).unwrap();
    fs::set_permissions(&target, Permissions::from_mode(0o640)).unwrap();
    assert_ne!(scratch.after(&attach()), PLAIN);
    assert!(scratch.file.path.is_symlink());
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);

    let refusal = || Job::Detach.carry_out(&scratch.plan(&Job::Detach)).unwrap_err().key();
    fs::set_permissions(&target, Permissions::from_mode(0o440)).unwrap();
    assert_eq!(refusal(), "unwritable");
    fs::set_permissions(&target, Permissions::from_mode(0o640)).unwrap();
    fs::hard_link(&target, scratch.beside("twin")).unwrap();
    assert_eq!(refusal(), "unwritable");
    assert_eq!(fs::read_dir(scratch.folder.path()).unwrap().count(), 3);
}
