//! Runs a suite as a cargo-fuzz target, through the macro below.
//!
//! The fuzzer's input is the board's own text. So changing a few bytes changes a few cells, and
//! every artifact is a file that the commands and the tests can read.
//!
//! libFuzzer calls `entry.rs`, which passes each call to `target.rs`. From there, `executor.rs`
//! runs the solvers on an input, and `mutator.rs` makes the next input from a board that
//! `schedule.rs` picks in `pool.rs`. libFuzzer still measures coverage, and decides which inputs to
//! keep.

pub(crate) mod entry;
pub(crate) mod executor;
mod flags;
mod mutator;
pub(crate) mod parsers;
mod pool;
mod schedule;
mod seeds;
mod target;
mod text;
mod threads;

/// A whole cargo-fuzz target for a [`Suite`](crate::Suite), with a mutator and a crossover that keep
/// its rules. It needs only the `libfuzzer-sys` that `cargo fuzz init` adds.
///
/// ```ignore
/// #![no_main]
/// gridfuzz::fuzz_suite!(my_crate::suite());
/// ```
///
/// A finding ends the run with the shrunk board, which is also saved where
/// [`Suite::test`](crate::Suite::test) replays it.
#[macro_export]
macro_rules! fuzz_suite {
    ($suite:expr $(,)?) => {
        ::libfuzzer_sys::fuzz_target!(
            init: $crate::libfuzzer::start(|| $suite, ::core::env!("CARGO_MANIFEST_DIR")),
            |input: $crate::libfuzzer::Text| -> ::libfuzzer_sys::Corpus {
                match $crate::libfuzzer::test(input) {
                    true => ::libfuzzer_sys::Corpus::Keep,
                    false => ::libfuzzer_sys::Corpus::Reject,
                }
            }
        );
        ::libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            $crate::libfuzzer::mutate(data, size, max_size, seed)
        });
        ::libfuzzer_sys::fuzz_crossover!(|first: &[u8], second: &[u8], out: &mut [u8], seed: u32| {
            $crate::libfuzzer::cross(first, second, out, seed)
        });
    };
}
