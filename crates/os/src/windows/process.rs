//! Starting, stopping and imitating a child.

use std::ffi::OsStr;
use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::process::{Child, Command, ExitStatus};
use std::ptr;

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_BREAKAWAY_OK, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
    TerminateJobObject,
};

use super::check;
use crate::{Role, Signal};

/// A command that finds `program` as a shell would: `npx` is `npx.cmd`, by `PATHEXT`.
pub fn command(program: &OsStr) -> Command {
    Command::new(which::which(program).unwrap_or_else(|_| program.into()))
}

pub fn spawn(mut command: Command, _: Role) -> io::Result<(Child, Leash)> {
    let job = job_that_dies_with_us()?;
    let child = command.spawn()?;
    // SAFETY: both handles are open. The call fails if the child is gone, or a sandbox forbids it; neither matters.
    unsafe { AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) };
    Ok((child, Leash { job }))
}

fn job_that_dies_with_us() -> io::Result<OwnedHandle> {
    // SAFETY: the call takes null for both arguments, and returns null or a handle that nobody else owns.
    let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
    let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_BREAKAWAY_OK;
    let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
    // SAFETY: `limits` has the type and size that this class of information asks for.
    check(unsafe { SetInformationJobObject(job.as_raw_handle(), class, ptr::from_ref(&limits).cast(), size) })?;
    Ok(job)
}

pub fn wait(mut child: Child) -> io::Result<ExitStatus> {
    child.wait()
}

/// Windows suspends no jobs.
pub use wait as wait_in_step;

/// Reaches a child while another thread waits for it. Dropping it ends the child and all that the child started.
pub struct Leash {
    job: OwnedHandle,
}

impl Leash {
    /// The console has sent its event to the child too.
    pub fn pass_on(&self, _: Signal) {}

    /// Windows has no polite way to ask.
    pub fn ask_to_stop(&self) {
        self.kill();
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
    }
}

/// Windows tells only through a list of all processes, which would slow every start.
pub fn parent_id() -> Option<u32> {
    None
}

pub fn fatal_signal(_: ExitStatus) -> Option<i32> {
    None
}

pub fn exit_like(status: ExitStatus) -> ! {
    std::process::exit(status.code().unwrap_or(1))
}

pub fn allow_many_open_files() {}
