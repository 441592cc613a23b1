//! Who may run: the calls that wait for the user, and the tools that the user has allowed for good.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use tokio::sync::oneshot;

use crate::Decision;

/// The names of a server and of its tool.
pub type Subject = (String, String);

#[derive(Default)]
pub struct Approvals {
    keys: Cell<usize>,
    waiting: RefCell<Vec<(usize, Subject, oneshot::Sender<bool>)>>,
    always: RefCell<HashSet<Subject>>,
}

impl Approvals {
    /// Never given twice, so that a late answer cannot approve another call.
    pub fn new_key(&self) -> usize {
        self.keys.replace(self.keys.get() + 1)
    }

    /// The answer to come, unless the tool is allowed already.
    pub fn ask(&self, key: usize, subject: Subject) -> Option<oneshot::Receiver<bool>> {
        if self.always.borrow().contains(&subject) {
            return None;
        }
        let (answer, answered) = oneshot::channel();
        self.waiting.borrow_mut().push((key, subject, answer));
        Some(answered)
    }

    pub fn decide(&self, key: usize, decision: Decision) {
        let mut waiting = self.waiting.borrow_mut();
        waiting.retain(|(.., answer)| !answer.is_closed());
        let mut always = self.always.borrow_mut();
        if decision == Decision::Always {
            always.extend(waiting.iter().filter(|(it, ..)| *it == key).map(|(_, subject, _)| subject.clone()));
        }
        for (.., answer) in waiting.extract_if(.., |(it, subject, _)| *it == key || always.contains(subject)) {
            let _ = answer.send(decision != Decision::No);
        }
    }
}

#[test]
fn always_covers_one_tool_of_one_server() {
    let approvals = Approvals::default();
    let ask = |key, server: &str| approvals.ask(key, (server.into(), "write".into()));
    let mut answers = [ask(0, "a"), ask(1, "a"), ask(2, "b")].map(Option::unwrap);
    approvals.decide(0, Decision::Always);
    assert_eq!(answers.each_mut().map(|answer| answer.try_recv().ok()), [Some(true), Some(true), None]);
    assert!(ask(3, "a").is_none());
    approvals.decide(2, Decision::No);
    assert_eq!(answers[2].try_recv(), Ok(false));
}
