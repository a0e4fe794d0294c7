//! [`Suite`]: boards, their solvers, and what the answers must satisfy.

use std::any::type_name;
use std::fmt::{self, Debug, Formatter};
use std::sync::Arc;

use super::conversion::Conversion;
use super::oracle::{Property, SuiteOracle, show_by_debug};
use super::relation::{Change, Relation};
use super::tolerance::Approximate;
use crate::engine::entropy::Entropy;
use crate::engine::finding::ShownAnswer;
use crate::engine::problem::{Board, Problem};
use crate::format::input::InputFormat;
use crate::grid::cells::Grid;
use crate::grid::model::Grids;
use crate::problems::built_in::{BuiltIn, Scope};
use crate::problems::minesweeper::{self, problem::Minesweeper};
use crate::problems::omok::{self, Win, problem::Omok};
use crate::simd::cpu::Cpu;
use crate::subjects::function::subject::Function;
use crate::wording::printable;

/// The name of a suite of grids that has not been given one.
pub(super) const UNNAMED: &str = "grid";

type ShowInput<B> = Arc<dyn Fn(&B) -> String + Send + Sync>;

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
    pub(super) name: String,
    pub(super) problem: Arc<dyn Problem<B>>,
    pub(super) format: Arc<dyn InputFormat<B>>,
    /// The reference comes first.
    pub(super) solvers: Vec<Function<'static, B, A>>,
    /// How many of the solvers are built into gridfuzz, and were not added by the user.
    pub(super) built_in_solvers: usize,
    pub(super) oracle: SuiteOracle<B, A>,
    pub(super) conversion: Conversion<B, I>,
    /// Gives the text that a report shows of what the solvers got.
    pub(super) show_input: Option<ShowInput<B>>,
    /// Copies what a relation's changed board lacks, such as a grid's extras, from the original.
    pub(super) inherit: fn(B, &B) -> B,
    /// Boards that a benchmark times beside the problem's own, each paired with its name.
    pub(super) workloads: Vec<(String, B)>,
    pub(super) shows_coverage: bool,
    /// Writes a board as a Rust expression.
    pub(super) literal: fn(&B) -> String,
    /// What the board's `Arbitrary` impl makes of a fuzzer's bytes, if it has one.
    pub(super) from_choices: Option<fn(&mut dyn Entropy) -> B>,
    /// Quicker functions that a fuzzer runs in place of the first solvers. Only a board on which
    /// they find a fault goes to the real ones.
    pub(super) stand_ins: Vec<Function<'static, B, A>>,
    /// Whether a fuzzer saves what it finds. Our own findings are added to the corpus by hand.
    pub(super) saves_findings: bool,
}

impl Suite<minesweeper::Board, usize> {
    /// The fewest clicks, on boards that the judge could send. The built-in reference decides.
    pub fn minesweeper() -> Self {
        let mut reference =
            Function::new("reference", |board| Minesweeper::reference(board).total());
        reference.call = Some("gridfuzz::minesweeper::solve(&board).total()".into());
        let quick = Function::new("reference", |board| minesweeper::solve(board).total());
        let show = |&clicks: &usize| ShownAnswer {
            in_words: clicks.to_string(),
            ..Minesweeper::show(clicks as i64)
        };
        let suite = Self::built_in::<Minesweeper>(Scope::JUDGE, show);
        Self { solvers: vec![reference], built_in_solvers: 1, stand_ins: vec![quick], ..suite }
    }
}

impl Suite<omok::Board, Option<Win>> {
    /// The winner, on boards that the judge could send. The built-in reference decides.
    pub fn omok() -> Self {
        let mut reference = Function::new("reference", |board| Omok::reference(board).winner());
        let winner = "gridfuzz::omok::solve(&board).as_slice().first().map(|&five| five.into())";
        reference.call = Some(winner.into());
        let quick = Function::new("reference", |board| omok::solve(board).winner());
        let suite = Self::built_in::<Omok>(Scope::JUDGE, |&win| Omok::show(win.into()));
        Self { solvers: vec![reference], built_in_solvers: 1, stand_ins: vec![quick], ..suite }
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
        let suite = Self::new(UNNAMED, grids.clone(), grids, show_by_debug, Grid::literal);
        Self { inherit: Grid::with_missing_extras_of, ..suite }
    }
}

