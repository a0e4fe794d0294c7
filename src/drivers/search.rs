//! [`Search`], which compares solvers on generated boards, and the test functions that are built on
//! it: `Suite::test`, `Suite::test_on`, [`test_minesweeper`] and [`test_omok`].

use std::path::PathBuf;
use std::time::Duration;

use super::answer::Answer;
use super::failure::{Failure, Reporter};
use super::slowest::{self, Slowest};
use super::start::Start;
use super::suite::Suite;
use super::suite_core::{SuiteCore, or_panic};
use super::supervised::Supervised;
use super::{over_filtering, pass, regressions, settings};
use crate::engine::problem::Board;
use crate::engine::reduce::Shrinking;
use crate::jobs::inputs::{Generated, Inputs};
use crate::problems::minesweeper;
use crate::problems::omok::{self, Win};
use crate::subjects::function::subject::Function;
use crate::subjects::function::supervise::Allowance;
use crate::task::Task;

/// Shrinking is limited in time as well as in cells, since an unoptimised build would spend minutes
/// on a large board. If the solvers' time limit is longer, that is used instead.
const SHRINKING_TIME: Duration = Duration::from_secs(20);

/// Asserts that `solve` gives the fewest clicks on the boards of a default [`Search`].
///
/// # Panics
///
/// With the smallest board found on which `solve` is wrong or panics.
#[track_caller]
pub fn test_minesweeper(solve: impl Fn(&minesweeper::Board) -> usize + Sync) {
    if let Err(failure) = Search::new().minesweeper(solve) {
        panic!("{failure}");
    }
}

/// Asserts that `solve` finds the winner on the boards of a default [`Search`].
///
/// # Panics
///
/// With the smallest board found on which `solve` is wrong or panics.
#[track_caller]
pub fn test_omok(solve: impl Fn(&omok::Board) -> Option<Win> + Sync) {
    if let Err(failure) = Search::new().omok(solve) {
        panic!("{failure}");
    }
}

/// Looks for a board on which a solver differs from the reference, panics, hangs, crashes or runs
/// out of stack or memory.
///
/// ```
/// use gridfuzz::{Search, minesweeper};
///
/// let at_least_one = |board: &minesweeper::Board| minesweeper::solve(board).total().max(1);
/// let failure = Search::new().seed(7).cases(500).minesweeper(at_least_one).unwrap_err();
/// assert_eq!(failure.board().to_rows(), ["*"]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Search {
    seed: u64,
    cases: u64,
    time_limit: Option<Duration>,
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}

impl Search {
    /// A search of 1,000 boards from seed 1. The environment variables `GRIDFUZZ_CASES` and
    /// `GRIDFUZZ_SEED` replace those defaults, and `GRIDFUZZ_TIME_LIMIT` sets the
    /// [time limit](Self::time_limit) in seconds.
    ///
    /// # Panics
    ///
    /// If one of them is set to anything but a whole number, or the cases to 0.
    pub fn new() -> Self {
        let seed = settings::number("GRIDFUZZ_SEED").unwrap_or(1);
        let time_limit = settings::time_limit();
        Self { seed, cases: 1, time_limit }
            .cases(settings::number("GRIDFUZZ_CASES").unwrap_or(1000))
    }

    /// Chooses the boards. A seed gives the same ones on every run of one release.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the number of boards.
    ///
    /// # Panics
    ///
    /// If it is 0, since such a search could not fail.
    #[must_use]
    pub fn cases(self, cases: u64) -> Self {
        assert!(cases > 0, "a search needs at least one board");
        Self { cases, ..self }
    }

