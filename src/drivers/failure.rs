//! [`Failure`]: a finding as the library returns it.

use std::error::Error;
use std::fmt::{self, Debug, Display, Formatter};

use super::suite::Suite;
use crate::engine::finding::{Fault, Finding};
use crate::engine::problem::Board;
use crate::engine::subject::FaultKind;
use crate::report::finding::{MOST_QUOTED_BYTES, Report};
use crate::report::store::fingerprint;

/// What a [`Search`](crate::Search) found. It prints as a report, with the board drawn.
pub struct Failure<B> {
    board: Box<B>,
    case: u64,
    solver: String,
    report: String,
}

impl<B> Failure<B> {
    /// The smallest failing board that was found.
    pub fn board(&self) -> &B {
        &self.board
    }

    /// The number of the first board that failed, from 1.
    pub fn case(&self) -> u64 {
        self.case
    }

    /// The name of the solver that failed.
    pub fn solver(&self) -> &str {
        &self.solver
    }
}

impl<B: Board> Failure<B> {
    /// `ending` gives the last line of the report.
    pub(super) fn new<A: PartialEq + 'static>(
        suite: &Suite<B, A>,
        mut finding: Finding<B>,
        ending: impl FnOnce(&Report) -> String,
    ) -> Self {
        let report = Report::new(&suite.task(), &finding);
        let test =
            (report.input.len() <= MOST_QUOTED_BYTES).then(|| as_a_test(suite, &finding, &report));
        let report = format!("{report}{}\n{}", test.unwrap_or_default(), ending(&report));
        let solver = finding.failing_reply().name.clone();
        let board = Box::new(finding.boards.remove(0));
        Self { board, case: finding.origin.case, solver, report }
    }
}

/// A test that the user can paste, to keep the failing board.
fn as_a_test<B, A>(suite: &Suite<B, A>, finding: &Finding<B>, report: &Report) -> String {
    let call = |solver: usize| suite.solvers.get(solver)?.call.as_ref();
    let Fault { subject, kind, .. } = finding.fault;
    let assertion = match (call(subject), call(0), &suite.oracle.checker) {
        (Some(wrong), Some(right), None) if subject > 0 && kind != FaultKind::BrokenProperty => {
            format!("assert_eq!({wrong}, {right});")
        }
        _ => "suite().test_on(board); // `suite` is the function that makes this suite.".into(),
    };
    let name = fingerprint(&report.input);
    let board = (suite.literal)(&finding.boards[0]);
    format!(
        "\nRows and columns count from 1 in a drawing, and from 0 in the board's methods.\n\
         As a test:\n\n#[test]\nfn regression_{name}() {{\n    let board = {board};\n    {assertion}\n}}\n"
    )
}

impl<B> Display for Failure<B> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.report)
    }
}

/// As [`Display`], so that `unwrap` and `?` show the report.
impl<B> Debug for Failure<B> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl<B> Error for Failure<B> {}
