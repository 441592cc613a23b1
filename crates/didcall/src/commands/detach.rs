//! `didcall detach`: take out the taps that `attach` put in.

use didcall_hosts::attach::Job;

use crate::context::Context;
use crate::{Outcome, attaching};

pub fn run(args: &attaching::Args, context: &Context) -> Outcome {
    attaching::run(&Job::Detach, args, context)
}
