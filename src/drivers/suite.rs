//! [`Suite`], the public builder that holds a source of boards and the solvers to compare on them.
//!
//! Its other methods are in `suite_oracle.rs` (what a right answer is), `search.rs` (tests) and
//! `criterion.rs` (benchmarks).

use std::any::type_name;
use std::fmt::{self, Debug, Formatter};
use std::marker::PhantomData;
use std::sync::Arc;

use super::answer::Answer;
use super::conversion::Conversion;
use super::oracle::SuiteOracle;
use super::suite_core::{SuiteCore, UNNAMED};
use crate::engine::finding::ShownAnswer;
use crate::engine::problem::Board;
use crate::grid::cells::Grid;
use crate::grid::model::Grids;
use crate::problems::built_in::{BuiltIn, Domain};
use crate::problems::minesweeper::{self, problem::Minesweeper};
use crate::problems::omok::{self, Win, problem::Omok};
use crate::simd::cpu::Cpu;
use crate::subjects::function::subject::Function;

/// A source of boards `B`, with the solvers that must agree on the answer `A`. They take the board
/// itself, unless it is [`converted`](Self::converted) to an input `I`. A suite is written once,
/// and serves [`test`](Self::test), [`Search::suite`](crate::Search::suite),
/// [`fuzz_suite!`](crate::fuzz_suite) and, with the feature `bench`, criterion.
///
/// ```
/// use gridfuzz::{Grid, Grids, Suite};
///
/// fn by_rows(grid: &Grid) -> usize {
///     grid.to_rows().concat().matches('#').count()
/// }
///
/// fn by_cells(grid: &Grid) -> usize {
///     let cells = (0..grid.height()).flat_map(|row| (0..grid.width()).map(move |column| (row, column)));
///     cells.filter(|&(row, column)| grid.at(row, column) == '#').count()
/// }
///
/// fn suite() -> Suite<Grid, usize> {
///     Suite::grid(Grids::of(".#")).solver("rows", by_rows).solver("cells", by_cells)
/// }
///
/// suite().test();
/// ```
#[must_use]
pub struct Suite<B, A, I = B> {
    pub(super) core: SuiteCore<B>,
    pub(super) conversion: Conversion<B, I>,
    answer: PhantomData<fn(A) -> A>,
}

impl Suite<minesweeper::Board, usize> {
    /// The fewest clicks, on boards that the judge could send. The built-in reference decides.
    #[inline] // Only a crate that uses it has to compile it.
    pub fn minesweeper() -> Self {
        let show = |&clicks: &usize| ShownAnswer {
            in_words: clicks.to_string(),
            ..Minesweeper::show(clicks as i64)
        };
        Self::built_in::<Minesweeper>(Domain::JUDGE, show).with_reference(
            |board| Minesweeper::reference(board).total(),
            |board| minesweeper::solve(board).total(),
            "gridfuzz::minesweeper::solve(&board).total()",
        )
    }
}

impl Suite<omok::Board, Option<Win>> {
    /// The winner, on boards that the judge could send. The built-in reference decides.
    #[inline] // Only a crate that uses it has to compile it.
    pub fn omok() -> Self {
        Self::built_in::<Omok>(Domain::JUDGE, |&win| Omok::show(win.into())).with_reference(
            |board| Omok::reference(board).winner(),
            |board| omok::solve(board).winner(),
            "gridfuzz::omok::solve(&board).as_slice().first().map(|&five| five.into())",
        )
    }
}

impl<A: PartialEq + Debug + 'static> Suite<Grid, A> {
    /// A problem of your own. The first solver is the reference.
    ///
    /// # Panics
    ///
    /// If no grid can meet the rules. The message names the rule.
    #[track_caller]
    pub fn grid(grids: Grids) -> Self {
        if let Err(cause) = grids.check() {
            panic!("{cause}");
        }
        let grids = Arc::new(grids);
        let show =
            |answer: &A| ShownAnswer { in_words: format!("{answer:?}"), ..Default::default() };
        let oracle = SuiteOracle::new(grids.clone(), show);
        let core = SuiteCore::new(UNNAMED, oracle, grids, Grid::literal);
        Self::new(SuiteCore { inherit: Grid::with_missing_extras_of, ..core })
    }
}

