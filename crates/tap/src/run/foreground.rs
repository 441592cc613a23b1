//! Runs a host on this process's own terminal, as if the shell had started it.

use std::io;
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use didcall_os::{Role, Signal, process, signals};

pub struct Foreground {
    events: Receiver<Event>,
    sender: Sender<Event>,
}

enum Event {
    Signal(Signal),
    Exited(io::Result<ExitStatus>),
}

impl Foreground {
    /// From now until the host has ended, signals are the host's. Those that come before it starts are kept for it.
    pub fn take_signals() -> io::Result<Self> {
        let (sender, events) = mpsc::channel();
        let signalled = sender.clone();
        signals::catch(move |signal| {
            if signalled.send(Event::Signal(signal)).is_err() {
                signals::die_of(signal);
            }
        })?;
        Ok(Self { events, sender })
    }

    /// An error means that the host could not be started.
    pub fn run(self, command: Command) -> io::Result<ExitStatus> {
        let Self { events, sender } = self;
        let early: Vec<_> = events.try_iter().collect();
        let (host, leash) = process::spawn(command, Role::Wrapped)?;
        // Only now, so that the host keeps the limit that it was given.
        process::allow_many_open_files();
        for event in early {
            if let Event::Signal(signal) = event {
                leash.pass_on(Signal { from_terminal: false, ..signal });
            }
        }
        thread::Builder::new().spawn(move || drop(sender.send(Event::Exited(process::wait_in_step(host)))))?;
        loop {
            match events.recv().map_err(io::Error::other)? {
                Event::Signal(signal) => leash.pass_on(signal),
                Event::Exited(status) => return status,
            }
        }
    }
}
