//! [`Search`], and the tests that run one.

use std::time::Duration;

use super::failure::Failure;
use super::slowest::{self, Slowest};
use super::suite::Suite;
use super::suite_task::or_panic;
use super::supervised::Supervised;
use super::{pass, regressions, settings};
use crate::engine::problem::Board;
use crate::engine::reduce::Shrinking;
use crate::engine::subject::CannotTest;
use crate::jobs::diff::Diffed;
use crate::jobs::inputs::{Generated, Inputs};
use crate::problems::minesweeper;
use crate::problems::omok::{self, Win};
use crate::report::finding::Report;
use crate::subjects::function::subject::Function;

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

/// Looks for a board on which a solver differs from the reference, panics, hangs or overflows its
/// stack.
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
    /// A stack that overflows inside the allocator leaves it locked. The board is then printed, and
    /// the process ends with status 101.
    ///
    /// # Errors
    ///
    /// The smallest board found on which one is wrong, panics, hangs or overflows its stack.
    ///
    /// # Panics
    ///
    /// If the suite could never fail, one of its relations is always skipped, or one of its rules
    /// rejects nearly every grid.
    #[track_caller]
    pub fn suite<B: Board, A: PartialEq + 'static>(
        self,
        suite: &Suite<B, A, impl Sized>,
    ) -> Result<(), Failure<B>> {
        let task = suite.task_to_search(self.boards());
        let inputs = Inputs::WithExamples(self.boards(), suite.problem.examples());
        self.result(&suite.without_conversion(), self.supervised().diff(task, inputs))
    }

    /// Searches this long for the board on which the named solver is slowest. It climbs from the
    /// costliest shapes of the largest size. No other solver is run, and no answer is checked.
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
    /// If the suite has no such solver. With a report, if the solver panics or overflows its stack.
    #[track_caller]
    pub fn slowest<B: Board, A: PartialEq + 'static>(
        self,
        suite: &Suite<B, A, impl Sized>,
        solver: &str,
        time: Duration,
    ) -> Slowest<B> {
        slowest::search(suite.without_conversion(), solver, self.supervised(), time)
    }

    /// Tests a function that gives the fewest clicks, on boards that the judge could send.
    ///
    /// The function need not be `'static`, so its thread cannot be abandoned. If it hangs, the
    /// board is printed and the search waits on. If it overflows its stack, the board is printed
    /// and the process ends. A [`Suite`] returns both as failures.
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

    #[track_caller]
    fn borrowing<B: Board, A: PartialEq + 'static>(
        self,
        suite: &Suite<B, A>,
        solve: &(dyn Fn(&B) -> A + Sync),
    ) -> Result<(), Failure<B>> {
        let task = suite.task();
        let task = task.with_subjects(vec![Function::borrowing("your solver", solve).shared()]);
        self.result(suite, self.supervised().diff_borrowing(&task, &self.inputs()))
    }

    /// Runs jobs under a watchdog, which reports a solver that hangs or overflows its stack.
    fn supervised(self) -> Supervised {
        let time = SHRINKING_TIME.max(self.time_limit.unwrap_or_default());
        let shrinking = Some(Shrinking { time: Some(time), ..Shrinking::THOROUGH });
        Supervised { seed: self.seed, time_limit: self.time_limit, shrinking }
    }

    fn boards(self) -> Generated {
        Generated::count(self.seed, self.cases)
    }

    fn inputs<B>(self) -> Inputs<B> {
        Inputs::Generated(self.boards())
    }

    #[track_caller]
    fn result<B: Board, A: PartialEq + 'static>(
        self,
        suite: &Suite<B, A>,
        diffed: Result<Diffed<B>, CannotTest>,
    ) -> Result<(), Failure<B>> {
        let Diffed { coverage, finding } = or_panic(diffed);
        if let Some(finding) = finding {
            return Err(Failure::new(suite, finding, |_| format!("Seed {}.", self.seed)));
        }
        if pass::is_coverage_wanted(suite) {
            pass::describe(suite, &coverage, self.boards());
        }
        Ok(())
    }
}

impl<B: Board, A: PartialEq + 'static, I> Suite<B, A, I> {
    /// Asserts that the solvers agree and keep the properties: first on the boards in the crate's
    /// `gridfuzz-regressions/NAME` and `corpus/NAME`, and then on those of a default [`Search`]. See
    /// [`Self::named`]. It warns if nearly all answers are the same.
    ///
    /// # Panics
    ///
    /// With the smallest failing board, which it also saves in the first of those folders.
    #[track_caller]
    pub fn test(&self) {
        let search = Search::new();
        let root = regressions::crate_root();
        let suite = self.without_conversion();
        let mut task = suite.task_to_search(search.boards());
        task.stored = regressions::load(&task, &root);
        let Diffed { coverage, finding } =
            or_panic(search.supervised().diff(task, search.inputs()));
        if let Some(finding) = finding {
            let ending = |report: &Report| {
                format!("Seed {}. {}", search.seed, regressions::keep(&self.name, &root, report))
            };
            panic!("{}", Failure::new(&suite, finding, ending));
        }
        pass::describe(&suite, &coverage, search.boards());
    }

    /// Asserts that the solvers agree on one board.
    ///
    /// # Panics
    ///
    /// If they do not, or if the board breaks a rule of the suite.
    #[track_caller]
    pub fn test_on(&self, board: B) {
        self.require_valid(&board);
        let board = self.problem.normalized(board);
        let task = self.task_to_test();
        let supervised = Supervised { shrinking: None, ..Search::new().supervised() };
        let diffed = or_panic(supervised.diff(task.clone(), Inputs::each_of([board])));
        if let Some(finding) = diffed.finding {
            panic!("{}", Report::new(&task, &finding));
        }
    }
}
