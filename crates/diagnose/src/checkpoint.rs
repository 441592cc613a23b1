//! The fixed vocabulary of a verdict. The names are part of `why --json`.

macro_rules! vocabulary {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[$about])* #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }
    };
}

vocabulary! {
    /// What a call passes on its way, in order. It says where a fault shows.
    Checkpoint {
        Connected = "connected",
        Prompt = "prompt",
        Offered = "offered",
        Emitted = "emitted",
        Assembled = "assembled",
        Resolved = "resolved",
        Sent = "sent",
        Received = "received",
        Answered = "answered",
        /// Judged even after an earlier failure, since hiding one is a second fault.
        Reported = "reported",
    }
}

vocabulary! {
    /// How a call did at one checkpoint.
    State {
        Passed = "passed",
        Failed = "failed",
        /// No tap could see it.
        Unobserved = "unobserved",
        NotReached = "not-reached",
    }
}

vocabulary! {
    /// Who must fix a fault.
    Layer {
        Model = "model",
        Host = "host",
        Protocol = "protocol",
        Server = "server",
        Tool = "tool",
    }
}

vocabulary! {
    /// From the gravest down.
    Severity {
        Error = "error",
        Warning = "warning",
        Note = "note",
    }
}

vocabulary! {
    Certainty {
        /// Follows from the bytes.
        Proven = "proven",
        /// Rests on reading prose, or on a link between the wires that only timing supports.
        Likely = "likely",
    }
}

vocabulary! {
    Outcome {
        Ok = "ok",
        Failed = "failed",
        Denied = "denied",
        Cancelled = "cancelled",
        Pending = "pending",
        Unobserved = "unobserved",
    }
}

vocabulary! {
    /// Whether the tool's own code ran.
    Ran {
        No = "no",
        Maybe = "maybe",
        Yes = "yes",
        /// Or more often.
        Twice = "twice",
    }
}

/// Where one call stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Standing {
    pub outcome: Outcome,
    pub ran: Ran,
    pub(crate) states: [State; 10],
}

impl Standing {
    pub(crate) const UNJUDGED: Self =
        Self { outcome: Outcome::Unobserved, ran: Ran::Maybe, states: [State::Unobserved; 10] };

    pub fn state(&self, checkpoint: Checkpoint) -> State {
        self.states[checkpoint as usize]
    }

    pub fn checkpoints(&self) -> impl Iterator<Item = (Checkpoint, State)> {
        Checkpoint::ALL.iter().copied().zip(self.states)
    }
}
