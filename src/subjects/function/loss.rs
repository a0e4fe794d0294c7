//! The ways in which a call of the user's code is *lost*, which means that it neither returns nor
//! panics. `Limits` says when a running call counts as lost, and `Alarm` is how a crash is
//! signalled. `watch.rs` uses both.

use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU8, Ordering::Relaxed};
use std::time::Duration;
use std::{hint, ptr};

use crate::engine::subject::FaultKind;
use crate::wording::with_commas;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loss {
    Hang,
    Memory,
    /// A stack overflow.
    Overflow,
    BadAddress,
    BadInstruction,
    Abort,
    Exit,
    Killed,
}

/// What one call may use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Limits {
    pub time: Duration,
    /// How far the process may grow during the call.
    pub megabytes: u64,
}

impl Limits {
    pub fn scaled_by(self, factor: f64) -> Self {
        let time = Duration::try_from_secs_f64(self.time.as_secs_f64() * factor);
        Self {
            time: time.unwrap_or(Duration::MAX),
            megabytes: (self.megabytes as f64 * factor) as u64,
        }
    }
}

impl Loss {
    /// They are in the order of the enum.
    const ALL: [Self; 8] = [
        Self::Hang,
        Self::Memory,
        Self::Overflow,
        Self::BadAddress,
        Self::BadInstruction,
        Self::Abort,
        Self::Exit,
        Self::Killed,
    ];

    /// The inverse of `as u8`.
    #[inline(always)] // See `Watch::tick`.
    pub fn from_code(code: u8) -> Option<Self> {
        Self::ALL.get(usize::from(code)).copied()
    }

    pub fn kind(self) -> FaultKind {
        match self {
            Self::Hang => FaultKind::Timeout,
            Self::Memory => FaultKind::MemoryLimit,
            Self::Overflow => FaultKind::StackOverflow,
            _ => FaultKind::Crash,
        }
    }

    /// Whether the call is still running, as opposed to stopped for good.
    pub fn is_running(self) -> bool {
        matches!(self, Self::Hang | Self::Memory)
    }

    /// Whether an endless loop could be the cause. If the loop allocates, the machine decides how
    /// it ends: at our limit on time or memory, by an abort when an allocation fails, or by Linux
    /// killing the process. So shrinking treats these four as one failure.
    pub fn may_be_runaway(self) -> bool {
        matches!(self, Self::Hang | Self::Memory | Self::Abort | Self::Killed)
    }

    /// Completes a sentence that starts with the name of what was called.
    pub fn in_words(self, Limits { time, megabytes }: Limits) -> String {
        match self {
            Self::Hang => format!(
                "gave no answer in {time:?} (the environment variable GRIDFUZZ_TIME_LIMIT sets this)"
            ),
            Self::Memory => format!(
                "took more than {} MB of memory (the environment variable GRIDFUZZ_MEMORY_LIMIT sets this)",
                with_commas(megabytes)
            ),
            Self::Overflow => "overflowed its stack".into(),
            Self::BadAddress => "touched a bad address (a segmentation fault)".into(),
            Self::BadInstruction => "ran an instruction that the processor refused".into(),
            Self::Abort => "aborted the process, as Rust does when it gets no more memory".into(),
            Self::Exit => "ended the process, as `exit` does".into(),
            Self::Killed => "was killed, as happens when the system runs out of memory".into(),
        }
    }
}

/// How a signal handler tells the watching thread of a loss.
pub(crate) struct Alarm {
    /// Whether the user's code is running. A crash at any other time is left to the usual handlers.
    pub is_armed: AtomicBool,
    /// A crashed thread waits in its handler until this is set, and then goes on to the usual
    /// handler.
    pub is_released: AtomicBool,
    /// The `Loss` as a number, or `u8::MAX` while there is none.
    code: AtomicU8,
    /// The alarm that was made before this one, in the list that [`Self::leaked`] keeps.
    previous: AtomicPtr<Alarm>,
}

impl Alarm {
    /// Makes an alarm that is never freed, because a signal handler may use it at any later time.
    pub fn leaked() -> &'static Self {
        // All alarms stay on this list, or a fuzzer's leak sanitizer would report them as a crash.
        static NEWEST: AtomicPtr<Alarm> = AtomicPtr::new(ptr::null_mut());
        let (is_armed, is_released, previous) = Default::default();
        let alarm: &Self =
            Box::leak(Box::new(Self { is_armed, is_released, code: u8::MAX.into(), previous }));
        alarm.previous.store(NEWEST.swap(ptr::from_ref(alarm).cast_mut(), Relaxed), Relaxed);
        // Nothing reads the list, so the compiler would remove it.
        hint::black_box(&NEWEST);
        alarm
    }

    pub fn raise(&self, loss: Loss) {
        self.code.store(loss as u8, Relaxed);
    }

    #[inline(always)] // See `Watch::tick`.
    pub fn loss(&self) -> Option<Loss> {
        Loss::from_code(self.code.load(Relaxed))
    }
}
