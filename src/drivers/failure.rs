//! Turns the engine's finding into the public [`Failure`]: writes the report, saves the board, and
//! adds a test that the user can paste. Searches, tests and fuzz targets all report through this.

use std::error::Error;
use std::fmt::{self, Debug, Display, Formatter};
use std::path::PathBuf;

use super::regressions;
use super::suite_core::SuiteCore;
use crate::engine::finding::{Fault, Finding};
use crate::engine::guard::guarded;
use crate::engine::problem::Board;
use crate::engine::subject::FaultKind;
use crate::report::finding::{MOST_QUOTED_BYTES, Report};
use crate::report::store::fingerprint;
use crate::wording::printable;

/// Limits on the text from `Suite::shown_as`, which could otherwise bury the rest of the report.
const MOST_SHOWN_LINES: usize = 100;
const MOST_SHOWN_COLUMNS: usize = 1000;

/// What a [`Search`](crate::Search) found. It prints as a report, with the board drawn.
pub struct Failure<B> {
    pub(super) board: Box<B>,
    pub(super) case: u64,
    pub(super) solver: String,
    pub(super) report: String,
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

/// Turns a suite's findings into failures.
pub(super) struct Reporter<B> {
    pub suite: SuiteCore<B>,
    /// The seed of the search, if there is one.
    pub seed: Option<u64>,
    /// The folder in which a failing board is saved. With `None`, it is not saved.
    pub folder: Option<PathBuf>,
    /// Whether `Search::time_limit` changed the limit. A pasted test would not have that limit, so
    /// a timeout is then reported without such a test.
    pub has_own_time_limit: bool,
}

impl<B: Board> Reporter<B> {
    /// A reporter that saves nothing.
    pub fn new(suite: &SuiteCore<B>) -> Self {
        Self { suite: suite.clone(), seed: None, folder: None, has_own_time_limit: false }
    }

    pub fn failure(&self, finding: Finding<B>) -> Failure<B> {
        self.failure_with(finding, |board| self.shown_input(board))
    }

    /// As [`Self::failure`], but without [`Self::shown_input`]. That would run the user's
    /// conversion again, which may be what hung or crashed.
    pub fn failure_without_input(&self, finding: Finding<B>) -> Failure<B> {
        self.failure_with(finding, |_| String::new())
    }

    /// The part of the report that [`Suite::shown_as`](crate::Suite::shown_as) asks for.
    pub fn shown_input(&self, board: &B) -> String {
        let Some(show) = &self.suite.show_input else { return String::new() };
        let text = guarded(|| show(board)).unwrap_or_else(|panic| format!("(showing it {panic})"));
        let lines = text.lines().take(MOST_SHOWN_LINES);
        let rest = text.lines().nth(MOST_SHOWN_LINES).map(|_| "…");
        let lines = lines.chain(rest).map(|line| printable(line, MOST_SHOWN_COLUMNS) + "\n");
        format!("\nWhat the solvers got:\n{}", lines.collect::<String>())
    }

    fn failure_with(&self, mut finding: Finding<B>, show: impl FnOnce(&B) -> String) -> Failure<B> {
        let report = Report::new(&self.suite.task(), &finding);
        // This saves the board. It comes before `show`, which runs the user's code and may crash.
        let ending = self.ending(&report);
        let mut text = format!("{report}{}", show(&finding.boards[0]));
        let would_pass = self.has_own_time_limit && report.kind == FaultKind::Timeout;
        if report.input.len() <= MOST_QUOTED_BYTES && !would_pass {
            text += &as_a_test(&self.suite, &finding, &report);
        }
        Failure {
            case: finding.origin.case,
            solver: finding.failing_reply().name.clone(),
            board: Box::new(finding.boards.remove(0)),
            report: format!("{text}\n{ending}").trim_end().into(),
        }
    }

    /// Saves the board if there is a folder, and gives the report's last lines: the seed, and where
    /// the board was saved. For gridfuzz's own solvers, they say how to add it to the corpus.
    fn ending(&self, report: &Report) -> String {
        let seed = self.seed.map(|seed| format!("Seed {seed}. ")).unwrap_or_default();
        match &self.folder {
            Some(folder) => seed + &regressions::save_failure(folder, report),
            None if self.suite.saves_findings => seed,
            None => {
                let output = report.output.as_ref().map(|text| format!("and as NAME.out:\n{text}"));
                let (name, input) = (&self.suite.name, &report.input);
                format!(
                    "{seed}Save this as corpus/{name}/NAME.in:\n{input}{}",
                    output.unwrap_or_default()
                )
            }
        }
    }
}

/// A test that the user can paste, to keep the failing board.
fn as_a_test<B>(suite: &SuiteCore<B>, finding: &Finding<B>, report: &Report) -> String {
    let call = |solver: usize| suite.solvers.get(solver)?.call.as_ref();
    let Fault { subject, kind, .. } = finding.fault;
    // A bare `assert_eq!` has no limit on time or memory, and knows no property, checker or
    // tolerance. Where those matter, the test must go through the suite.
    let is_assert_eq_enough = matches!(kind, FaultKind::WrongAnswer | FaultKind::Crash)
        && suite.oracle.checker.is_none()
        && suite.oracle.is_close.is_none();
    let assertion = match (call(subject), call(0)) {
        // `bfs::solve` and `dfs::solve` have one name, and that assertion could never fail.
        (Some(wrong), Some(right)) if wrong != right && is_assert_eq_enough => {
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
