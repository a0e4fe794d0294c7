//! The functions that [`fuzz_suite!`](crate::fuzz_suite) calls from libFuzzer's callbacks. Those
//! carry no state, so the fuzz target lives in a static. None of this is part of the library's
//! interface.

use std::fmt::{self, Debug, Formatter};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, OnceLock};

use arbitrary::{Arbitrary, Unstructured};

use super::flags::Flags;
use super::target::{SuiteTarget, Target};
use crate::drivers::suite::Suite;
use crate::engine::lock::lock;
use crate::engine::problem::Board;

static TARGET: OnceLock<Mutex<Box<dyn Target>>> = OnceLock::new();

fn target() -> MutexGuard<'static, Box<dyn Target>> {
    lock(TARGET.get().expect("libFuzzer calls `start` first"))
}

/// Sets up the target, once, before the first input. `fuzz_folder` is where the fuzz crate's
/// manifest is. Its parent is taken for the crate under test, which holds the saved boards.
#[track_caller]
pub fn start<B: Board, A: PartialEq + 'static, I>(
    suite: impl FnOnce() -> Suite<B, A, I>,
    fuzz_folder: &str,
) {
    let flags = Flags::of_this_process();
    flags.restart_with_our_defaults();
    let root = Path::new(fuzz_folder).parent().unwrap_or(Path::new("."));
    let target = SuiteTarget::start(suite().core, root, &flags);
    TARGET.get_or_init(|| Mutex::new(Box::new(target)));
}

/// Panics on a finding. Returns whether the input is a board.
pub fn test(Text(bytes): Text) -> bool {
    target().test(bytes)
}

/// Replaces the input in `data[..size]` by a new one of at most `most` bytes, and returns its
/// length. Returning 0 makes libFuzzer ask again, with another seed.
pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    copy(target().mutate(&data[..size], most, seed), data)
}

/// Writes a board with parts of both parents, and returns its length or 0, as [`mutate`] does.
pub fn cross(first: &[u8], second: &[u8], out: &mut [u8], seed: u32) -> usize {
    copy(target().cross([first, second], out.len(), seed), out)
}

fn copy(text: Option<&str>, out: &mut [u8]) -> usize {
    let bytes = text.unwrap_or_default().as_bytes();
    out[..bytes.len()].copy_from_slice(bytes);
    bytes.len()
}

/// All the bytes of one input. They have a type of their own because `cargo fuzz fmt` prints an input
/// through `Debug`, and this one draws the board.
pub struct Text<'a>(&'a [u8]);

impl<'a> Arbitrary<'a> for Text<'a> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        bytes.bytes(bytes.len()).map(Self)
    }
}

impl Debug for Text<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&target().describe(self.0))
    }
}
