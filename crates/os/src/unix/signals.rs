//! Catching the signals that would end this process.

use std::io;

use signal_hook::consts::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXFSZ};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithRawSiginfo;

use crate::Signal;

/// From now on, `caught` hears on another thread of each signal that would have ended this process.
pub fn catch(caught: impl Fn(Signal) + Send + Sync + 'static) -> io::Result<()> {
    // A child inherits an ignored signal, as under `nohup`, only if it is left ignored.
    let fatal = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGXFSZ];
    let mut signals = SignalsInfo::<WithRawSiginfo>::new(fatal.into_iter().filter(|&number| !is_ignored(number)))?;
    let listen = move || {
        // SIGXFSZ says that a capture hit the limit on file size. The write fails too, and that is enough.
        for info in signals.forever().filter(|info| info.si_signo != SIGXFSZ) {
            caught(Signal { number: info.si_signo, from_terminal: is_from_terminal(&info) });
        }
    };
    std::thread::Builder::new().spawn(listen).map(drop)
}

/// Does what the signal would have done had it not been caught.
pub fn die_of(signal: Signal) {
    let _ = signal_hook::low_level::emulate_default_handler(signal.number);
}

#[allow(unsafe_code)]
fn is_ignored(number: i32) -> bool {
    // SAFETY: all zeroes is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(number, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(target_os = "linux")]
fn is_from_terminal(info: &libc::siginfo_t) -> bool {
    info.si_code == libc::SI_KERNEL && matches!(info.si_signo, SIGINT | SIGQUIT)
}

/// Only Linux tells for sure. Hosts quit at a second Ctrl-C, so in a foreground job these two count as typed.
#[cfg(not(target_os = "linux"))]
fn is_from_terminal(info: &libc::siginfo_t) -> bool {
    matches!(info.si_signo, SIGINT | SIGQUIT) && super::process::has_the_terminal()
}
