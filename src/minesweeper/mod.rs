//! Minesweeper (SWEA 1868): the fewest clicks that reveal every safe cell.
//!
//! ```
//! use gridfuzz::minesweeper;
//!
//! let boards = minesweeper::parse("1\n3\n*..\n...\n..*\n")?;
//! let clicks = minesweeper::solve(&boards[0]);
//! assert_eq!((clicks.openings, clicks.isolated, clicks.total()), (2, 0, 2));
//! # Ok::<(), gridfuzz::ReadError>(())
//! ```

mod board;
mod drawing;
mod format;
mod mistakes;
mod rows;
mod shapes;
mod shrink;
mod solvers;

pub use board::{Board, Clicks, MAX_SIDE};

use crate::entropy::Entropy;
use crate::picture::Picture;
use crate::problem::{Class, Family, Mistake, Problem, Receiver, Shape};
use crate::simd::Cpu;
use crate::text::{Lines, counted};
use crate::{ReadError, Solver};

/// Reads the boards of a judge input, or one bare grid, as leniently as the command line does.
///
/// # Errors
///
/// If the text is anything else. The error says where, and why.
pub fn parse(text: impl AsRef<[u8]>) -> Result<Vec<Board>, ReadError> {
    Minesweeper::read_all(Cpu::best(), &mut Lines::new(text.as_ref()))
}

/// Solves a board with the fastest solver.
pub fn solve(board: &Board) -> Clicks {
    solvers::fastest(board)
}

/// Every solver that this CPU can run, the reference first.
pub fn solvers() -> impl Iterator<Item = &'static Solver<Board, Clicks>> {
    Minesweeper::solvers()
}

fn is_legal(board: &Board) -> bool {
    board.height() == board.width() && board.width() <= board::JUDGE_SIDE
}

pub(crate) struct Minesweeper;

impl Problem for Minesweeper {
    type Board = Board;
    type Answer = Clicks;
    type Verdict = i64;

    const NAME: &str = "minesweeper";
    const SOURCE: &str = "SWEA 1868";
    const JAVA_CLASS: &str = "Solution";
    const LEGAL: &str = "a square board of at most 300x300";
    const CASES_PER_INPUT: usize = 20;
    const SOLVERS: &[Solver<Board, Clicks>] = solvers::SOLVERS;
    const SHAPES: &[Shape<Board>] = shapes::SHAPES;
    const HEAVIEST_SHAPE: &str = "largest";
    const CLASSES: &[Class<Self>] = &[
        ("no opening", |_, clicks| clicks.openings == 0),
        ("one opening", |_, clicks| clicks.openings == 1),
        ("several openings", |_, clicks| clicks.openings > 1),
        ("over 255 openings", |_, clicks| clicks.openings > 255),
        ("isolated cells", |_, clicks| clicks.isolated > 0),
        ("over 65535 clicks", |_, clicks| clicks.total() > 65_535),
        ("no mines", |board, _| board.mine_count() == 0),
        ("only mines", |_, clicks| clicks.total() == 0),
        ("1x1", |board, _| (board.height(), board.width()) == (1, 1)),
        ("300x300", |board, _| (board.height(), board.width()) == (300, 300)),
        ("width a multiple of 64", |board, _| board.width() % 64 == 0),
        ("not square", |board, _| board.height() != board.width()),
    ];

    fn mistakes() -> impl Iterator<Item = &'static Mistake<Self>> {
        mistakes::all()
    }

    fn solve(board: &Board) -> Clicks {
        solve(board)
    }

    fn verdict(clicks: &Clicks) -> Option<i64> {
        Some(clicks.total() as i64)
    }

    fn is_legal(board: &Board) -> bool {
        is_legal(board)
    }

    fn edit(board: &mut Board, entropy: &mut dyn Entropy) {
        shapes::edit(board, entropy);
    }

    /// Every board of every size up to 5x5, smallest first.
    fn enumeration() -> Vec<Family<Board>> {
        let mut sizes: Vec<_> =
            (1..=5).flat_map(|height| (1..=5).map(move |width| (height, width))).collect();
        sizes.sort_by_key(|(height, width)| height * width);
        let family = |(height, width): (usize, usize)| Family {
            count: 1 << (height * width),
            board: Box::new(move |mines| {
                Board::from_word_fn(height, width, |row, _| mines >> (row * width))
            }),
        };
        sizes.into_iter().map(family).collect()
    }

    fn read(cpu: Cpu, lines: &mut Lines, each: Receiver<Board>) -> Result<(), ReadError> {
        format::read(cpu, lines, each)
    }

    fn write_input(boards: &[Board]) -> String {
        format::write_input(boards)
    }

    fn write_output(answers: &[i64]) -> String {
        format::write_output(answers)
    }

    fn read_output(output: &str, cases: usize) -> Option<Vec<i64>> {
        format::read_output(output, cases)
    }

    fn summary(board: &Board) -> String {
        format!("{}x{}, {}", board.height(), board.width(), counted(board.mine_count(), "mine"))
    }

    fn draw(board: &Board, _claim: Option<i64>) -> Picture {
        drawing::draw(board)
    }
}
