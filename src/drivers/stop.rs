//! [`Stop`]: why a test or a fuzz target did not pass, and the ways to tell the user. It is
//! returned as a failure where possible. After a hang or a crash, it may have to be printed
//! directly.

use std::io::Write;

use super::failure::Failure;
use crate::engine::problem::Board;
use crate::engine::subject::CannotTest;
use crate::subjects::function::platform;
use crate::subjects::function::supervise::{Callee, LostCall};

/// The exit status of a Rust test program in which a test has failed.
const FAILED_TEST_STATUS: u8 = 101;

/// Why a job did not pass.
pub(super) enum Stop<B> {
    Failed(Failure<B>),
    /// The suite itself is at fault, for example by a rule that hangs. No solver is to blame.
    CannotTest(CannotTest),
}

impl<B> From<CannotTest> for Stop<B> {
    fn from(cause: CannotTest) -> Self {
        Self::CannotTest(cause)
    }
}

impl<B> Stop<B> {
    /// Gives the solver's failure, and panics if the suite itself was at fault.
    #[track_caller]
    pub fn into_failure(self) -> Failure<B> {
        match self {
            Self::Failed(failure) => failure,
            Self::CannotTest(cause) => panic!("{cause}"),
        }
    }

    /// Writes straight to the standard error stream. `cargo test` holds back `eprintln!` until the
    /// test ends, and a test with a hung solver may never end.
    pub fn print(&self) {
        let text = match self {
            Self::Failed(failure) => failure.to_string(),
            Self::CannotTest(cause) => format!("gridfuzz: {cause}"),
        };
        platform::unlocked_stderr().and_then(|mut stderr| writeln!(stderr, "\n{text}")).ok();
    }

    pub fn end_process(&self) -> ! {
        self.print();
        platform::exit_at_once(FAILED_TEST_STATUS)
    }
}

/// If the call that hung or crashed was to a rule, a property or the like, this gives an error with
/// its name and the board. It gives `None` for a call to a solver.
pub(super) fn fault_outside_solvers<B: Board>(lost: &LostCall<B>) -> Option<CannotTest> {
    let Callee::Other(name) = &lost.call.callee else { return None };
    let board = &lost.call.input.boards[0];
    Some(CannotTest(format!("{name} {}.\nIt got this board:{board:?}", lost.in_words())))
}
