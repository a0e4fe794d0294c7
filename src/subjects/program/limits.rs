//! The time, memory, stack and output that one run of a user's program may use.
//!
//! They come from the problem's judge or from flags such as `--time-limit`. `launch.rs` applies them.

use std::time::Duration;

/// The usual stack of a Linux process. Java has its own default.
pub(super) const DEFAULT_STACK_BYTES: u64 = 8 << 20;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// The time for each input. If it is not set, it grows with the input's size.
    pub time: Option<Duration>,
    pub memory_bytes: u64,
    /// `None` means the language's usual stack.
    pub stack_bytes: Option<u64>,
    pub output_bytes: usize,
}

impl Limits {
    pub const DEFAULT: Self =
        Self { time: None, memory_bytes: 512 << 20, stack_bytes: None, output_bytes: 1 << 20 };

    /// The time limit for an input with this many cells. The default, 2 s and 1 s more for each
    /// 90,000 cells (a 300x300 board), leaves room for a correct Python program on a busy machine.
    pub fn time_for(&self, cells: usize) -> Duration {
        self.time.unwrap_or(Duration::from_secs(2 + cells as u64 / 90_000))
    }
}

pub(crate) fn megabytes(bytes: u64) -> f64 {
    bytes as f64 / f64::from(1 << 20)
}
