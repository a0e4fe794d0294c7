//! The catalogue of wrong solvers. Nothing here is shared with the real ones.

mod game;
mod limits;
mod logic;

use super::{Board, Minesweeper};

type Mistake = crate::problem::Mistake<Minesweeper>;

pub(super) fn all() -> impl Iterator<Item = &'static Mistake> {
    [logic::MISTAKES, limits::MISTAKES].into_iter().flatten()
}

/// A square board with mines at these `(row, column)`, counted from 1.
fn square(side: usize, mines: &[(usize, usize)]) -> Board {
    Board::from_fn(side, side, |row, column| mines.contains(&(row + 1, column + 1)))
}
