//! The Windows system calls with which `watch.rs` stops a thread that has crashed, pauses one that
//! hangs, and measures memory. It has the same interface as `unix/`.
//!
//! Windows cannot fork, so `snapshot` and `in_child` always fail, and the callers do without them.
//! It also lets no handler see an abort or an exit.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::c_void;
use std::fs::File;
use std::io::{self, ErrorKind, PipeReader, PipeWriter};
use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle, OwnedHandle};
use std::process;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use windows_sys::Win32::Foundation::{
    EXCEPTION_ACCESS_VIOLATION, EXCEPTION_ILLEGAL_INSTRUCTION, EXCEPTION_INT_DIVIDE_BY_ZERO,
    EXCEPTION_STACK_OVERFLOW,
};
use windows_sys::Win32::System::Diagnostics::Debug::{
    AddVectoredExceptionHandler, EXCEPTION_CONTINUE_SEARCH, EXCEPTION_POINTERS,
    RemoveVectoredExceptionHandler,
};
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, GetCurrentThreadId, OpenThread, ResumeThread, Sleep, SuspendThread,
    THREAD_SUSPEND_RESUME,
};

use crate::subjects::function::loss::{Alarm, Loss};

const PAUSE_MILLISECONDS: u32 = 500;

thread_local! {
    /// The alarm to raise if this thread crashes.
    static GUARDED: Cell<Option<&'static Alarm>> = const { Cell::new(None) };
    static HANDLER: Handler = Handler::add();
}

/// Our exception handler, which is removed again when the thread that added it ends.
struct Handler(*mut c_void);

impl Handler {
    fn add() -> Self {
        // SAFETY: the function has the signature that is asked for, and lives as long as the process.
        Self(unsafe { AddVectoredExceptionHandler(1, Some(on_exception)) })
    }
}

impl Drop for Handler {
    fn drop(&mut self) {
        // SAFETY: the handle is the one that adding the handler returned, and is used only once.
        unsafe { RemoveVectoredExceptionHandler(self.0) };
    }
}

/// Makes a crash of this thread raise the alarm, if that is armed, and stop the thread.
pub(crate) fn stop_on_crash(alarm: &'static Alarm, _stack_bytes: usize) {
    GUARDED.set(Some(alarm));
    // The first use of the thread-local adds the handler.
    HANDLER.with(|_| {});
}

/// Runs on the thread that crashed. In a watched call, it raises the alarm and sleeps until
/// released.
unsafe extern "system" fn on_exception(pointers: *mut EXCEPTION_POINTERS) -> i32 {
    // SAFETY: the system passes valid pointers to the exception's record.
    let loss = match unsafe { (*(*pointers).ExceptionRecord).ExceptionCode } {
        EXCEPTION_STACK_OVERFLOW => Loss::Overflow,
        EXCEPTION_ACCESS_VIOLATION => Loss::BadAddress,
        EXCEPTION_ILLEGAL_INSTRUCTION | EXCEPTION_INT_DIVIDE_BY_ZERO => Loss::BadInstruction,
        _ => return EXCEPTION_CONTINUE_SEARCH,
    };
    if let Some(alarm) = GUARDED.get()
        && alarm.is_armed.load(Relaxed)
    {
        alarm.raise(loss);
        while !alarm.is_released.load(Relaxed) {
            // SAFETY: sleeping has no precondition, and needs hardly any stack.
            unsafe { Sleep(PAUSE_MILLISECONDS) };
        }
    }
    EXCEPTION_CONTINUE_SEARCH
}

/// A handle with which one thread can pause another.
#[derive(Clone)]
pub(crate) struct Thread(Arc<OwnedHandle>);

impl Thread {
    pub fn current() -> Option<Self> {
        // SAFETY: neither call has a precondition, and a handle that is not null is ours to close.
        unsafe {
            let handle = OpenThread(THREAD_SUSPEND_RESUME, 0, GetCurrentThreadId());
            (!handle.is_null()).then(|| Self(Arc::new(OwnedHandle::from_raw_handle(handle))))
        }
    }

    /// Makes the thread sleep for a while, and waits as long. Returns `false` if it has ended.
    pub fn pause(&self) -> bool {
        // SAFETY: the handle is open, and nothing between the two calls takes a lock.
        unsafe {
            if SuspendThread(self.0.as_raw_handle()) == u32::MAX {
                return false;
            }
            Sleep(PAUSE_MILLISECONDS);
            ResumeThread(self.0.as_raw_handle());
        }
        true
    }
}

/// The most memory that the process has held so far, in bytes.
#[inline(always)] // See `Watch::tick`.
pub(crate) fn peak_memory() -> u64 {
    // SAFETY: all zeros are valid counters, and the call fills no more than their size.
    unsafe {
        let mut counters: PROCESS_MEMORY_COUNTERS = std::mem::zeroed();
        GetProcessMemoryInfo(GetCurrentProcess(), &mut counters, size_of_val(&counters) as u32);
        counters.PeakWorkingSetSize as u64
    }
}

/// The standard error stream without its lock, which a stopped thread may hold.
pub(crate) fn unlocked_stderr() -> io::Result<File> {
    io::stderr().as_handle().try_clone_to_owned().map(File::from)
}

pub(crate) fn exit_at_once(status: u8) -> ! {
    process::exit(status.into())
}

/// A forked process, of which there can be none here.
pub(crate) enum Process {}

type Ticker = (Box<dyn Fn() -> Option<Loss> + Send + Sync>, Duration);

pub(crate) fn snapshot(
    _keep: &[&File],
    _ticker: Ticker,
    _serve: impl FnOnce(PipeReader, PipeWriter),
) -> io::Result<(Process, PipeReader, PipeWriter)> {
    Err(ErrorKind::Unsupported.into())
}

pub(crate) fn in_child(_work: impl FnOnce()) -> io::Result<Option<Loss>> {
    Err(ErrorKind::Unsupported.into())
}
