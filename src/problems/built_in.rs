//! The `BuiltIn` trait, which minesweeper and omok implement. It adds to the engine's `Problem`
//! what the commands and fuzz targets need: solvers, the online judges that set the problem, and a
//! catalogue of deliberate mistakes. "The judge" here always means an online judge.

use std::fmt::{Debug, Display};
use std::ops::RangeInclusive;

use super::online_judge::OnlineJudge;
use super::solver::Solver;
use crate::engine::entropy::Entropy;
use crate::engine::enumeration::BoardSet;
use crate::engine::finding::ShownAnswer;
use crate::engine::picture::Point;
use crate::engine::problem::{Board, Problem};
use crate::engine::source::any_board;
use crate::format::input::{InputFormat, Refusal};
use crate::format::output::OutputFormat;
use crate::simd::cpu::Cpu;

pub(crate) trait BuiltIn: Problem<Self::Board> + Sized + 'static {
    type Board: Board + Display;
    /// All that a solver finds out about a board, such as every five in omok. Even a board that the
    /// judge could not send has an answer.
    type Answer: Eq + Debug + Display + Send + 'static;
    /// What the judge asks for. It can hold any value that a wrong program might print.
    type Response: Copy + Eq + Debug + Display + Send + Sync + 'static;

    const NAME: &str;
    /// One line for `--help`.
    const ABOUT: &str;
    /// The longest side that an online judge sends, unless all boards have one size.
    const LONGEST_SIDE: Option<usize>;
    /// Every solver, the reference first, including those that this CPU cannot run.
    const SOLVERS: &[Solver<Self::Board, Self::Answer>];
    /// The output format of the problem's first judge.
    const OUTPUT: &dyn OutputFormat<Self::Response>;

    /// The problem, set to generate the boards of this domain.
    fn new(domain: Domain) -> Self;

    /// The input format of the problem's first judge. Its fast path uses this instruction set.
    fn text(cpu: Cpu) -> impl InputFormat<Self::Board> + 'static;

    /// The online judges that set this problem. The first is the default.
    fn online_judges() -> Vec<OnlineJudge<Self::Board, Self::Response>>;

    /// The sets of boards that `gridfuzz diff --exhaustive` goes through.
    fn enumeration() -> Vec<BoardSet<Self::Board>>;

    fn mistakes() -> impl Iterator<Item = &'static Mistake<Self::Board, Self::Response>>;

    /// The answer of the fastest solver.
    fn solve(board: &Self::Board) -> Self::Answer;

    /// What the judge asks for, or `None` if its rules give no answer on this board.
    fn response(answer: &Self::Answer) -> Option<Self::Response>;

    /// The cell that a response names, if any, so that a picture can mark it.
    fn claimed_point(_response: Self::Response) -> Option<Point> {
        None
    }

    /// The cell that makes a board illegal, such as the start of a second five in omok. An error
    /// message points to it.
    fn offending_point(_answer: &Self::Answer) -> Option<Point> {
        None
    }

    /// Whether the judge could send this board.
    fn is_legal(board: &Self::Board) -> bool;

    /// Changes one cell of the board.
    fn edit(board: &mut Self::Board, entropy: &mut dyn Entropy);

    /// The board as a Rust expression.
    fn literal(board: &Self::Board) -> String;

    /// Puts a response into the form that a report needs.
    fn show(response: Self::Response) -> ShownAnswer {
        let output = Some(Self::OUTPUT.write(&[response]));
        ShownAnswer {
            in_words: response.to_string(),
            output,
            claimed_point: Self::claimed_point(response),
        }
    }

    /// The solvers that this CPU can run, the reference first.
    fn solvers() -> impl Iterator<Item = &'static Solver<Self::Board, Self::Answer>> {
        Self::SOLVERS.iter().filter(|solver| solver.runs_here())
    }

    /// The names of the solvers that this CPU cannot run.
    fn untested() -> impl Iterator<Item = &'static str> {
        Self::SOLVERS.iter().filter(|solver| !solver.runs_here()).map(Solver::name)
    }

    fn reference(board: &Self::Board) -> Self::Answer {
        Self::SOLVERS[0].solve(board)
    }

    /// Says why a board from a file is not one of this problem's, if it is not.
    fn refusal(&self, board: &Self::Board) -> Option<Refusal> {
        let rule = self.broken_rule(board)?;
        let answer = Self::solve(board);
        let found = match Self::response(&answer) {
            Some(_) => self.summary(board),
            None => answer.to_string(),
        };
        let cause = format!("expected {rule}, found {found}");
        Some(Refusal { cause, point: Self::offending_point(&answer) })
    }

    /// A board of any shape, perhaps with a few cells changed. This is what `Arbitrary` gives.
    fn any_board(entropy: &mut dyn Entropy) -> Self::Board {
        let board = any_board(&Self::new(Domain::ANY), entropy);
        let mut board = board.expect("a built-in shape keeps its rules");
        if entropy.one_in(4) {
            (0..entropy.between(1, 32)).for_each(|_| Self::edit(&mut board, entropy));
        }
        board
    }
}

/// Which boards a problem makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Domain {
    /// Whether it also makes boards that the solvers accept and the judge could not send.
    pub is_lenient: bool,
    /// The fewest and the most rows or columns, where a problem has a choice.
    pub sides: (usize, usize),
}

impl Domain {
    /// Only boards that the judge could send.
    pub const JUDGE: Self = Self { is_lenient: false, sides: (1, usize::MAX) };
    /// Also boards that it could not, such as a minesweeper board that is not square.
    pub const ANY: Self = Self { is_lenient: true, ..Self::JUDGE };

    /// The domain for a run with or without a catalogued mistake. A mistake is run only on boards
    /// that an online judge could send.
    pub fn for_mistake(has_mistake: bool) -> Self {
        if has_mistake { Self::JUDGE } else { Self::ANY }
    }

    /// The range of side lengths, with both ends capped at `most`.
    pub fn sides_up_to(self, most: usize) -> RangeInclusive<usize> {
        self.sides.0.min(most)..=self.sides.1.min(most)
    }
}

/// A generator of one kind of board: the engine's `Shape`, plus the function that makes the board.
pub(super) struct Shape<B> {
    pub name: &'static str,
    pub about: &'static str,
    pub weight: usize,
    pub generate: fn(&mut dyn Entropy, Domain) -> B,
}

impl<B> Shape<B> {
    /// The part that the engine sees.
    pub fn label(&self) -> crate::engine::problem::Shape {
        crate::engine::problem::Shape { name: self.name, about: self.about, weight: self.weight }
    }
}

/// A kind of board that reports count, such as "no mines": its name, and a test of whether a board
/// with this answer belongs to it.
pub(super) type Class<B, A> = (&'static str, fn(&B, &A) -> bool);

/// A solver that is wrong on purpose, the way that people are wrong by accident.
pub(crate) struct Mistake<B, R> {
    pub name: &'static str,
    pub about: &'static str,
    pub solve: fn(&B) -> R,
    /// Makes the smallest known legal board on which this mistake shows.
    pub witness: fn() -> B,
}
