//! The catalogue of wrong solvers. Nothing here is shared with the real ones.

mod edges;
mod limits;
mod rules;
mod scan;

use super::runs::{Point, Run};
use super::{Board, Colour, Omok};

type Mistake = crate::problem::Mistake<Omok>;

pub(super) fn all() -> impl Iterator<Item = &'static Mistake> {
    [rules::MISTAKES, edges::MISTAKES, limits::MISTAKES].into_iter().flatten()
}

/// A board with black stones from one `(row, column)` to another, counted from 1.
fn black(from: Point, to: Point) -> Board {
    Board::EMPTY.and(Colour::Black, from, to)
}

impl Board {
    /// Adds stones as [`black`] does.
    fn and(self, colour: Colour, from: Point, to: Point) -> Self {
        let (down, right) = (to.0 - from.0, to.1 - from.1);
        let (start, step) = ((from.0 - 1, from.1 - 1), (down.signum(), right.signum()));
        self.with(Run { start, step, length: down.abs().max(right.abs()) + 1, colour })
    }
}
