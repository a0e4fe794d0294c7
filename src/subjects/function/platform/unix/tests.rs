//! Signal handlers belong to the whole process, so each of these tests runs in a process of its own.

use std::ffi::c_int;
use std::process::{self, Command};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{env, mem, ptr, thread};

use super::signals::{HandlerStack, action_of, has_alternate_stack, has_default_action};
use crate::subjects::function::watch::Watch;

const STACK_BYTES: usize = 1 << 20;
static USERS_CALLS: AtomicUsize = AtomicUsize::new(0);

/// Runs the current test again in a new process, where it calls `body`. Returns the exit status.
fn status_of_own_process(body: fn()) -> Option<i32> {
    if env::var_os("GRIDFUZZ_OWN_PROCESS").is_some() {
        body();
        process::exit(42);
    }
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", "--nocapture", thread::current().name().unwrap()]);
    let output = command.env("GRIDFUZZ_OWN_PROCESS", "1").output().unwrap();
    eprintln!("{}", String::from_utf8_lossy(&output.stderr));
    output.status.code()
}

fn set_handler(signal: c_int, handler: usize) {
    // SAFETY: the tests pass only `SIG_DFL` or a function that takes the signal's number.
    unsafe { libc::signal(signal, handler) };
}

extern "C" fn count_call(_: c_int) {
    USERS_CALLS.fetch_add(1, Relaxed);
}

fn raise(signal: c_int) {
    // SAFETY: the call has no precondition.
    unsafe { libc::raise(signal) };
}

fn wait_until(holds: impl Fn() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(60));
        thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn the_users_handlers_keep_working_and_are_left_as_they_were() {
    let status = status_of_own_process(|| {
        static IS_RELEASED: AtomicBool = AtomicBool::new(false);
        set_handler(libc::SIGURG, count_call as *const () as usize);
        set_handler(libc::SIGSEGV, count_call as *const () as usize);
        let signals = [libc::SIGURG, libc::SIGWINCH, libc::SIGSEGV, libc::SIGBUS, libc::SIGABRT];
        let handlers = || signals.map(|signal| action_of(signal).sa_sigaction);
        let before = handlers();

        static IS_GUARDED: AtomicBool = AtomicBool::new(false);
        let watch = Arc::new(Watch::new());
        let shared = watch.clone();
        thread::spawn(move || {
            shared.guard_this_thread(STACK_BYTES);
            IS_GUARDED.store(true, Relaxed);
            wait_until(|| IS_RELEASED.load(Relaxed));
        });
        wait_until(|| IS_GUARDED.load(Relaxed));
        let _slowed_down = watch.slow_down();
        wait_until(|| !has_default_action(libc::SIGWINCH) && handlers()[2] != before[2]);
        assert_eq!(handlers()[0], before[0]);
        raise(libc::SIGSEGV);
        assert_eq!(USERS_CALLS.load(Relaxed), 1);

        IS_RELEASED.store(true, Relaxed);
        wait_until(|| handlers() == before);
    });
    assert_eq!(status, Some(42));
}

#[test]
fn an_alternate_stack_is_unregistered_before_it_is_freed() {
    let status = status_of_own_process(|| {
        // SAFETY: all zeros is a valid `stack_t`, and the call only turns Rust's own stack off.
        unsafe {
            let off =
                libc::stack_t { ss_flags: libc::SS_DISABLE, ss_size: 1 << 20, ..mem::zeroed() };
            libc::sigaltstack(&off, ptr::null_mut());
        }
        let stack = HandlerStack::register_if_missing().unwrap();
        assert!(has_alternate_stack() && HandlerStack::register_if_missing().is_none());
        drop(stack);
        assert!(!has_alternate_stack());
    });
    assert_eq!(status, Some(42));
}
