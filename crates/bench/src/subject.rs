//! Who is measured, and the rounds in which they take turns.

use std::io;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use didcall_capture::{Entry, Feed, Item, Store};
use tempfile::TempDir;

const ROUNDS: usize = 11;

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Direct,
    /// The relay for stdio, nginx for HTTP.
    Floor,
    Didcall,
}

/// One figure for each subject, in the order above.
pub type Figures = [f64; 3];

/// The median of each of the `N` figures that `round` gives. Every round has new processes and a new folder.
pub fn compare<const N: usize>(
    mut round: impl FnMut(Subject, &Path) -> io::Result<[f64; N]>,
) -> io::Result<[Figures; N]> {
    let subjects = [Subject::Direct, Subject::Floor, Subject::Didcall];
    let mut results = subjects.map(|_| Vec::new());
    for turn in 0..ROUNDS * subjects.len() {
        // Each round begins with another subject.
        let index = (turn + turn / subjects.len()) % subjects.len();
        let folder = folder()?;
        results[index].push(round(subjects[index], folder.path())?);
    }
    let median = |rounds: &Vec<[f64; N]>, at: usize| percentiles(rounds.iter().map(|round| round[at]).collect())[0];
    Ok(std::array::from_fn(|at| results.each_ref().map(|rounds| median(rounds, at))))
}

/// Beside the binary, since the system's folder for temporary files may not be on a disk.
pub fn folder() -> io::Result<TempDir> {
    TempDir::new_in(std::env::current_exe()?.with_file_name(""))
}

/// The 50th and the 99th.
pub fn percentiles(mut samples: Vec<f64>) -> [f64; 2] {
    samples.sort_by(f64::total_cmp);
    [50, 99].map(|percent| samples[samples.len() * percent / 100])
}

/// A speed counts only if didcall recorded everything.
pub fn check_recorded(subject: Subject, store: &Path, expected_bytes: usize) -> io::Result<()> {
    let mut bytes = 0;
    Feed::new(&Store::at(store), |_| true)?.poll(|item| {
        if let Item::Record(_, record) = item
            && let Entry::Data(_, data) = record.entry
        {
            bytes += data.len();
        }
    })?;
    if subject == Subject::Didcall && bytes != expected_bytes {
        return Err(io::Error::other(format!("{bytes} of {expected_bytes} bytes were recorded")));
    }
    Ok(())
}

/// A child with piped stdin and stdout, which ends with its value.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        command.env_clear().stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map(Self)
    }

    /// Only Linux tells.
    pub fn peak_megabytes(&self) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        line.and_then(|kilobytes| kilobytes.trim().parse().ok()).unwrap_or(f64::NAN) / 1024.0
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
