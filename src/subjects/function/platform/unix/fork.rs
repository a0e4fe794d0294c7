//! Forks this process, so that a call can hang or crash in the copy and do no harm.
//! `drivers/snapshot.rs` makes one long-lived copy with `snapshot`, and that copy makes risky calls
//! with `in_child`. A child's exit status says how its call ended.
//!
//! A copy has only the thread that made it, and any lock that another thread held stays taken
//! there. The allocator looks after its own locks across a fork. For all others, a child watches
//! its calls by a timer signal, and so ends even if a call waits for a lock for ever.

use std::ffi::{c_int, c_void};
use std::fs::{self, File};
use std::io::{self, ErrorKind, PipeReader, PipeWriter};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::process::ExitStatusExt;
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitStatus;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use std::{mem, ptr};

use super::crash::{FIRST_LOSS_STATUS, IS_EXPENDABLE, exit_at_once, exit_with, loss_by};
use super::signals::Hook;
use crate::subjects::function::loss::Loss;

/// A child whose work has returned ends with this status. The user's code is unlikely to choose it.
const RETURNED_STATUS: u8 = FIRST_LOSS_STATUS - 1;

/// The function that a child's timer calls to check the limits of the current call, and how often.
type Ticker = (Box<dyn Fn() -> Option<Loss> + Send + Sync>, Duration);

static TICKER: OnceLock<Ticker> = OnceLock::new();
static TIMER: Hook = Hook::new(libc::SIGALRM, on_timer);

/// A child process. Dropping it ends it.
pub(crate) struct Process(libc::pid_t);

impl Process {
    fn fork(work: impl FnOnce()) -> io::Result<Self> {
        // SAFETY: the child runs only `work` and then ends, so it never returns into code that counts
        // on the other threads. The top of this file says what becomes of their locks.
        match unsafe { libc::fork() } {
            -1 => Err(io::Error::last_os_error()),
            0 => {
                let has_returned = panic::catch_unwind(AssertUnwindSafe(work)).is_ok();
                exit_at_once(if has_returned { RETURNED_STATUS } else { 1 })
            }
            id => Ok(Self(id)),
        }
    }

    fn wait(&self) -> io::Result<ExitStatus> {
        let mut status = 0;
        // SAFETY: the call only fills in the status.
        while unsafe { libc::waitpid(self.0, &mut status, 0) } == -1 {
            let error = io::Error::last_os_error();
            if error.kind() != ErrorKind::Interrupted {
                return Err(error);
            }
        }
        Ok(ExitStatus::from_raw(status))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // SAFETY: the first call shows that the id is still that of our running child.
        unsafe {
            if libc::waitpid(self.0, ptr::null_mut(), libc::WNOHANG) == 0 {
                libc::kill(self.0, libc::SIGKILL);
                self.wait().ok();
            }
        }
    }
}

/// Runs `serve` in a copy of this process. Returns the copy, a pipe from it and a pipe to it. Of
/// our open files, the copy has only those in `keep`, so what it prints is discarded.
pub(crate) fn snapshot(
    keep: &[&File],
    ticker: Ticker,
    serve: impl FnOnce(PipeReader, PipeWriter),
) -> io::Result<(Process, PipeReader, PipeWriter)> {
    let (requests, to_copy) = io::pipe()?;
    let (from_copy, replies) = io::pipe()?;
    let mut kept = vec![requests.as_raw_fd(), replies.as_raw_fd()];
    kept.extend(keep.iter().map(|file| file.as_raw_fd()));
    let process = Process::fork(move || {
        if close_all_but(&kept).is_ok() {
            IS_EXPENDABLE.store(true, Relaxed);
            TICKER.get_or_init(|| ticker);
            let _installed = TIMER.install();
            serve(requests, replies);
        }
    })?;
    Ok((process, from_copy, to_copy))
}

/// Closes the files that the copy has inherited. A thread of the original process may be waiting
/// for a pipe to close, which the copy would hold open. Each descriptor is pointed at `/dev/null`
/// and not freed, because the user's code may still use it.
fn close_all_but(kept: &[RawFd]) -> io::Result<()> {
    let null = File::options().read(true).write(true).open("/dev/null")?;
    let names = fs::read_dir("/dev/fd")?.flatten().map(|entry| entry.file_name());
    let open: Vec<RawFd> = names.filter_map(|name| name.to_str()?.parse().ok()).collect();
    for file in open.into_iter().filter(|file| !kept.contains(file)) {
        // SAFETY: the number stays open, so whatever owns it can go on using it.
        unsafe { libc::dup2(null.as_raw_fd(), file) };
    }
    Ok(())
}

/// Does the work in a child of a [`snapshot`], and waits. Gives `None` if the work returned, and
/// otherwise how it hung or crashed.
pub(crate) fn in_child(work: impl FnOnce()) -> io::Result<Option<Loss>> {
    let process = Process::fork(|| {
        start_timer();
        work();
    })?;
    let status = process.wait()?;
    // The child has been reaped, so `drop` has nothing to do, and its id may be reused.
    mem::forget(process);
    Ok(match (status.signal(), status.code().unwrap_or_default() as u8) {
        (Some(signal), _) => Some(loss_by(signal)),
        (None, RETURNED_STATUS) => None,
        (None, code) => Loss::from_code(code.wrapping_sub(FIRST_LOSS_STATUS)).or(Some(Loss::Exit)),
    })
}

fn start_timer() {
    let Some((_, period)) = TICKER.get() else { return };
    let period = libc::timeval { tv_sec: 0, tv_usec: period.subsec_micros() as _ };
    let timer = libc::itimerval { it_interval: period, it_value: period };
    // SAFETY: the call only reads the new timer.
    unsafe { libc::setitimer(libc::ITIMER_REAL, &timer, ptr::null_mut()) };
}

extern "C" fn on_timer(_: c_int, _: *mut libc::siginfo_t, _: *mut c_void) {
    if let Some(loss) = TICKER.get().and_then(|(tick, _)| tick()) {
        exit_with(loss);
    }
}
