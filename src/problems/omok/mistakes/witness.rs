//! Helpers for writing witnesses. A mistake's *witness* is a board on which it answers wrongly.

use crate::problems::omok::answer::Response;
use crate::problems::omok::board::{Board, Colour};
use crate::problems::omok::runs::{Point, Run};

pub(super) type Mistake = crate::problems::built_in::Mistake<Board, Response>;

/// A board with black stones from one `(row, column)` to another, counted from 1.
pub(super) fn black_run(from: Point, to: Point) -> Board {
    Board::EMPTY.and(Colour::Black, from, to)
}

impl Board {
    /// Adds a run of stones from one `(row, column)` to another, counted from 1.
    pub(super) fn and(self, colour: Colour, from: Point, to: Point) -> Self {
        let down = to.0 - from.0;
        let right = to.1 - from.1;
        let start = (from.0 - 1, from.1 - 1);
        let step = (down.signum(), right.signum());
        self.with(Run { start, step, length: down.abs().max(right.abs()) + 1, colour })
    }
}
