//! Pauses another thread, by sending it a signal whose handler sleeps. `Watch::slow_down` does that
//! again and again to a hung solver, so that it takes little CPU time and memory.

use std::ffi::{c_int, c_void};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::crash::is_guarded;
use super::signals::Hook;
use crate::engine::lock::lock;

const PAUSE: Duration = Duration::from_millis(500);

/// The signals to choose from. A process ignores both by default, so a stray one does no harm.
static PAUSE_SIGNALS: [Hook; 2] =
    [Hook::new(libc::SIGURG, on_pause), Hook::new(libc::SIGWINCH, on_pause)];

/// A handle with which one thread can pause another. It holds the pthread id until that thread
/// ends.
#[derive(Clone)]
pub(crate) struct Thread(Arc<Mutex<Option<usize>>>);

/// Is dropped when its thread ends, and then clears the id in every handle of that thread.
struct ThisThread(Thread);

impl Drop for ThisThread {
    fn drop(&mut self) {
        *lock(&self.0.0) = None;
    }
}

thread_local! {
    static THIS_THREAD: ThisThread = {
        // SAFETY: the call has no precondition.
        let id = unsafe { libc::pthread_self() } as usize;
        ThisThread(Thread(Arc::new(Mutex::new(Some(id)))))
    };
}

impl Thread {
    pub fn current() -> Option<Self> {
        THIS_THREAD.try_with(|this| this.0.clone()).ok()
    }

    /// Makes the thread sleep for a while, and waits as long. Returns `false` if it has ended.
    pub fn pause(&self) -> bool {
        // The user may add a handler at any time, so a free signal is chosen for each pause.
        let hook = PAUSE_SIGNALS.iter().find(|hook| hook.is_free());
        let _installed = hook.map(Hook::install);
        match (*lock(&self.0), hook) {
            (None, _) => return false,
            // SAFETY: the thread cannot end while we hold the lock, so its id is valid.
            (Some(id), Some(hook)) => _ = unsafe { libc::pthread_kill(id as _, hook.signal) },
            (Some(_), None) => {}
        }
        thread::sleep(PAUSE);
        true
    }
}

extern "C" fn on_pause(_: c_int, _: *mut libc::siginfo_t, _: *mut c_void) {
    // The same signal may come from elsewhere, to one of the user's own threads.
    if is_guarded() {
        thread::sleep(PAUSE);
    }
}