impl<B: Board, A: PartialEq + 'static, I: 'static> Suite<B, A, I> {
    /// Adds a solver. One is enough: it fails if it panics, as by an assertion of its own, or breaks
    /// a [`property`](Self::property) or a [`relation`](Self::relation).
    pub fn solver<F: Fn(&I) -> A + Send + Sync + 'static>(mut self, name: &str, solve: F) -> Self {
        let mut solver = self.conversion.solver(name, solve);
        // A report prints a test to paste, which calls the solver by name if it can. The type name
        // of a plain function is its path, so `my_crate::bfs` gives `bfs(&board)`. That of a
        // closure has braces, and gives no call.
        let takes_board = matches!(self.conversion, Conversion::None(_));
        let is_path = |path: &&str| {
            path.chars().all(|letter| letter.is_alphanumeric() || "_:".contains(letter))
        };
        let path = type_name::<F>().split_once("::").map(|(_, in_crate)| in_crate).filter(is_path);
        if takes_board && let Some(path) = path {
            solver.call = Some(format!("{}(&board)", path.rsplit(':').next().unwrap_or(path)));
        }
        self.core.solvers.push(solver.map(Answer::new));
        self
    }

    /// Gives the solvers, properties and checker that are added after this call an input of your own
    /// type. A board is converted once for them all, benchmarks do not time that, and reports still
    /// draw the board.
    ///
    /// ```
    /// use gridfuzz::{Grid, Grids, Suite};
    ///
    /// struct Field {
    ///     heights: Vec<Vec<i64>>,
    /// }
    ///
    /// Suite::grid(Grids::numbers(0..=9))
    ///     .converted(|grid: &Grid| Field { heights: grid.to_numbers() })
    ///     .solver("flat", |field: &Field| field.heights.concat().iter().sum::<i64>())
    ///     .solver("by rows", |field| field.heights.iter().flatten().sum())
    ///     .test();
    /// ```
    pub fn converted<T: Send + Sync + 'static>(
        self,
        convert: impl Fn(&B) -> T + Send + Sync + 'static,
    ) -> Suite<B, A, T> {
        Suite { core: self.core, conversion: Conversion::own(convert), answer: PhantomData }
    }

    /// Adds to each report what the solvers really got, which after [`converted`](Self::converted)
    /// may look quite unlike the board.
    pub fn shown_as(mut self, show: impl Fn(&I) -> String + Send + Sync + 'static) -> Self {
        let conversion = self.conversion.clone();
        self.core.show_input = Some(Arc::new(move |board| conversion.with_input(board, &show)));
        self
    }

    /// Makes a passing test print what it covered: the sizes, shapes and answers, and the boards that
    /// a rule rejected. The environment variable `GRIDFUZZ_COVERAGE=1` does that for every suite.
    pub fn show_coverage(mut self) -> Self {
        self.core.shows_coverage = true;
        self
    }

    /// Adds a board that benchmarks time beside the usual ones, such as the
    /// [slowest](crate::Search::slowest).
    ///
    /// # Panics
    ///
    /// If the board breaks a rule of the suite.
    #[track_caller]
    pub fn workload(mut self, name: &str, board: B) -> Self {
        let board = self.core.validated(board);
        self.core.workloads.push((name.into(), board));
        self
    }

    /// Names the suite in reports and benchmarks, and names the folders that its saved boards are in:
    /// `corpus/NAME` and `gridfuzz-regressions/NAME`. The default is `minesweeper`, `omok` or `grid`.
    ///
    /// # Panics
    ///
    /// Unless the name is letters, digits, `-` and `_`.
    #[track_caller]
    pub fn named(mut self, name: &str) -> Self {
        let is_plain = !name.is_empty()
            && name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
        assert!(is_plain, "a suite's name is letters, digits, `-` and `_`, and not {name:?}");
        self.core.name = name.into();
        self
    }
}

impl<B: Board, A: PartialEq + 'static> Suite<B, A> {
    fn new(core: SuiteCore<B>) -> Self {
        Self { core, conversion: Conversion::none(), answer: PhantomData }
    }

    /// A suite for a built-in problem, with no solver yet.
    pub(super) fn built_in<P: BuiltIn<Board = B>>(
        domain: Domain,
        show: fn(&A) -> ShownAnswer,
    ) -> Self {
        let oracle = SuiteOracle::new(Arc::new(P::new(domain)), show);
        let core = SuiteCore::new(P::NAME, oracle, Arc::new(P::text(Cpu::best())), P::literal);
        Self::new(SuiteCore { from_choices: Some(P::any_board), ..core })
    }

    /// Adds a built-in reference. `solve` gives the right answer, and `quick` is a faster solver
    /// that a fuzzer runs in its place. `call` is a Rust expression for the same answer, which a
    /// report prints in the test to paste.
    fn with_reference(mut self, solve: fn(&B) -> A, quick: fn(&B) -> A, call: &str) -> Self {
        let [mut reference, quick] =
            [solve, quick].map(|solve| Function::new("reference", solve).map(Answer::new));
        reference.call = Some(call.into());
        self.core.solvers.push(reference);
        self.core.stand_ins.push(quick);
        self.core.built_in_solvers = 1;
        self
    }
}

impl<B, A, I> Debug for Suite<B, A, I> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let solvers: Vec<_> = self.core.solvers.iter().map(|solver| &solver.name).collect();
        f.debug_struct("Suite").field("name", &self.core.name).field("solvers", &solvers).finish()
    }
}
