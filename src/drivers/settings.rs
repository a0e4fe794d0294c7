//! The environment variables that change what a test or a fuzz target does.

use std::env;
use std::time::Duration;

use crate::subjects::function::supervise::Allowance;

/// The default memory limit of a call. Few judges allow more, and libFuzzer itself ends a process
/// at twice as much.
const USUAL_MEGABYTES: u64 = 1024;

/// Reads an environment variable as a number, or gives `None` if it is not set.
///
/// # Panics
///
/// If the variable is set to anything but a whole number.
pub(crate) fn number(variable: &str) -> Option<u64> {
    let value = env::var_os(variable)?;
    let number = value.to_str().and_then(|value| value.parse().ok());
    Some(number.unwrap_or_else(|| panic!("{variable} must be a whole number, not {value:?}")))
}

pub(super) fn time_limit() -> Option<Duration> {
    number("GRIDFUZZ_TIME_LIMIT").map(Duration::from_secs)
}

/// The limits on time and memory for one call of a solver.
pub(super) fn allowance() -> Allowance {
    let megabytes = number("GRIDFUZZ_MEMORY_LIMIT").unwrap_or(USUAL_MEGABYTES);
    Allowance { time: time_limit(), slowness: 1, megabytes }
}

/// Whether the process may be forked, to shrink the board of a hang or a crash in the copy.
pub(super) fn may_fork() -> bool {
    cfg!(unix) && number("GRIDFUZZ_FORK") != Some(0)
}
