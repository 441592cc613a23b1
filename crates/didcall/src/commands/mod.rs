//! The list of commands.

use crate::Outcome;
use crate::context::Context;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _context: &Context) -> Outcome {
        match self {}
    }
}
