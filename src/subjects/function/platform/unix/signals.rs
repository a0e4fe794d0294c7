//! Installs signal handlers, and stacks for them, and takes them away again when they are no longer
//! needed. The process belongs to the user, who may have handlers too. So a `Hook` remembers the
//! handler that it replaced, can pass a signal on to it, and puts it back in the end.

use std::ffi::{c_int, c_void};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::{mem, ptr};

use crate::engine::lock::lock;

const HANDLER_STACK_BYTES: usize = 128 << 10;

type Handler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

/// Our handler for one signal. It is installed for as long as any [`HookGuard`] of it exists.
pub struct Hook {
    pub signal: c_int,
    handler: Handler,
    state: Mutex<HookState>,
    /// This field and the next copy what a handler needs from `state.earlier`, because a signal
    /// handler may not take a lock.
    earlier_handler: AtomicUsize,
    earlier_takes_info: AtomicBool,
}

struct HookState {
    /// How many [`HookGuard`]s exist.
    guards: usize,
    /// The action that ours replaced, until it is put back.
    earlier: Option<libc::sigaction>,
}

pub struct HookGuard(&'static Hook);

impl Hook {
    pub const fn new(signal: c_int, handler: Handler) -> Self {
        Self {
            signal,
            handler,
            state: Mutex::new(HookState { guards: 0, earlier: None }),
            earlier_handler: AtomicUsize::new(libc::SIG_DFL),
            earlier_takes_info: AtomicBool::new(false),
        }
    }

    /// Whether the signal can be used without taking it from anyone else.
    pub fn is_free(&self) -> bool {
        has_default_action(self.signal) || self.is_current()
    }

    fn is_current(&self) -> bool {
        action_of(self.signal).sa_sigaction == self.handler as usize
    }

    pub fn install(&'static self) -> HookGuard {
        let mut state = lock(&self.state);
        state.guards += 1;
        // Install ours unless it is installed already. Someone may have reset the signal since.
        if state.earlier.is_none() || has_default_action(self.signal) {
            let earlier = action_of(self.signal);
            self.earlier_takes_info.store(earlier.sa_flags & libc::SA_SIGINFO != 0, SeqCst);
            self.earlier_handler.store(earlier.sa_sigaction, SeqCst);
            state.earlier = Some(earlier);

            let mut ours = earlier;
            ours.sa_sigaction = self.handler as usize;
            ours.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK | libc::SA_RESTART;
            // SAFETY: the handler has the signature that `SA_SIGINFO` asks for.
            unsafe { libc::sigaction(self.signal, &ours, ptr::null_mut()) };
        }
        HookGuard(self)
    }

    /// Passes a signal on to the handler that ours replaced. Returns whether there was one.
    pub fn call_earlier_handler(&self, info: *mut libc::siginfo_t, context: *mut c_void) -> bool {
        let address = self.earlier_handler.load(SeqCst);
        if address == libc::SIG_DFL || address == libc::SIG_IGN {
            return false;
        }
        // SAFETY: `sigaction` gave this address as a handler's, and its flags give the signature.
        unsafe {
            if self.earlier_takes_info.load(SeqCst) {
                mem::transmute::<usize, Handler>(address)(self.signal, info, context);
            } else {
                mem::transmute::<usize, extern "C" fn(c_int)>(address)(self.signal);
            }
        }
        true
    }
}

impl Drop for HookGuard {
    fn drop(&mut self) {
        let hook = self.0;
        let mut state = lock(&hook.state);
        state.guards -= 1;
        // A handler that someone has installed over ours must stay, and may still call ours.
        if state.guards == 0
            && hook.is_current()
            && let Some(earlier) = state.earlier.take()
        {
            // SAFETY: it is an action that `sigaction` itself gave.
            unsafe { libc::sigaction(hook.signal, &earlier, ptr::null_mut()) };
        }
    }
}

pub fn has_default_action(signal: c_int) -> bool {
    action_of(signal).sa_sigaction == libc::SIG_DFL
}

pub fn action_of(signal: c_int) -> libc::sigaction {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it.
    unsafe {
        let mut action = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        action
    }
}

/// An alternate stack, on which a handler can run after the thread's own has overflowed. It must be
/// dropped on the thread that registered it.
pub struct HandlerStack(Vec<u8>);

impl HandlerStack {
    /// Rust gives each of its threads such a stack, but not when libFuzzer owns `main`.
    pub fn register_if_missing() -> Option<Self> {
        if has_alternate_stack() {
            return None;
        }
        let mut stack = Self(vec![0; HANDLER_STACK_BYTES]);
        stack.set(0);
        Some(stack)
    }

    fn set(&mut self, flags: c_int) {
        let stack = libc::stack_t {
            ss_sp: self.0.as_mut_ptr().cast(),
            ss_size: self.0.len(),
            ss_flags: flags,
        };
        // SAFETY: nothing else uses the memory, and `drop` unregisters it before it is freed.
        unsafe { libc::sigaltstack(&stack, ptr::null_mut()) };
    }
}

impl Drop for HandlerStack {
    fn drop(&mut self) {
        self.set(libc::SS_DISABLE);
    }
}

pub fn has_alternate_stack() -> bool {
    // SAFETY: all zeros is a valid `stack_t`, and with no new stack the call only fills it.
    unsafe {
        let mut stack: libc::stack_t = mem::zeroed();
        libc::sigaltstack(ptr::null(), &mut stack);
        stack.ss_flags & libc::SS_DISABLE == 0
    }
}
