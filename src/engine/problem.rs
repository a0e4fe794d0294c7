//! The `Problem` trait, through which the engine generates, mutates, shrinks and describes boards
//! without knowing what they mean. Minesweeper, omok, the library's `Grids` and the problems of
//! `gridfuzz check grid` each implement it.
//!
//! A *shape* is a named generator of one kind of board, such as "few-mines". The *mix*
//! (`source.rs`) takes boards from all the shapes in turn. A *mutant* is a board with a random
//! change.

use std::fmt::Debug;
use std::hash::Hash;

use super::entropy::Entropy;
use super::picture::{Picture, Point};
use super::shrink::Shrink;

/// The input of one case: a built-in problem's board, or a [`Grid`](crate::Grid). Any type with these
/// traits is one, so it serves as the bound for code that is generic over suites.
pub trait Board: Clone + Eq + Hash + Debug + Send + Sync + 'static {}

impl<B: Clone + Eq + Hash + Debug + Send + Sync + 'static> Board for B {}

/// A problem whose boards have the type `B`.
pub(crate) trait Problem<B>: Shrink<B> + Send + Sync {
    /// The generators of boards, with the cheapest first.
    fn shapes(&self) -> Vec<Shape>;

    /// The shape whose boards cost solvers the most.
    fn costly_shape(&self) -> CostlyShape;

    /// Tries once to make a board of the shape with this index in [`Self::shapes`]. The error names
    /// the rule that the attempt broke.
    fn generate(&self, shape: usize, entropy: &mut dyn Entropy) -> Result<B, String>;

    /// As [`Self::generate`], for an input at this stage of a search. The stage matters only to a
    /// problem that was guessed from samples.
    fn generate_at(&self, _: Stage, shape: usize, entropy: &mut dyn Entropy) -> Result<B, String> {
        self.generate(shape, entropy)
    }

    /// Boards that the user gave to start from. They run first, and the mix makes mutants of them.
    fn examples(&self) -> Vec<B> {
        Vec::new()
    }

    /// Whether these boards, each valid alone, may be the cases of one input. A problem statement
    /// may limit their total size.
    fn allows_together(&self, _boards: &[B]) -> bool {
        true
    }

    /// Boards of the largest size that the user stated. The list is empty unless the shapes have to
    /// stay below that size.
    fn largest_stated(&self) -> Vec<B> {
        Vec::new()
    }

    /// Lists the ways in which a valid board is unlike the samples that the problem was guessed
    /// from.
    fn irregularities(&self, _board: &B) -> Vec<Irregularity> {
        Vec::new()
    }

    /// Whether none of these boards has an irregularity.
    fn are_regular(&self, boards: &[B]) -> bool {
        boards.iter().all(|board| self.irregularities(board).is_empty())
    }

    /// Makes a valid mutant of `board`, which may include a part of `other`. Returns `None` if this
    /// attempt failed.
    fn mutate(
        &self,
        board: &B,
        other: &B,
        aim: MutationGoal,
        entropy: &mut dyn Entropy,
    ) -> Option<B>;

    /// The rule that the board breaks, if it breaks one.
    fn broken_rule(&self, board: &B) -> Option<String>;

    /// Gives a board that the user wrote the extra information that generated boards carry, such as
    /// which of its letters are directions. The result still compares as equal to the board.
    fn normalized(&self, board: B) -> B {
        board
    }

    /// The names of the kinds of board that a good run should reach, such as "one row".
    fn classes(&self) -> Vec<&'static str>;

    /// Returns a mask in which bit `i` is set if the board belongs to entry `i` of
    /// [`Self::classes`].
    fn classify(&self, board: &B) -> u64;

    /// The board's size in words, such as `5x5, 2 mines`.
    fn summary(&self, board: &B) -> String;

    /// Draws the board. `claim` is a cell that a wrong answer named, and is marked in the picture.
    fn draw(&self, board: &B, claim: Option<Point>) -> Picture;

    /// The same problem, restricted to boards that are `1 / divisor` as high and wide as the
    /// largest.
    fn at_size(&self, divisor: usize) -> Box<dyn Problem<B>>;

    /// The sets of boards that benchmarks time. The first has typical boards of the largest size.
    fn workloads(&self) -> Vec<Workload<'_, B>>;
}

/// Reports give this as the shape of a board from [`Problem::largest_stated`].
pub(crate) const LARGEST_STATED: &str = "largest stated";

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stage {
    /// The first inputs have no irregularities, so they are very likely legal.
    Careful,
    /// This many inputs have come since the careful ones.
    Later(u64),
}

/// A property that every sample has and a generated board lacks, such as a wall all round the grid.
/// An online judge might never send such a board, so a failure on it may be a false alarm.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Irregularity {
    /// The line of an input description that would demand the property, such as `border #`.
    pub rule: String,
    /// What the samples have, in words that follow "every sample has".
    pub meaning: String,
    /// Whether the problem statement probably promises it, as opposed to a limit that the samples
    /// keep by chance.
    pub is_likely_promise: bool,
}

/// What a mutant is for, which decides how often each kind of change is made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MutationGoal {
    /// To reach new code in a solver, which usually takes a change to a few cells.
    NewBranch,
    /// To make a solver slower, which takes a change to much of the board.
    MoreTime,
    /// To combine what makes two boards slow, by putting the top of one over the bottom of the other.
    /// A cost is often a product: how far a scan goes, times how often it has to start again.
    BothCosts,
    /// To combine what two boards reach in a solver, by putting any part of the other into this one.
    Crossover,
}

/// A generator for one class of boards.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub name: &'static str,
    pub about: &'static str,
    /// How many boards it makes in each cycle of the mix. With 0, it is used only when asked for.
    pub weight: usize,
}

/// The shape whose boards take solvers longest. It fills the heaviest input of a search, and the
/// search for a slow board starts from it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CostlyShape {
    /// Its place among [`Problem::shapes`].
    pub index: usize,
    /// How many different kinds of board it makes in turn.
    pub variants: u64,
}

impl CostlyShape {
    pub fn named(name: &str, variants: u64, shapes: &[Shape]) -> Self {
        let index = shapes.iter().position(|shape| shape.name == name);
        Self { index: index.expect("a problem names one of its own shapes"), variants }
    }
}

/// A workload stops at this many boards, or once they have this many cells.
const WORKLOAD_BOARDS: u64 = 1024;
const WORKLOAD_CELLS: usize = 6_000_000;

/// Boards of one size and kind, for a benchmark.
pub(crate) struct Workload<'a, B> {
    pub name: String,
    /// The board for a seed, unless the problem's rules rejected it.
    pub board: Box<dyn Fn(u64) -> Option<B> + 'a>,
}

impl<B> Workload<'_, B> {
    /// Makes many boards, since the branch predictor would learn a single one by heart.
    pub fn boards(&self, problem: &dyn Problem<B>, seed: u64) -> Vec<B> {
        let mut cells = 0;
        let boards =
            (0..WORKLOAD_BOARDS).filter_map(|index| (self.board)(seed.wrapping_add(index)));
        let has_room = |board: &B| {
            let cells_before = cells;
            cells += problem.cells(board);
            cells_before < WORKLOAD_CELLS
        };
        boards.take_while(has_room).collect()
    }
}

/// Packs one flag for each class into the mask that [`Problem::classify`] returns.
pub(crate) fn class_bits(is_in_class: impl Iterator<Item = bool>) -> u64 {
    is_in_class.enumerate().fold(0, |bits, (class, is_in)| bits | u64::from(is_in) << class)
}
