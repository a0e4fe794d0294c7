//! Step 1 of the `bitboard` solver: finds the *zeros* (safe cells with no mine beside them), and
//! counts the *isolated* cells (safe cells that clicking the zeros does not reveal).
//!
//! Both come from *dilation*, which spreads every bit to its eight neighbours. The zeros are the
//! cells that the dilated mines do not cover. The isolated cells are the safe cells that the
//! dilated zeros do not cover.
//!
//! A *strip* is 64 columns, with one word for each row. A *band* is a pair of rows, which step 2
//! (`turns.rs`) treats as one.

use super::plane::{Plane, from_left, scratch};
use crate::problems::minesweeper::board::Board;

/// The next step handles this many boundaries between bands at once. That fills an AVX-512 vector,
/// and padding to a multiple of it spares the step a slow loop over the remainder.
const BOUNDARIES_PER_VECTOR: usize = 8;
/// One empty band lies above the board.
const ROWS_ABOVE: usize = 2;
/// Below the board there are at most this many empty rows, and at least one empty band.
const MOST_ROWS_BELOW: usize = 2 * BOUNDARIES_PER_VECTOR + 1;

/// A bit for each cell, set for a zero. There are empty rows above and below the board, and at least
/// one empty column on its right, so that every contour closes.
#[derive(Default)]
pub(super) struct Zeros {
    plane: Plane,
    /// One strip of mines, spread sideways only. It has an empty row at each end.
    widened: Vec<u64>,
    /// Words with no bit set, which stand in for the strips to the left and right of the board.
    empty_strip: Vec<u64>,
}

impl Zeros {
    #[inline(always)]
    pub fn find(&mut self, board: &Board) {
        let height = board.height();
        let boundaries = (height.div_ceil(2) + 1).next_multiple_of(BOUNDARIES_PER_VECTOR);
        let rows = 2 * (boundaries + 1);
        self.plane.reshape(rows, board.width() / 64 + 1);
        let empty_strip = &scratch(&mut self.empty_strip, rows)[..height];
        let mines = |strip| board.strip(strip).unwrap_or(empty_strip);
        let widened = scratch(&mut self.widened, height + 2);
        widened[height + 1] = 0;

        for strip in 0..self.plane.strips {
            let left = mines(strip.wrapping_sub(1));
            let middle = mines(strip);
            let right = mines(strip + 1);
            for (row, word) in widened[1..][..height].iter_mut().enumerate() {
                *word = widen(left[row], middle[row], right[row]);
            }

            let zeros = self.plane.strip_mut(strip);
            // A fixed number of rows is cleared, because that compiles to a few stores, and a
            // varying number to a call of `memset`.
            zeros[..ROWS_ABOVE].fill(0);
            zeros[rows - MOST_ROWS_BELOW..].fill(0);
            let on_board = board.columns_in(strip);
            for (row, word) in zeros[ROWS_ABOVE..][..height].iter_mut().enumerate() {
                *word = on_board & !three_rows(widened, row);
            }
        }
    }

    /// `board` must be the one that [`Self::find`] was last given.
    #[inline(always)]
    pub fn count_isolated(&self, board: &Board) -> usize {
        let height = board.height();
        let zeros = |strip| &self.strip(strip)[ROWS_ABOVE - 1..][..height + 2];
        let mut isolated = 0;
        for strip in 0..board.strips() {
            let left = zeros(strip.wrapping_sub(1));
            let middle = zeros(strip);
            let right = zeros(strip + 1);
            let on_board = board.columns_in(strip);
            for (row, mines) in board.strip(strip).unwrap_or_default().iter().enumerate() {
                let revealed =
                    widen(three_rows(left, row), three_rows(middle, row), three_rows(right, row));
                isolated += (on_board & !mines & !revealed).count_ones() as usize;
            }
        }
        isolated
    }

    /// The number of rows, with the empty ones. It is even.
    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.plane.rows
    }

    #[inline(always)]
    pub fn strips(&self) -> usize {
        self.plane.strips
    }

    /// A strip's word for each row. A strip that is off the board has no zeros.
    #[inline(always)]
    pub fn strip(&self, strip: usize) -> &[u64] {
        if strip < self.strips() {
            self.plane.strip(strip)
        } else {
            &self.empty_strip[..self.rows()]
        }
    }
}

/// Spreads the bits of a word one column both ways. `left` and `right` are the words beside it.
#[inline(always)]
fn widen(left: u64, middle: u64, right: u64) -> u64 {
    from_left(middle, left) | middle | middle >> 1 | right << 63
}

/// The bits that are set in any of three rows, from `first` on.
#[inline(always)]
fn three_rows(strip: &[u64], first: usize) -> u64 {
    strip[first] | strip[first + 1] | strip[first + 2]
}
