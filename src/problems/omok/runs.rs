//! Finds and draws *runs*: stones of one colour that follow each other in a line. A run of exactly
//! five is a *five*, and wins. A run of six or more is an *overline*, and does not.
//!
//! The generators, the shrinker and the drawing use this file. No solver does, so that a bug here
//! cannot make the solvers agree on a wrong answer.

use super::board::{Bits, Board, Colour, POINTS, SIDE};
use crate::bits::ones;

/// A `(row, column)` pair. It is signed so that it can lie off the board.
pub(super) type Point = (i32, i32);

/// One step in each direction: right, down, down-right and up-right.
pub(super) const STEPS: [Point; 4] = [(0, 1), (1, 0), (1, 1), (-1, 1)];

/// The points from which a step to the right stays in its row.
const NOT_LAST_COLUMN: Bits = {
    let mut bits: Bits = [u64::MAX; _];
    let mut point = SIDE - 1;
    while point < POINTS {
        bits[point / 64] &= !(1 << (point % 64));
        point += SIDE;
    }
    bits
};

/// The point's row and column as indices, or `None` if it is off the board.
pub(super) fn on_board((row, column): Point) -> Option<(usize, usize)> {
    // A negative number becomes a huge one, so one comparison checks both ends.
    let row = row as usize;
    let column = column as usize;
    (row < SIDE && column < SIDE).then_some((row, column))
}

/// A run of stones. It may reach past the edge of the board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub start: Point,
    pub step: Point,
    pub length: i32,
    pub colour: Colour,
}

impl Run {
    /// The point this many steps from the start, which may be past either end.
    pub fn at(self, offset: i32) -> Point {
        (self.start.0 + offset * self.step.0, self.start.1 + offset * self.step.1)
    }

    /// The points of the run that are on the board.
    pub fn points(self) -> impl Iterator<Item = (usize, usize)> + Clone {
        (0..self.length).filter_map(move |offset| on_board(self.at(offset)))
    }

    /// The same run with `by` more stones at each end, or fewer if `by` is negative.
    pub fn extended(self, by: i32) -> Self {
        Self { start: self.at(-by), length: self.length + 2 * by, ..self }
    }
}

impl Board {
    /// This board with the run's stones added.
    pub(super) fn with(mut self, run: Run) -> Self {
        run.points().for_each(|(row, column)| self.set(row, column, Some(run.colour)));
        self
    }

    /// This board with the run's points cleared.
    pub(super) fn without(mut self, run: Run) -> Self {
        run.points().for_each(|(row, column)| self.set(row, column, None));
        self
    }

    /// Puts a stone on a point or clears it, unless the point is off the board.
    pub(super) fn with_point(mut self, point: Point, stone: Option<Colour>) -> Self {
        if let Some((row, column)) = on_board(point) {
            self.set(row, column, stone);
        }
        self
    }

    /// Every whole run of at least `least` stones. A part of a longer run is not listed.
    pub(super) fn runs_of_at_least(&self, least: i32) -> impl Iterator<Item = Run> {
        let mut runs = Vec::new();
        for colour in Colour::BOTH {
            let stones = self.bits(colour);
            let starts = STEPS.map(|step| run_starts(stones, step, least));
            for word in 0..stones.len() {
                for bit in ones(starts.iter().fold(0, |any, starts| any | starts[word])) {
                    let point = 64 * word + bit;
                    let start = ((point / SIDE) as i32, (point % SIDE) as i32);
                    for (step, starts) in STEPS.into_iter().zip(&starts) {
                        if starts[word] >> bit & 1 == 1 {
                            runs.push(self.lengthened(Run { start, step, length: least, colour }));
                        }
                    }
                }
            }
        }
        runs.into_iter()
    }

    /// Extends a run forwards, over all the stones of its colour that follow.
    fn lengthened(&self, mut run: Run) -> Run {
        let stone = |point| on_board(point).and_then(|(row, column)| self.stone(row, column));
        while stone(run.at(run.length)) == Some(run.colour) {
            run.length += 1;
        }
        run
    }

    /// Whether the judge could send this board, which it can if there is at most one five.
    pub(super) fn is_legal(&self) -> bool {
        self.fives().nth(1).is_none()
    }

    pub(super) fn fives(&self) -> impl Iterator<Item = Run> {
        self.runs_of_at_least(5).filter(|run| run.length == 5)
    }
}

/// Marks the first stone of each run of at least `least` stones in one direction. It shifts whole
/// words, because a fuzzer calls it for every board, and would spend time on tracing a branch for
/// each stone.
#[inline(always)]
fn run_starts(stones: &Bits, (down, right): Point, least: i32) -> Bits {
    let step = down * SIDE as i32 + right;
    let can_step = if right == 0 { [u64::MAX; _] } else { NOT_LAST_COLUMN };
    // A link is a stone whose next point in this direction has one too.
    let links = both(both(*stones, can_step), ahead(stones, step));
    let long_enough = (1..least).fold(*stones, |rest, _| both(links, ahead(&rest, step)));
    // A stone is the first of its run if no link leads to it.
    both(long_enough, ahead(&links, -step).map(|word| !word))
}

/// For each point, the bit that is `distance` points later in reading order.
#[inline(always)]
fn ahead(bits: &Bits, distance: i32) -> Bits {
    let word = |index: usize| u128::from(bits.get(index).copied().unwrap_or(0));
    std::array::from_fn(|index| match distance {
        0.. => ((word(index + 1) << 64 | word(index)) >> distance) as u64,
        _ => ((word(index) << 64 | word(index.wrapping_sub(1))) >> (64 + distance)) as u64,
    })
}

#[inline(always)]
fn both(first: Bits, second: Bits) -> Bits {
    std::array::from_fn(|word| first[word] & second[word])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_ends_at_the_edge_and_is_listed_once() {
        let run = |start, step, length| Run { start, step, length, colour: Colour::White };
        // In reading order, the first two follow each other.
        let drawn = [run((0, 16), (0, 1), 3), run((1, 0), (0, 1), 4), run((18, 12), (-1, 1), 7)];
        let board = drawn.into_iter().fold(Board::EMPTY, Board::with);
        let found = |least| {
            board.runs_of_at_least(least).map(|run| (run.start, run.length)).collect::<Vec<_>>()
        };
        assert_eq!(found(3), [((0, 16), 3), ((1, 0), 4), ((18, 12), 7)]);
        assert_eq!(found(5), [((18, 12), 7)]);
    }
}
