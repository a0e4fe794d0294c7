//! All that the harness knows of a problem.

use std::fmt::{Debug, Display};

use crate::Solver;
use crate::entropy::Entropy;
use crate::picture::Picture;
use crate::shrink::Shrink;
use crate::simd::Cpu;
use crate::text::{Lines, ReadError};

pub(crate) trait Problem: Sized + 'static {
    type Board: Shrink + Eq + Debug + Send + Sync + 'static;
    /// All that a solver knows about a board. It is defined on every board.
    type Answer: Eq + Debug + Display + Send + 'static;
    /// What the judge asks for. It can hold any value that a wrong program might print.
    type Verdict: Copy + Eq + Debug + Display + Send + Sync + 'static;

    const NAME: &str;
    /// The judge's name for the problem.
    const SOURCE: &str;
    /// What the judge expects a Java class to be called.
    const JAVA_CLASS: &str;
    /// What [`Self::is_legal`] asks of a board.
    const LEGAL: &str;
    /// The most boards in one of the judge's inputs.
    const CASES_PER_INPUT: usize;

    /// Every solver, the reference first, including those that this CPU cannot run.
    const SOLVERS: &[Solver<Self::Board, Self::Answer>];
    /// Every generator, cheapest first.
    const SHAPES: &[Shape<Self::Board>];
    /// The shape of the boards that fill the judge's heaviest input.
    const HEAVIEST_SHAPE: &str;
    /// Kinds of board that a good run reaches.
    const CLASSES: &[Class<Self>];

    fn mistakes() -> impl Iterator<Item = &'static Mistake<Self>>;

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

    /// The answer of the fastest solver.
    fn solve(board: &Self::Board) -> Self::Answer;

    /// The judge's answer, or `None` if its rules give none.
    fn verdict(answer: &Self::Answer) -> Option<Self::Verdict>;

    /// Whether the judge could send this board.
    fn is_legal(board: &Self::Board) -> bool;

    /// Changes the board by one explicit choice, which a fuzzer can steer.
    fn edit(board: &mut Self::Board, entropy: &mut dyn Entropy);

    /// The boards of the exhaustive check.
    fn enumeration() -> Vec<Family<Self::Board>>;

    /// Reads a whole input, handing over each board as soon as it is complete.
    fn read(cpu: Cpu, lines: &mut Lines, each: Receiver<Self::Board>) -> Result<(), ReadError>;

    fn read_all(cpu: Cpu, lines: &mut Lines) -> Result<Vec<Self::Board>, ReadError> {
        let mut boards = Vec::new();
        Self::read(cpu, lines, &mut |board| {
            boards.push(board);
            Ok(())
        })?;
        Ok(boards)
    }

    fn write_input(boards: &[Self::Board]) -> String;

    fn write_output(verdicts: &[Self::Verdict]) -> String;

    /// Makes out the values in a program's output, whatever its format.
    fn read_output(output: &str, cases: usize) -> Option<Vec<Self::Verdict>>;

    /// The board's size in words, such as `5x5, 2 mines`.
    fn summary(board: &Self::Board) -> String;

    /// Draws why the answer is what it is, and where a wrong `claim` points.
    fn draw(board: &Self::Board, claim: Option<Self::Verdict>) -> Picture;
}

/// Takes a board as it is read, or refuses it with a cause, to which the reader adds the place.
pub(crate) type Receiver<'a, B> = &'a mut dyn FnMut(B) -> Result<(), String>;

/// Which boards a generator may produce.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Only boards that the judge could send.
    Judge,
    /// Any board that the solvers accept.
    Any,
}

/// A generator for one class of boards.
pub(crate) struct Shape<B> {
    pub name: &'static str,
    pub about: &'static str,
    /// Boards in each cycle of the default mix.
    pub weight: usize,
    pub generate: fn(&mut dyn Entropy, Scope) -> B,
}

/// A kind of board: its name, and how to tell one.
pub(crate) type Class<P> =
    (&'static str, fn(&<P as Problem>::Board, &<P as Problem>::Answer) -> bool);

/// Boards numbered from 0 to `count - 1`.
pub(crate) struct Family<B> {
    pub count: u64,
    pub board: Box<dyn Fn(u64) -> B + Sync>,
}

/// A solver that is wrong on purpose, the way that people are wrong by accident.
pub(crate) struct Mistake<P: Problem> {
    pub name: &'static str,
    pub about: &'static str,
    pub solve: fn(&P::Board) -> P::Verdict,
    /// A smallest known legal board that exposes it.
    pub witness: fn() -> P::Board,
}
