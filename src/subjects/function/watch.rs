//! Lets one thread notice that a call on another has hung, crashed or filled the memory.
//!
//! The searching thread makes each call inside `Watch::during`, which sets a countdown and arms the
//! crash alarm. The watching thread calls `Watch::tick` every 10 ms, which checks the alarm, the
//! memory and the countdown. In a forked child, which has one thread, a timer signal calls it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::loss::{Alarm, Limits, Loss};
use super::platform::{self, Thread};
use crate::engine::lock::lock;

/// The stack size of a thread that runs solvers. It allows a recursion through every cell of a
/// 300x300 board.
pub(crate) const STACK_BYTES: usize = 256 << 20;
/// Time is counted in ticks and not read from a clock, so that it stands still in a debugger.
pub(crate) const TICK: Duration = Duration::from_millis(10);
/// How long a thread that is slowed down runs between two pauses.
const RUN_BETWEEN_PAUSES: Duration = Duration::from_millis(1);

pub(crate) struct Watch {
    /// The ticks that the current call has left. It is 0 between calls.
    ticks_left: AtomicU64,
    /// How far the process's peak memory may grow during the current call.
    most_bytes: AtomicU64,
    /// The process's peak memory at the current call's first tick, and 0 before that.
    first_peak: AtomicU64,
    alarm: &'static Alarm,
    /// The *guarded* threads, which run solvers. [`Self::guard_this_thread`] adds them, so that a
    /// hung one can be slowed down.
    threads: Mutex<Vec<Thread>>,
}

/// The guarded threads are slowed down until this is dropped.
pub(crate) struct SlowedDown(#[expect(dead_code, reason = "it only has to live")] Arc<()>);

impl Watch {
    pub fn new() -> Self {
        let (ticks_left, most_bytes, first_peak, threads) = Default::default();
        Self { ticks_left, most_bytes, first_peak, alarm: Alarm::leaked(), threads }
    }

    /// From now on, a crash in a watched call on this thread stops the thread and not the process.
    pub fn guard_this_thread(&self, stack_bytes: usize) {
        platform::stop_on_crash(self.alarm, stack_bytes);
        lock(&self.threads).extend(Thread::current());
    }

    pub fn is_in_call(&self) -> bool {
        self.alarm.is_armed.load(Relaxed)
    }

    /// Makes the call, which counts as lost once it exceeds a limit.
    pub fn during<T>(&self, limits: Limits, call: impl FnOnce() -> T) -> T {
        struct Disarm<'a>(&'a Watch);
        impl Drop for Disarm<'_> {
            fn drop(&mut self) {
                self.0.alarm.is_armed.store(false, Relaxed);
                self.0.ticks_left.store(0, Relaxed);
            }
        }
        // One extra tick makes up for rounding down, and one for a first tick that comes at once.
        let ticks = 2 + limits.time.as_millis() / TICK.as_millis();
        self.first_peak.store(0, Relaxed);
        self.most_bytes.store(limits.megabytes.saturating_mul(1 << 20), Relaxed);
        self.ticks_left.store(ticks.try_into().unwrap_or(u64::MAX), Relaxed);
        self.alarm.is_armed.store(true, Relaxed);
        let _disarm = Disarm(self);
        call()
    }

    /// The watcher calls this every [`TICK`]. Each limit is reported only once for a call. It takes
    /// no lock, so a signal handler may call it.
    #[inline(always)] // A fuzz target calls it from a function that must have no instrumented callee.
    pub fn tick(&self) -> Option<Loss> {
        if let loss @ Some(_) = self.alarm.loss() {
            return loss;
        }
        if !self.alarm.is_armed.load(Relaxed) {
            return None;
        }
        let peak = platform::peak_memory();
        // A call's first tick stores the peak so far, and the later ticks compare with that.
        if let Err(first) = self.first_peak.compare_exchange(0, peak, Relaxed, Relaxed)
            && peak.saturating_sub(first) > self.most_bytes.load(Relaxed)
        {
            self.most_bytes.store(u64::MAX, Relaxed);
            return Some(Loss::Memory);
        }
        let before = self.ticks_left.try_update(Relaxed, Relaxed, |left| left.checked_sub(1));
        if matches!(before, Ok(1)) { Some(Loss::Hang) } else { None }
    }

    /// Makes the guarded threads sleep nearly all the time. A hung thread that was stopped for good
    /// might hold a lock for ever, and one that was left alone might fill the memory.
    pub fn slow_down(&self) -> SlowedDown {
        let token = Arc::new(());
        for hung in lock(&self.threads).clone() {
            let token = Arc::downgrade(&token);
            let pause = move || {
                while token.strong_count() > 0 && hung.pause() {
                    thread::sleep(RUN_BETWEEN_PAUSES);
                }
            };
            // The hung thread may have left no memory for this one.
            thread::Builder::new().spawn(pause).ok();
        }
        SlowedDown(token)
    }

    /// A crashed thread waits in our handler. This lets it go on to the handler that was there
    /// before, such as libFuzzer's.
    pub fn release(&self) {
        self.alarm.is_released.store(true, Relaxed);
    }
}
