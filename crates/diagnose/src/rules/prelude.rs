//! What most rules need in scope.

pub(super) use std::time::Duration;

pub(super) use didcall_prose::{self as prose, Gist};
pub(super) use didcall_wire::model::Stop;

pub(super) use super::support::*;
pub(super) use super::{Check, Rule};
pub(super) use crate::join::names::{Words, nearest};
pub(super) use crate::ledger::{Connection, Exchange, Fate, Listing, Purpose, Server, Tap, Transport, Turn, between};
pub(super) use crate::scene::Scene;
pub(super) use crate::{Call, Checkpoint, Evidence, Finding, Layer, Route, quote};

/// `rule!("some-id", Checkpoint, Layer, [Call(check), …])`
macro_rules! rule {
    ($id:literal, $checkpoint:ident, $layer:ident, [$($subject:ident($check:expr)),+]) => {
        Rule {
            id: $id,
            checkpoint: Checkpoint::$checkpoint,
            layer: Layer::$layer,
            checks: &[$(Check::$subject($check)),+],
            words: didcall_i18n::catalog!(concat!("rules/", $id)),
        }
    };
}

/// A regular expression that is compiled when it is first used.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($source).expect("the rule's tests compile its pattern"));
        &*PATTERN
    }};
}

pub(super) use {pattern, rule};
