//! [`Stop`]: a job's end in a failure, or in a mistake of the suite's.

use std::io::Write;

use super::failure::Failure;
use crate::engine::problem::Board;
use crate::engine::subject::CannotTest;
use crate::subjects::function::platform;
use crate::subjects::function::supervise::{Callee, LostCall};

const FAILED_TEST_STATUS: u8 = 101;

/// Why a job did not pass.
pub(super) enum Stop<B> {
    Failed(Failure<B>),
    /// The suite is at fault, and no solver.
    CannotTest(CannotTest),
}

impl<B> From<CannotTest> for Stop<B> {
    fn from(cause: CannotTest) -> Self {
        Self::CannotTest(cause)
    }
}

impl<B> Stop<B> {
    /// A job that cannot be done is a mistake in the suite, so that panics.
    #[track_caller]
    pub fn into_failure(self) -> Failure<B> {
        match self {
            Self::Failed(failure) => failure,
            Self::CannotTest(cause) => panic!("{cause}"),
        }
    }

    /// `cargo test` holds back `eprintln!` until the test ends, and this one may never end.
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

/// Says which rule, property or the like was lost, and on which board, unless it was a solver.
pub(super) fn fault_outside_solvers<B: Board>(lost: &LostCall<B>) -> Option<CannotTest> {
    let Callee::Other(name) = &lost.call.callee else { return None };
    let board = &lost.call.input.boards[0];
    Some(CannotTest(format!("{name} {}.\nIt got this board:{board:?}", lost.in_words())))
}
