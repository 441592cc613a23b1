//! `didcall attach`: put a tap in front of the stdio servers in hosts' configs.

use didcall_hosts::attach::{Job, Tap};

use crate::context::Context;
use crate::{Outcome, attaching};

pub fn run(args: &attaching::Args, context: &Context) -> Outcome {
    attaching::run(&Job::Attach(Tap::of_this_program(context.store.as_deref())?), args, context)
}
