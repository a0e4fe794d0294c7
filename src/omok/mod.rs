//! Omok (BOJ 2615): exactly five stones in a line win, and six or more do not.
//!
//! ```
//! use gridfuzz::omok::{self, Board, Colour, Direction};
//!
//! let board = Board::from_fn(|row, column| (row == column && row < 5).then_some(Colour::White));
//! assert_eq!(omok::parse(board.to_string())?, board);
//!
//! let five = omok::solve(&board).as_slice()[0];
//! assert_eq!((five.colour, five.row, five.direction), (Colour::White, 0, Direction::DownRight));
//! # Ok::<(), gridfuzz::ReadError>(())
//! ```

mod answer;
mod board;
mod drawing;
mod format;
mod mistakes;
mod runs;
mod shapes;
mod shrink;
mod solvers;

pub(crate) use answer::Verdict;
pub use answer::{Direction, Five, Fives, Win};
pub use board::{Board, Colour, SIDE};

use crate::entropy::Entropy;
use crate::picture::Picture;
use crate::problem::{Class, Family, Mistake, Problem, Receiver, Shape};
use crate::simd::Cpu;
use crate::text::{Lines, counted};
use crate::{ReadError, Solver};
use runs::{Run, STEPS, on_board};

/// Reads a judge input, as leniently as the command line does.
///
/// # Errors
///
/// If the text is anything else. The error says where, and why.
#[inline]
pub fn parse(text: impl AsRef<[u8]>) -> Result<Board, ReadError> {
    let (cpu, text) = (Cpu::best(), text.as_ref());
    match text.try_into().ok().and_then(|text| format::read_clean(cpu, text)) {
        Some(board) => Ok(board),
        None => format::read(cpu, &mut Lines::new(text), &mut |_| Ok(())),
    }
}

/// Solves a board with the fastest solver.
#[inline]
pub fn solve(board: &Board) -> Fives {
    solvers::fastest(board)
}

/// Every solver that this CPU can run, the reference first.
pub fn solvers() -> impl Iterator<Item = &'static Solver<Board, Fives>> {
    Omok::solvers()
}

fn is_legal(board: &Board) -> bool {
    board.fives().nth(1).is_none()
}

fn any_five(fives: &Fives, is_such: impl Fn(&Five) -> bool) -> bool {
    fives.as_slice().iter().any(is_such)
}

/// Whether a five has an end on this many edges.
fn touches_edges(fives: &Fives, edges: usize) -> bool {
    any_five(fives, |five| {
        let (start, step) = ((five.row as i32, five.column as i32), STEPS[five.direction as usize]);
        let mut points = Run { start, step, length: 5, colour: five.colour }.points();
        let is_edge = |index| usize::from(index == 0 || index == SIDE - 1);
        points.any(|(row, column)| is_edge(row) + is_edge(column) >= edges)
    })
}

pub(crate) struct Omok;

impl Problem for Omok {
    type Board = Board;
    type Answer = Fives;
    type Verdict = Verdict;

    const NAME: &str = "omok";
    const SOURCE: &str = "BOJ 2615";
    const JAVA_CLASS: &str = "Main";
    const LEGAL: &str = "at most one five";
    const CASES_PER_INPUT: usize = 1;
    const SOLVERS: &[Solver<Board, Fives>] = solvers::SOLVERS;
    const SHAPES: &[Shape<Board>] = shapes::SHAPES;
    const HEAVIEST_SHAPE: &str = "full";
    const CLASSES: &[Class<Self>] = &[
        ("no winner", |_, fives| fives.as_slice().is_empty()),
        ("black wins", |_, fives| any_five(fives, |five| five.colour == Colour::Black)),
        ("white wins", |_, fives| any_five(fives, |five| five.colour == Colour::White)),
        ("five in a row", |_, fives| any_five(fives, |five| five.direction == Direction::Right)),
        ("five in a column", |_, fives| any_five(fives, |five| five.direction == Direction::Down)),
        ("falling five", |_, fives| any_five(fives, |five| five.direction == Direction::DownRight)),
        ("rising five", |_, fives| any_five(fives, |five| five.direction == Direction::UpRight)),
        ("five at an edge", |_, fives| touches_edges(fives, 1)),
        ("five in a corner", |_, fives| touches_edges(fives, 2)),
        ("overline", |board, _| board.runs(6).next().is_some()),
        ("several fives", |_, fives| fives.as_slice().len() > 1),
        ("empty", |board, _| board.stone_count() == 0),
        ("full", |board, _| board.stone_count() == SIDE * SIDE),
    ];

    fn mistakes() -> impl Iterator<Item = &'static Mistake<Self>> {
        mistakes::all()
    }

    fn solve(board: &Board) -> Fives {
        solve(board)
    }

    fn verdict(fives: &Fives) -> Option<Verdict> {
        let fives = fives.as_slice();
        (fives.len() < 2).then(|| fives.first().map(|&five| Win::from(five)).into())
    }

    fn is_legal(board: &Board) -> bool {
        is_legal(board)
    }

    fn edit(board: &mut Board, entropy: &mut dyn Entropy) {
        shapes::edit(board, entropy);
    }

    /// Every pattern of one colour on every row, column and diagonal, shortest lines first.
    fn enumeration() -> Vec<Family<Board>> {
        let mut lines = Vec::new();
        for colour in Colour::BOTH {
            let full = Board::from_fn(|_, _| Some(colour));
            lines.extend(full.runs(1));
        }
        lines.sort_by_key(|line| line.length);
        let family = |line: Run| Family {
            count: 1 << line.length,
            board: Box::new(move |pattern| {
                let points =
                    crate::bits::ones(pattern).filter_map(|bit| on_board(line.at(bit as i32)));
                let mut board = Board::EMPTY;
                points.for_each(|(row, column)| board.set(row, column, Some(line.colour)));
                board
            }),
        };
        lines.into_iter().map(family).collect()
    }

    fn read(cpu: Cpu, lines: &mut Lines, each: Receiver<Board>) -> Result<(), ReadError> {
        format::read(cpu, lines, each).map(drop)
    }

    fn write_input(boards: &[Board]) -> String {
        boards.iter().map(Board::to_string).collect()
    }

    fn write_output(verdicts: &[Verdict]) -> String {
        verdicts.iter().copied().map(format::write_output).collect()
    }

    fn read_output(output: &str, _cases: usize) -> Option<Vec<Verdict>> {
        format::read_output(output).map(|verdict| vec![verdict])
    }

    fn summary(board: &Board) -> String {
        counted(board.stone_count(), "stone")
    }

    fn draw(board: &Board, claim: Option<Verdict>) -> Picture {
        drawing::draw(board, &Self::reference(board), claim)
    }
}