impl<A: PartialEq + 'static, I: 'static> Suite<Grid, A, I> {
    /// Requires the same answer under the 8 turns and mirrors of a grid. Extras turn with the grid,
    /// and a turn that breaks a rule, such as one on the number of rows, is skipped. Two answers are
    /// also the same if they are [`within`](Self::within) the tolerance, or the
    /// [`checker`](Self::checker) takes one for the other.
    pub fn symmetric(mut self) -> Self {
        let turn = |which| Arc::new(move |grid: &Grid| grid.transformed(which)) as Change<Grid>;
        self.oracle.relations.push(Arc::new(Relation {
            title: "the property \"symmetric\"".into(),
            changes: (1..8).map(turn).collect(),
            holds: None,
        }));
        self
    }
}

impl<B: Board, A: PartialEq + 'static, I: 'static> Suite<B, A, I> {
    /// Adds a solver. One is enough: it fails if it panics, as by an assertion of its own, or breaks
    /// a [`property`](Self::property) or a [`relation`](Self::relation).
    pub fn solver<F: Fn(&I) -> A + Send + Sync + 'static>(mut self, name: &str, solve: F) -> Self {
        let mut solver = self.conversion.solver(name, solve);
        let takes_board = matches!(self.conversion, Conversion::None(_));
        let is_path = |path: &&str| {
            path.chars().all(|letter| letter.is_alphanumeric() || "_:".contains(letter))
        };
        let path = type_name::<F>().split_once("::").map(|(_, in_crate)| in_crate).filter(is_path);
        if takes_board && let Some(path) = path {
            solver.call = Some(format!("{}(&board)", path.rsplit(':').next().unwrap_or(path)));
        }
        self.solvers.push(solver);
        self
    }

    /// For a problem with several right answers, such as any shortest path. `accepts` gets the
    /// board, the reference's answer and a solver's, and says whether the last is right. The
    /// reference's own answer is checked too.
    pub fn checker(self, accepts: impl Fn(&I, &A, &A) -> bool + Send + Sync + 'static) -> Self {
        self.checker_with_reason(move |input, right, given| {
            accepts(input, right, given).then_some(()).ok_or_else(String::new)
        })
    }

    /// As [`Self::checker`], for one that says why an answer is wrong. The report quotes it.
    pub fn checker_with_reason(
        mut self,
        check: impl Fn(&I, &A, &A) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        let conversion = self.conversion.clone();
        self.oracle.checker = Some(Arc::new(move |board, right, given| {
            conversion.with_input(board, |input| check(input, right, given))
        }));
        self
    }

    /// Takes floating-point answers to be equal if their absolute or their relative difference is at
    /// most this. NaN equals NaN. An answer may be an `f64` or an `f32`, or anything else that is
    /// [`Approximate`], such as vectors of them.
    ///
    /// ```
    /// use gridfuzz::{Grid, Grids, Suite};
    ///
    /// let tenths = |grid: &Grid| grid.to_numbers().concat().into_iter().map(|cell| cell as f64 / 10.0);
    /// Suite::grid(Grids::numbers(0..=9))
    ///     .solver("forwards", move |grid| tenths(grid).sum::<f64>())
    ///     .solver("backwards", move |grid| tenths(grid).rev().sum())
    ///     .within(1e-9)
    ///     .test();
    /// ```
    ///
    /// # Panics
    ///
    /// If the tolerance is negative, or not finite.
    #[track_caller]
    pub fn within(mut self, tolerance: f64) -> Self
    where
        A: Approximate,
    {
        let is_valid = tolerance.is_finite() && tolerance >= 0.0;
        assert!(is_valid, "a tolerance is a finite number from 0 up, and not {tolerance}");
        self.oracle.is_close =
            Some(Arc::new(move |right, given| right.is_within(given, tolerance)));
        self
    }

    /// Requires something of every solver's answer. `holds` may also fail by an assertion.
    ///
    /// ```
    /// use gridfuzz::{Grid, Grids, Suite};
    ///
    /// Suite::grid(Grids::of(".#"))
    ///     .solver("walls", |grid: &Grid| grid.to_rows().concat().matches('#').count())
    ///     .property("at most every cell", |grid, &walls| walls <= grid.height() * grid.width())
    ///     .symmetric()
    ///     .test();
    /// ```
    pub fn property(
        mut self,
        name: &str,
        holds: impl Fn(&I, &A) -> bool + Send + Sync + 'static,
    ) -> Self {
        let conversion = self.conversion.clone();
        let holds =
            move |board: &B, answer: &A| conversion.with_input(board, |input| holds(input, answer));
        let title = format!("the property \"{}\"", printable(name, 200));
        let property = Property { title, holds: Box::new(holds) };
        self.oracle.properties.push(Arc::new(property));
        self
    }

    /// Requires something of every solver's answers before and after a change to the board.
    ///
    /// A changed board is skipped if it breaks a rule, or is the same as before. A test panics if
    /// that happens on all of its boards. A changed grid keeps each extra that the change does not set.
    pub fn relation(
        mut self,
        name: &str,
        change: impl Fn(&B) -> B + Send + Sync + 'static,
        holds: impl Fn(&A, &A) -> bool + Send + Sync + 'static,
    ) -> Self {
        let inherit = self.inherit;
        self.oracle.relations.push(Arc::new(Relation {
            title: format!("the relation \"{}\"", printable(name, 200)),
            changes: vec![Arc::new(move |board| inherit(change(board), board))],
            holds: Some(Arc::new(holds)),
        }));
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
        self.with_conversion(Conversion::own(convert))
    }

    /// Adds to each report what the solvers really got, which after [`converted`](Self::converted)
    /// may look quite unlike the board.
    pub fn shown_as(mut self, show: impl Fn(&I) -> String + Send + Sync + 'static) -> Self {
        let conversion = self.conversion.clone();
        self.show_input = Some(Arc::new(move |board| conversion.with_input(board, &show)));
        self
    }

    /// Makes a passing test print what it covered: the sizes, shapes and answers, and the boards that
    /// a rule rejected. The environment variable `GRIDFUZZ_COVERAGE=1` does that for every suite.
    pub fn show_coverage(self) -> Self {
        Self { shows_coverage: true, ..self }
    }

    /// Adds a board that benchmarks time beside the usual ones, such as the
    /// [slowest](crate::Search::slowest).
    ///
    /// # Panics
    ///
    /// If the board breaks a rule of the suite.
    #[track_caller]
    pub fn workload(mut self, name: &str, board: B) -> Self {
        self.require_valid(&board);
        self.workloads.push((name.into(), self.problem.normalized(board)));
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
        self.name = name.into();
        self
    }
}

