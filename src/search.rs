//! Tests a function of the user's against the reference.

use std::error::Error;
use std::fmt::{self, Debug, Display, Formatter};
use std::time::{Duration, Instant};
use std::{env, panic, thread};

use crate::harness::campaign::{Budget, Campaign};
use crate::harness::mix::Mix;
use crate::harness::panel::{Member, Panel};
use crate::minesweeper::{self, Minesweeper};
use crate::omok::{self, Omok, Win};
use crate::problem::{Problem, Scope};
use crate::shrink::Effort;

/// A stack overflow cannot be caught, so there is room for recursion through all of 300x300.
const STACK_BYTES: usize = 256 << 20;
/// An unoptimised build would otherwise spend minutes on a large board.
const MOST_SHRINKING: Duration = Duration::from_secs(20);
const MOST_QUOTED_BYTES: usize = 2000;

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

/// Looks for a board on which a function differs from the reference, among boards that the judge
/// could send.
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
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}

impl Search {
    /// A search of 1,000 boards from seed 1. The environment variables `GRIDFUZZ_CASES` and
    /// `GRIDFUZZ_SEED` replace those defaults.
    ///
    /// # Panics
    ///
    /// If one of them is set to anything but a whole number, or the cases to 0.
    pub fn new() -> Self {
        let seed = setting("GRIDFUZZ_SEED").unwrap_or(1);
        Self { seed, cases: 1 }.cases(setting("GRIDFUZZ_CASES").unwrap_or(1000))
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

    /// Tests a function that gives the fewest clicks.
    ///
    /// # Errors
    ///
    /// The smallest board found on which it is wrong or panics.
    pub fn minesweeper(
        self,
        solve: impl Fn(&minesweeper::Board) -> usize + Sync,
    ) -> Result<(), Failure<minesweeper::Board>> {
        self.run::<Minesweeper>(&|board| solve(board) as i64)
    }

    /// Tests a function that gives the winner, if there is one.
    ///
    /// # Errors
    ///
    /// The smallest board found on which it is wrong or panics.
    pub fn omok(
        self,
        solve: impl Fn(&omok::Board) -> Option<Win> + Sync,
    ) -> Result<(), Failure<omok::Board>> {
        self.run::<Omok>(&|board| solve(board).into())
    }

    fn run<P: Problem>(
        self,
        solve: &(dyn Fn(&P::Board) -> P::Verdict + Sync),
    ) -> Result<(), Failure<P::Board>> {
        let search = || {
            let panel = Panel::<P>::against(Member::Guest("your solver", solve));
            let mix = Mix::new(self.seed, Scope::Judge, None);
            let campaign = Campaign::run(
                &panel,
                &mix,
                Budget { cases: Some(self.cases), time: None },
                1,
                drop,
            );
            let deadline = Some(Instant::now() + MOST_SHRINKING);
            campaign.finding(&panel, Effort { deadline, ..Effort::default() })
        };
        let finding = thread::scope(|scope| {
            match thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, search) {
                Ok(thread) => thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)),
                Err(_) => search(),
            }
        });
        let Some(mut finding) = finding else { return Ok(()) };
        let mut report = format!("{finding}\nSeed {}.", self.seed);
        let input = finding.input();
        if input.len() <= MOST_QUOTED_BYTES {
            report += &format!(" The input, in the judge's format:\n{input}");
        }
        Err(Failure {
            board: Box::new(finding.boards.remove(0)),
            case: finding.origin.case,
            report,
        })
    }
}

pub(crate) fn setting(variable: &str) -> Option<u64> {
    let value = env::var_os(variable)?;
    let number = value.to_str().and_then(|value| value.parse().ok());
    Some(number.unwrap_or_else(|| panic!("{variable} must be a whole number, not {value:?}")))
}

/// What a [`Search`] found. It prints as a report, with the board drawn.
pub struct Failure<B> {
    board: Box<B>,
    case: u64,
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
