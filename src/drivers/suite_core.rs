//! What a [`Suite`](crate::Suite) holds, with the types of its solvers' input and answer erased.
//! Tests, fuzz targets and benchmarks all build their task from this.

use std::fmt::Display;
use std::sync::Arc;

use super::answer::Answer;
use super::oracle::SuiteOracle;
use crate::engine::entropy::Entropy;
use crate::engine::problem::{Board, Problem};
use crate::format::input::InputFormat;
use crate::subjects::function::subject::Function;
use crate::task::Task;

/// The name of a suite of grids that has not been given one.
pub(super) const UNNAMED: &str = "grid";

pub(super) type SuiteTask<'a, B> = Task<'a, B, Answer>;
type ShowInput<B> = Arc<dyn Fn(&B) -> String + Send + Sync>;

#[derive(Clone)]
pub(super) struct SuiteCore<B> {
    pub name: String,
    pub problem: Arc<dyn Problem<B>>,
    pub format: Arc<dyn InputFormat<B>>,
    /// The reference comes first.
    pub solvers: Vec<Function<'static, B, Answer>>,
    /// How many of the solvers are built into gridfuzz, and were not added by the user.
    pub built_in_solvers: usize,
    pub oracle: SuiteOracle<B>,
    /// Set by `Suite::shown_as`. It gives the solvers' input as text, for a report.
    pub show_input: Option<ShowInput<B>>,
    /// Takes the board that a relation has changed and the original board. It copies over what the
    /// changed board lacks, such as a grid's extras (the named values that come with the grid).
    pub inherit: fn(B, &B) -> B,
    /// Boards that a benchmark times beside the problem's own, each paired with its name.
    pub workloads: Vec<(String, B)>,
    pub shows_coverage: bool,
    /// Writes a board as a Rust expression.
    pub literal: fn(&B) -> String,
    /// Makes a board from a fuzzer's raw bytes, as the board's `Arbitrary` impl does. Only the
    /// built-in problems have this.
    pub from_choices: Option<fn(&mut dyn Entropy) -> B>,
    /// Quicker functions for a fuzzer to run: the first in place of `solvers[0]`, and so on. The
    /// real solvers get a board only if these find a fault on it.
    pub stand_ins: Vec<Function<'static, B, Answer>>,
    /// Whether a fuzzer saves what it finds. This is false for the suites of gridfuzz's own
    /// solvers, whose findings are added to the corpus by hand.
    pub saves_findings: bool,
}

impl<B: Board> SuiteCore<B> {
    pub fn new(
        name: &str,
        oracle: SuiteOracle<B>,
        format: Arc<dyn InputFormat<B>>,
        literal: fn(&B) -> String,
    ) -> Self {
        Self {
            name: name.into(),
            problem: oracle.problem.clone(),
            format,
            solvers: Vec::new(),
            built_in_solvers: 0,
            oracle,
            show_input: None,
            inherit: |changed, _| changed,
            workloads: Vec::new(),
            shows_coverage: false,
            literal,
            from_choices: None,
            stand_ins: Vec::new(),
            saves_findings: true,
        }
    }

    /// Builds the task, with the first solver as its reference. The suite must have a solver.
    pub fn task(&self) -> SuiteTask<'static, B> {
        let mut subjects: Vec<_> = self.solvers.iter().cloned().map(Function::shared).collect();
        let reference = subjects.remove(0);
        Task {
            name: self.name.clone(),
            problem: self.problem.clone(),
            format: self.format.clone(),
            most_cases: 1,
            oracle: Arc::new(self.oracle.clone()),
            reference,
            subjects,
            stored: Vec::new(),
        }
    }

    /// As [`Self::task`], but it refuses a suite that could never fail.
    #[track_caller]
    pub fn task_to_test(&self) -> SuiteTask<'static, B> {
        // A built-in reference alone has nothing to disagree with. With a property, a relation or a
        // checker, one solver is enough, since it can fail those.
        let needed = if self.oracle.judges_one_solver() { 1 } else { self.built_in_solvers + 1 };
        assert!(
            self.solvers.len() >= needed,
            "the suite `{}` compares nothing: add a solver of your own with `.solver(..)`",
            self.name
        );
        self.task()
    }

    /// Checks a board that the user gave, and adds what a generated board also carries. Panics if
    /// the board breaks a rule.
    #[track_caller]
    pub fn validated(&self, board: B) -> B {
        if let Some(rule) = self.problem.broken_rule(&board) {
            panic!("the board breaks a rule of this suite: {rule}");
        }
        self.problem.normalized(board)
    }

    /// The solver's index in `solvers`. Panics if no solver has this name.
    #[track_caller]
    pub fn solver_named(&self, name: &str) -> usize {
        let names: Vec<_> = self.solvers.iter().map(|solver| &*solver.name).collect();
        let index = names.iter().position(|&known| known == name);
        index.unwrap_or_else(|| panic!("the suite has no solver {name:?}, only {names:?}"))
    }
}

/// Unwraps a result whose error is a mistake in the suite, such as a rule that no grid can meet.
#[track_caller]
pub(super) fn or_panic<T>(result: Result<T, impl Display>) -> T {
    match result {
        Ok(value) => value,
        Err(cause) => panic!("{cause}"),
    }
}
