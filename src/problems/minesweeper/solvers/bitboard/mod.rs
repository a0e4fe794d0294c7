//! The `bitboard` solver, the fastest for minesweeper. It works on 64 cells at a time, and needs no
//! flood fill.
//!
//! A *zero* is a safe cell with no mine beside it, and an *opening* is a connected region of zeros.
//! A *contour* is a closed outline between zeros and other cells. Every opening has one outer
//! contour, and one more for each hole. So it is enough to follow the contours down the board, and
//! count the outer ones as they close. Here is an opening with a hole, with `#` for a zero:
//!
//! ```text
//!      birth
//!    ┌─────────┐
//!    │# # # # #│    ( )        A contour crosses a pair of rows as a vertical strand.
//!    │  split  │
//!    │# ┌───┐ #│    ( ( ) )    A cap (birth or split) begins two strands.
//!    │# └───┘ #│
//!    │  merge  │    ( )        A cup (merge or death) ends two.
//!    │# # # # #│
//!    └─────────┘               This death closes an outer contour: one opening.
//!      death
//! ```
//!
//! Two strands that are connected higher up are written as a matching pair of brackets. The steps
//! are:
//!
//! 1. [`zeros`] finds the zeros, and counts the safe cells that no opening reveals.
//! 2. [`turns`] finds the strands, caps and cups.
//! 3. [`strands`] drops the columns that have no strand.
//! 4. [`brackets`] matches the brackets, and counts the outer contours.
//!
//! On a board with no merge, each birth is an opening, and the last two steps are skipped.
//!
//! Cells are stored as bits, in vertical *strips* 64 columns wide. A strip's rows are adjacent in
//! memory, so plain loops down it vectorise. Everything here is `#[inline(always)]` so that it is
//! compiled for each instruction set.

mod brackets;
mod plane;
mod strands;
mod turns;
mod zeros;

use std::cell::Cell;

use crate::problems::minesweeper::board::{Board, Clicks};
use crate::simd::cpu::{Cpu, dispatch};
use crate::simd::operations::Simd;

/// After a board with more cells than this, the buffers are freed instead of kept for the next.
const MOST_KEPT_CELLS: usize = 1 << 24;

/// Each step with its buffers. They are kept from board to board, because getting fresh memory
/// from the system can take longer than solving.
#[derive(Default)]
struct Steps {
    zeros: zeros::Zeros,
    turns: turns::Turns,
    strands: strands::Strands,
    brackets: brackets::Brackets,
}

thread_local! {
    static KEPT: Cell<Option<Box<Steps>>> = const { Cell::new(None) };
}

pub(super) fn solve(cpu: Cpu, board: &Board) -> Clicks {
    let mut steps = KEPT.take().unwrap_or_default();
    let clicks = dispatch!(cpu, |simd| steps.count(simd, board));
    KEPT.set((board.height() * board.width() <= MOST_KEPT_CELLS).then_some(steps));
    clicks
}

impl Steps {
    #[inline(always)]
    fn count(&mut self, simd: impl Simd, board: &Board) -> Clicks {
        let Self { zeros, turns, strands, brackets } = self;
        zeros.find(board);
        let isolated = zeros.count_isolated(board);
        turns.find(zeros);
        let openings = if turns.has_merges {
            strands.squeeze(simd, turns, board.height().div_ceil(2));
            brackets.count_openings(simd, strands)
        } else {
            turns.births
        };
        Clicks { openings, isolated }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::entropy::{Entropy, Seeded};
    use crate::problems::minesweeper::solvers::dfs;

    /// Rings within rings, cut here and there, have the most strands and the farthest partners.
    #[test]
    fn rows_of_every_number_of_words_are_traced() {
        let mut rng = Seeded::new(1);
        for width in [62, 63, 126, 127, 128, 254, 255, 256, 383, 384, 700].repeat(6) {
            let height = 60 + rng.below(80);
            let is_walled = rng.below(2) == 0;
            let board = Board::from_fn(height, width, |row, column| {
                let ring = row.min(column).min(height - 1 - row).min(width - 1 - column);
                let is_wall = if is_walled && ring > 8 { column % 4 == 2 } else { ring % 4 == 2 };
                is_wall && (row / 3 * 31 + column / 3 * 17) % 41 != 0
            });
            for cpu in Cpu::all() {
                let mut fresh = Steps::default();
                assert_eq!(dispatch!(cpu, |simd| fresh.count(simd, &board)), dfs::solve(&board));
            }
        }
    }

    #[test]
    fn buffers_are_kept_unless_they_are_huge() {
        for (side, is_kept) in [(9, true), (4097, false)] {
            solve(Cpu::best(), &Board::empty(side, side));
            assert_eq!(KEPT.take().is_some(), is_kept);
        }
    }
}
