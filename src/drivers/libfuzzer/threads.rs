//! The two helper threads of a fuzz target, which `executor.rs` starts. One watches for a solver
//! that hangs or crashes. The other has a large stack, and runs the solvers on large boards.
//!
//! libFuzzer's coverage counters are shared by all threads. If a thread ran instrumented code at a
//! moment of its own, that would count for whichever input was running, and no run could be
//! repeated. So the threads wait only in functions whose names start with `__sanitizer_`, which
//! LLVM does not instrument, and on a [`Barrier`], whose code comes compiled with the standard
//! library.
#![cfg_attr(fuzzing, allow(unsafe_code))]

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Barrier, Mutex};
use std::thread;

use crate::engine::lock::lock;
use crate::subjects::function::loss::Loss;
use crate::subjects::function::watch::{STACK_BYTES, TICK, Watch};

/// Starts the thread that calls `on_loss` when a call hangs, crashes or fills the memory. By
/// itself, libFuzzer would wait 20 minutes for a hang, and die without a message on a stack
/// overflow.
pub(super) fn start_watching(watch: Arc<Watch>, on_loss: impl Fn(Loss) + Send + 'static) {
    let started = Arc::new(Barrier::new(2));
    let shared = started.clone();
    thread::spawn(move || watch_for_losses(&shared, &watch, &on_loss));
    started.wait();
}

// SAFETY: no other symbol has this name.
#[cfg_attr(fuzzing, unsafe(export_name = "__sanitizer_gridfuzz_watch_for_losses"))]
#[inline(never)]
fn watch_for_losses(started: &Barrier, watch: &Watch, on_loss: &dyn Fn(Loss)) {
    started.wait();
    loop {
        thread::sleep(TICK);
        if let Some(loss) = watch.tick() {
            on_loss(loss);
        }
    }
}

/// A function from `T` to `R` that runs on a thread with a large stack. The thread stays, because
/// starting one costs more than solving most boards.
pub(super) struct OnLargeStack<T, R>(Arc<Exchange<T, R>>);

struct Exchange<T, R> {
    /// Both threads meet here before and after each call, so only one of them runs at a time.
    meeting: Barrier,
    argument: Mutex<Option<T>>,
    result: Mutex<Option<thread::Result<R>>>,
}

impl<T: Send + 'static, R: Send + 'static> OnLargeStack<T, R> {
    pub fn start(function: impl Fn(T) -> R + Send + 'static) -> Self {
        let (argument, result) = Default::default();
        let exchange = Arc::new(Exchange { meeting: Barrier::new(2), argument, result });
        let shared = exchange.clone();
        let run = move || {
            let call = |argument| panic::catch_unwind(AssertUnwindSafe(|| function(argument)));
            serve(&shared.meeting, &|| {
                *lock(&shared.result) = lock(&shared.argument).take().map(call);
            });
        };
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(run);
        thread.expect("gridfuzz needs a thread with a large stack");
        exchange.meeting.wait();
        Self(exchange)
    }

    pub fn call(&self, argument: T) -> R {
        *lock(&self.0.argument) = Some(argument);
        // The first meeting starts the call, and the second waits for its end.
        self.0.meeting.wait();
        self.0.meeting.wait();
        let result = lock(&self.0.result).take().expect("the thread has made the call");
        result.unwrap_or_else(|panic| panic::resume_unwind(panic))
    }
}

// SAFETY: no other symbol has this name.
#[cfg_attr(fuzzing, unsafe(export_name = "__sanitizer_gridfuzz_serve"))]
#[inline(never)]
fn serve(meeting: &Barrier, make_call: &dyn Fn()) {
    loop {
        // The first meeting says that the thread is ready, and the second that there is a call to make.
        meeting.wait();
        meeting.wait();
        make_call();
    }
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    use super::*;

    /// Takes at least a kilobyte of stack for each level.
    fn descend(levels: usize) -> usize {
        let frame = black_box([1u8; 1024]);
        if levels == 0 { 0 } else { descend(levels - 1) + usize::from(black_box(&frame)[0]) }
    }

    #[test]
    fn each_call_gets_its_own_result_and_more_stack_than_a_main_thread_has() {
        let descend = OnLargeStack::start(descend);
        assert_eq!([3, 20_000, 0].map(|levels| descend.call(levels)), [3, 20_000, 0]);
    }
}
