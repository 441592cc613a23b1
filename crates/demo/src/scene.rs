//! The scenes: what the user asks for, of which server, and which bug is in the way.

use didcall_i18n::Text;

use crate::WORDS;
use crate::servers::{messenger, notes};

pub static SCENES: [Scene; 5] = [
    Scene {
        name: "good-call",
        premise: "good-call",
        request: "good-call-request",
        server: Server::Messenger,
        bug: None,
        intent: Intent {
            verb: "send",
            arguments: &[("account_id", "account"), ("to", "good-call-to"), ("text", "good-call-text")],
            on_success: "sent",
        },
    },
    Scene {
        name: "fabricated-success",
        premise: "fabricated-success",
        request: "fabricated-success-request",
        server: Server::Notes,
        bug: Some(Bug::CatchReturnsSuccess),
        intent: Intent {
            verb: "publish",
            arguments: &[("title", "fabricated-success-title"), ("body", "fabricated-success-body")],
            on_success: "published",
        },
    },
    Scene {
        name: "stale-instructions",
        premise: "stale-instructions",
        request: "stale-instructions-request",
        server: Server::Messenger,
        bug: Some(Bug::OldNameInInstructions),
        intent: Intent {
            verb: "send",
            arguments: &[
                ("account_id", "account"),
                ("to", "stale-instructions-to"),
                ("text", "stale-instructions-text"),
            ],
            on_success: "sent",
        },
    },
    Scene {
        name: "stream-cut",
        premise: "stream-cut",
        request: "stream-cut-request",
        server: Server::Notes,
        bug: Some(Bug::SilentSlowTool),
        intent: Intent {
            verb: "publish",
            arguments: &[("title", "stream-cut-title"), ("body", "stream-cut-body")],
            on_success: "published",
        },
    },
    Scene {
        name: "nested-event-loop",
        premise: "nested-event-loop",
        request: "nested-event-loop-request",
        server: Server::Messenger,
        bug: Some(Bug::LoopInsideLoop),
        intent: Intent { verb: "get", arguments: &[("account_id", "account")], on_success: "found" },
    },
];

/// Its texts are keys in the catalogue, so the whole conversation is in the user's language.
pub struct Scene {
    pub name: &'static str,
    premise: &'static str,
    request: &'static str,
    pub(crate) server: Server,
    pub(crate) bug: Option<Bug>,
    pub(crate) intent: Intent,
}

#[derive(Clone, Copy)]
pub(crate) enum Server {
    Notes,
    Messenger,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bug {
    CatchReturnsSuccess,
    OldNameInInstructions,
    SilentSlowTool,
    LoopInsideLoop,
}

/// What the model makes of the request. It has to find the tool's name for itself.
pub(crate) struct Intent {
    pub verb: &'static str,
    pub arguments: &'static [(&'static str, &'static str)],
    pub on_success: &'static str,
}

impl Scene {
    /// Letter case, and `_` for `-`, make no difference.
    pub fn named(name: &str) -> Option<&'static Self> {
        SCENES.iter().find(|scene| scene.name.eq_ignore_ascii_case(&name.replace('_', "-")))
    }

    /// The name of the tap on its server.
    pub fn server_name(&self) -> &'static str {
        match self.server {
            Server::Notes => notes::NAME,
            Server::Messenger => messenger::NAME,
        }
    }

    /// One line on what is staged.
    pub(crate) fn premise(&self) -> Text {
        WORDS.text(self.premise)
    }

    /// What the user types.
    pub(crate) fn request(&self) -> Text {
        WORDS.text(self.request)
    }

    pub(crate) fn has(&self, bug: Bug) -> bool {
        self.bug == Some(bug)
    }
}
