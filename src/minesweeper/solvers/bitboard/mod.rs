//! Counts openings by their contours, 64 cells at a time. `docs/bitboard.md` has the drawing.
//!
//! Every opening has one outer contour and every hole in one has an inner contour, so
//! `loops = openings + holes`. The Euler number, which local patterns give, is `openings - holes`.
//! Half their sum is the number of openings.
//!
//! Everything here is `#[inline(always)]` so that it is compiled for each instruction set.

mod loops;
mod plane;
mod turns;
mod zeros;

use crate::minesweeper::{Board, Clicks};
use crate::simd::{Cpu, Simd, dispatch};

pub(super) fn solve(cpu: Cpu, board: &Board) -> Clicks {
    dispatch!(cpu, |simd| count(simd, board))
}

#[inline(always)]
fn count(simd: impl Simd, board: &Board) -> Clicks {
    let (zeros, isolated) = zeros::find(board);
    let turns = turns::find(&zeros);
    // A hole needs a split above it and a merge below it.
    let openings = if turns.merges == 0 || turns.splits == 0 {
        turns.births - turns.merges
    } else {
        (loops::count(simd, &turns) + turns.births - turns.merges) / 2
    };
    Clicks { openings, isolated }
}
