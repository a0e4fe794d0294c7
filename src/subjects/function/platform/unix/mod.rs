//! The Unix system calls with which gridfuzz survives a call that crashes or hangs. `crash` stops a
//! crashed thread, `pause` slows down a hung one, `fork` makes copies of the process to shrink the
//! board in, and `signals` installs the handlers for all three.
//!
//! This runs inside the user's own process. So our signal handlers stay only while a thread needs
//! them, and they pass on every fault that is not ours.
#![allow(unsafe_code)]

mod crash;
mod fork;
mod pause;
mod signals;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::os::fd::AsFd;
use std::{io, mem};

pub(crate) use crash::{exit_at_once, stop_on_crash};
pub(crate) use fork::{Process, in_child, snapshot};
pub(crate) use pause::Thread;

/// The most memory that the process has held so far, in bytes.
#[inline(always)] // See `Watch::tick`.
pub(crate) fn peak_memory() -> u64 {
    // SAFETY: all zeros is a valid `rusage`, and the call only fills it.
    let usage = unsafe {
        let mut usage: libc::rusage = mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage
    };
    // macOS counts bytes, and the others kilobytes.
    (usage.ru_maxrss as u64) << if cfg!(target_os = "macos") { 0 } else { 10 }
}

/// The standard error stream without its lock, which a stopped thread may hold.
pub(crate) fn unlocked_stderr() -> io::Result<File> {
    io::stderr().as_fd().try_clone_to_owned().map(File::from)
}