impl<B: Board, A: PartialEq + 'static> Suite<B, A> {
    fn new(
        name: &str,
        problem: Arc<dyn Problem<B>>,
        format: Arc<dyn InputFormat<B>>,
        show: fn(&A) -> ShownAnswer,
        literal: fn(&B) -> String,
    ) -> Self {
        Self {
            name: name.into(),
            oracle: SuiteOracle::new(problem.clone(), show),
            problem,
            format,
            solvers: Vec::new(),
            built_in_solvers: 0,
            conversion: Conversion::none(),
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

    /// A suite for a built-in problem, with no solver yet.
    pub(super) fn built_in<P: BuiltIn<Board = B>>(
        scope: Scope,
        show: fn(&A) -> ShownAnswer,
    ) -> Self {
        let format = Arc::new(P::text(Cpu::best()));
        let suite = Self::new(P::NAME, Arc::new(P::new(scope)), format, show, P::literal);
        Self { from_choices: Some(P::any_board), ..suite }
    }
}

impl<B: Board, A: PartialEq + 'static, I> Suite<B, A, I> {
    pub(super) fn with_conversion<T>(&self, conversion: Conversion<B, T>) -> Suite<B, A, T> {
        Suite {
            name: self.name.clone(),
            problem: self.problem.clone(),
            format: self.format.clone(),
            solvers: self.solvers.clone(),
            built_in_solvers: self.built_in_solvers,
            oracle: self.oracle.clone(),
            conversion,
            show_input: self.show_input.clone(),
            inherit: self.inherit,
            workloads: self.workloads.clone(),
            shows_coverage: self.shows_coverage,
            literal: self.literal,
            from_choices: self.from_choices,
            stand_ins: self.stand_ins.clone(),
            saves_findings: self.saves_findings,
        }
    }

    /// A copy for code that adds nothing to the suite, and so need not know the solvers' input type.
    pub(super) fn without_conversion(&self) -> Suite<B, A> {
        self.with_conversion(Conversion::none())
    }

    #[track_caller]
    pub(super) fn require_valid(&self, board: &B) {
        if let Some(rule) = self.problem.broken_rule(board) {
            panic!("the board breaks a rule of this suite: {rule}");
        }
    }

    #[track_caller]
    pub(super) fn solver_named(&self, name: &str) -> usize {
        let names: Vec<_> = self.solvers.iter().map(|solver| &*solver.name).collect();
        let index = names.iter().position(|&known| known == name);
        index.unwrap_or_else(|| panic!("the suite has no solver {name:?}, only {names:?}"))
    }
}

impl<B, A, I> Debug for Suite<B, A, I> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let solvers: Vec<_> = self.solvers.iter().map(|solver| &solver.name).collect();
        f.debug_struct("Suite").field("name", &self.name).field("solvers", &solvers).finish()
    }
}
