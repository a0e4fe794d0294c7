//! Keeps a crash in the user's code from ending the process, so that its board can be reported.
//!
//! A thread that has called `stop_on_crash` is *guarded*. If it faults, aborts or calls `exit`
//! while it runs the user's code, our handler raises the `Alarm`, and then sleeps instead of
//! returning. Another thread watches that alarm, and reports the board with the kind of crash, its
//! [`Loss`]. Under cargo-fuzz it then *releases* the sleeper, so that libFuzzer sees the crash too.
//! In a forked child, the handler exits with a status that says what happened.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use std::{ptr, thread};

use super::signals::{HandlerStack, Hook, HookGuard};
use crate::subjects::function::loss::{Alarm, Loss};

/// A bad address up to this far past the end of the stack still counts as a stack overflow, since
/// one large frame can jump past the end.
const SLACK_BYTES: usize = 16 << 20;
/// How often a stopped thread looks whether it has been released.
const NAP: Duration = Duration::from_millis(200);
/// A child process ends with this status plus the code of its [`Loss`]. It is above the statuses
/// that programs usually choose, and above those by which a shell reports the common signals.
pub const FIRST_LOSS_STATUS: u8 = 171;

static HOOKS: [Hook; 6] = [
    Hook::new(libc::SIGSEGV, on_fault),
    Hook::new(libc::SIGBUS, on_fault),
    Hook::new(libc::SIGABRT, on_fault),
    Hook::new(libc::SIGILL, on_fault),
    Hook::new(libc::SIGFPE, on_fault),
    Hook::new(libc::SIGTRAP, on_fault),
];
/// Whether this process is a copy that exists only to make calls, and so ends when one is lost.
pub static IS_EXPENDABLE: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy)]
struct Guarded {
    alarm: &'static Alarm,
    /// A fault between these two addresses is an overflow.
    bottom: usize,
    top: usize,
}

/// The signal handlers that catch a thread's crash, and the stack that they run on. They are removed
/// when the thread ends.
struct Handlers {
    _hooks: [HookGuard; 6],
    _stack: Option<HandlerStack>,
}

thread_local! {
    static GUARDED: Cell<Option<Guarded>> = const { Cell::new(None) };
    static HANDLERS: Handlers = Handlers {
        _hooks: HOOKS.each_ref().map(Hook::install),
        _stack: HandlerStack::register_if_missing(),
    };
}

/// Makes a crash in the user's code on this thread raise the alarm, and stop the thread.
pub(crate) fn stop_on_crash(alarm: &'static Alarm, stack_bytes: usize) {
    // The address of a local is near enough to the top of the stack, which grows downwards.
    let top = ptr::from_ref(&stack_bytes).addr();
    let bottom = top.saturating_sub(stack_bytes + SLACK_BYTES);
    GUARDED.set(Some(Guarded { alarm, bottom, top }));
    // The first use of the thread-local installs the handlers.
    HANDLERS.with(|_| {});
    // Exit handlers run newest first. Ours is added again each time, to run before libFuzzer's.
    // SAFETY: the function lives as long as the process.
    unsafe { libc::atexit(on_exit) };
}

pub fn is_guarded() -> bool {
    GUARDED.get().is_some()
}

/// Ends the process without its exit handlers. They might wait for a lock that a stopped thread holds.
pub(crate) fn exit_at_once(status: u8) -> ! {
    // SAFETY: the call has no precondition, and a signal handler may make it.
    unsafe { libc::_exit(status.into()) }
}

pub fn exit_with(loss: Loss) -> ! {
    exit_at_once(FIRST_LOSS_STATUS + loss as u8)
}

pub fn loss_by(signal: c_int) -> Loss {
    match signal {
        libc::SIGSEGV | libc::SIGBUS => Loss::BadAddress,
        libc::SIGILL | libc::SIGFPE | libc::SIGTRAP => Loss::BadInstruction,
        libc::SIGABRT => Loss::Abort,
        _ => Loss::Killed,
    }
}

/// Raises the alarm, and puts this thread to sleep. It returns only if the crash is to take its
/// usual course: outside the user's code, or once the alarm is released.
fn stop(alarm: &Alarm, loss: Loss) {
    if !alarm.is_armed.load(Relaxed) {
        return;
    }
    if IS_EXPENDABLE.load(Relaxed) {
        exit_with(loss);
    }
    alarm.raise(loss);
    while !alarm.is_released.load(Relaxed) {
        thread::sleep(NAP);
    }
}

extern "C" fn on_exit() {
    if let Some(guarded) = GUARDED.get() {
        stop(guarded.alarm, Loss::Exit);
    }
}

extern "C" fn on_fault(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    if let Some(Guarded { alarm, bottom, top }) = GUARDED.get() {
        // SAFETY: the kernel passes a valid `siginfo_t`, which for a bad address holds that address.
        let address = unsafe { (*info).si_addr() }.addr();
        match loss_by(signal) {
            Loss::BadAddress if (bottom..top).contains(&address) => stop(alarm, Loss::Overflow),
            loss => stop(alarm, loss),
        }
    }
    // The crash is not ours, or was released. Pass it to the earlier handler, or else the default.
    let mut hooks = HOOKS.iter().filter(|hook| hook.signal == signal);
    if hooks.any(|hook| hook.call_earlier_handler(info, context)) {
        return;
    }
    // SAFETY: a signal handler may make both calls. The signal ends the process once we return.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}