    /// Sets how long one call of a solver may take before it counts as hung. The default is 5
    /// seconds, and 1 more for every 1,000 cells. Shrinking stops after 20 seconds, or after this
    /// time if it is longer.
    #[must_use]
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Compares a suite's solvers, and holds each to the suite's properties and relations.
    ///
    /// The process cannot go on after a solver has called `exit`, or has crashed while it held the
    /// lock of the allocator or of `println!`. The failure is then printed, and the process ends with
    /// status 101.
    ///
    /// # Errors
    ///
    /// The smallest board found on which one is wrong or gives no answer.
    ///
    /// # Panics
    ///
    /// If the suite could never fail, one of its relations is always skipped, or one of its rules
    /// hangs, rejects nearly every grid, or lets only tiny and plain ones through.
    #[track_caller]
    pub fn suite<B: Board, A: PartialEq + 'static>(
        self,
        suite: &Suite<B, A, impl Sized>,
    ) -> Result<(), Failure<B>> {
        self.run(&suite.core, None)
    }

    /// Searches this long for the board on which the named solver is slowest. It starts from the
    /// costliest shapes of the largest size, and keeps the changes that make the solver slower. No
    /// other solver is run, and no answer is checked.
    ///
    /// ```
    /// use std::time::Duration;
    /// use gridfuzz::{Grid, Grids, Search, Suite};
    ///
    /// let suite = Suite::grid(Grids::of(".#")).solver("rows", |grid: &Grid| grid.to_rows());
    /// let slowest = Search::new().slowest(&suite, "rows", Duration::from_millis(100));
    /// assert_eq!((slowest.board().height(), slowest.board().width()), (30, 30));
    /// ```
    ///
    /// A board on which the solver exceeds the [time limit](Self::time_limit) ends the search, and is
    /// the result.
    ///
    /// # Panics
    ///
    /// If the suite has no such solver. Also, with a report, if the solver panics or crashes.
    #[track_caller]
    pub fn slowest<B: Board, A: PartialEq + 'static>(
        self,
        suite: &Suite<B, A, impl Sized>,
        solver: &str,
        time: Duration,
    ) -> Slowest<B> {
        slowest::search(self.supervised(&suite.core), solver, self.seed, time)
    }

    /// Tests a function that gives the fewest clicks, on boards that the judge could send.
    ///
    /// The function need not be `'static`, so its thread cannot be abandoned. If it hangs or crashes,
    /// the board is printed and the process ends. On Windows a hang is printed, and the search waits
    /// on. A [`Suite`] returns both as failures.
    ///
    /// # Errors
    ///
    /// The smallest board found on which it is wrong or panics.
    pub fn minesweeper(
        self,
        solve: impl Fn(&minesweeper::Board) -> usize + Sync,
    ) -> Result<(), Failure<minesweeper::Board>> {
        self.borrowing(&Suite::minesweeper(), &solve)
    }

    /// As [`Self::minesweeper`], for a function that gives the winner, if there is one.
    ///
    /// # Errors
    ///
    /// The smallest board found on which it is wrong or panics.
    pub fn omok(
        self,
        solve: impl Fn(&omok::Board) -> Option<Win> + Sync,
    ) -> Result<(), Failure<omok::Board>> {
        self.borrowing(&Suite::omok(), &solve)
    }

    /// Compares `solve`, which need not be `'static`, with the reference of a built-in suite.
    #[track_caller]
    fn borrowing<B: Board, T: 'static>(
        self,
        suite: &Suite<B, T>,
        solve: &(dyn Fn(&B) -> T + Sync),
    ) -> Result<(), Failure<B>> {
        let suite = &suite.core;
        let solver = Function::borrowing("your solver", solve).map(Answer::new);
        let task = suite.task().with_subjects(vec![solver.shared()]);
        match self.supervised(suite).diff_borrowing(&task, &Inputs::Generated(self.boards())) {
            Ok(coverage) if pass::is_coverage_wanted(suite) => {
                pass::describe(suite, &coverage, &self.boards().mix(&task), self.seed);
            }
            Ok(_) => {}
            Err(stop) => return Err(stop.into_failure()),
        }
        Ok(())
    }

    /// Runs the search. `Suite::test` passes the `root` folder of the user's crate. The search then
    /// also replays the boards that are saved there, saves a new failure there, and warns if nearly
    /// all answers are the same.
    #[track_caller]
    fn run<B: Board>(self, suite: &SuiteCore<B>, root: Option<PathBuf>) -> Result<(), Failure<B>> {
        let task = suite.task_to_test();
        let mut supervised = self.supervised(suite);
        supervised.reporter.folder =
            root.as_ref().map(|root| regressions::failures_folder(root, &suite.name));
        let (copy, is_test) = (suite.clone(), root.is_some());
        let start = supervised.run_watched(move || copy.start(root.as_deref(), self.boards()));
        let Start { first, examples } = or_panic(start);
        let inputs = Inputs::WithExamples(self.boards(), examples.clone());
        let coverage = match supervised.diff(Task { stored: first, ..task.clone() }, inputs) {
            Ok(coverage) => coverage,
            Err(stop) => return Err(stop.into_failure()),
        };
        let mix = self.boards().mix(&task).with_examples(examples);
        or_panic(over_filtering::require_variety(&suite.name, &coverage, &mix));
        if is_test || pass::is_coverage_wanted(suite) {
            pass::describe(suite, &coverage, &mix, self.seed);
        }
        Ok(())
    }

    fn supervised<B: Board>(self, suite: &SuiteCore<B>) -> Supervised<B> {
        let time = SHRINKING_TIME.max(self.time_limit.unwrap_or_default());
        let has_own_time_limit = self.time_limit != settings::time_limit();
        Supervised {
            reporter: Reporter {
                seed: Some(self.seed),
                has_own_time_limit,
                ..Reporter::new(suite)
            },
            allowance: Allowance { time: self.time_limit, ..settings::allowance() },
            shrinking: Some(Shrinking { time: Some(time), ..Shrinking::THOROUGH }),
        }
    }

    fn boards(self) -> Generated {
        Generated::count(self.seed, self.cases)
    }
}

impl<B: Board, A: PartialEq + 'static, I> Suite<B, A, I> {
    /// Asserts that the solvers agree and keep the properties: first on the boards in the crate's
    /// `gridfuzz-regressions/NAME` and `corpus/NAME`, and then on those of a default [`Search`], with
    /// mutants of the corpus among them. See [`Self::named`]. It warns if nearly all answers are the same.
    ///
    /// # Panics
    ///
    /// With the smallest failing board, which it also saves in the first of those folders. Also if a
    /// file in the corpus is no legal board.
    #[track_caller]
    pub fn test(&self) {
        if let Err(failure) = Search::new().run(&self.core, Some(regressions::crate_root())) {
            panic!("{failure}");
        }
    }

    /// Asserts that the solvers agree on one board.
    ///
    /// # Panics
    ///
    /// If they do not, or if the board breaks a rule of the suite.
    #[track_caller]
    pub fn test_on(&self, board: B) {
        let board = self.core.validated(board);
        let task = self.core.task_to_test();
        let reporter = Reporter::new(&self.core);
        let supervised = Supervised { reporter, allowance: settings::allowance(), shrinking: None };
        if let Err(stop) = supervised.diff(task, Inputs::each_of([board])) {
            panic!("{}", stop.into_failure());
        }
    }
}
