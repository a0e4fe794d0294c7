//! Step 1: the zeros are what the mines do not reach, and the isolated cells are the safe cells
//! that the zeros do not reach.

use super::plane::{BLOCK, Plane, from_left};
use crate::minesweeper::Board;

/// Gives the zeros and the number of isolated cells.
///
/// The plane has an empty row above the board, at least one below, and an empty strip on the left.
/// At least one empty column follows the last, so that every contour closes.
#[inline(always)]
pub(super) fn find(board: &Board) -> (Plane, usize) {
    let height = board.height();
    let mut zeros = Plane::new((height + 1).next_multiple_of(BLOCK) + 1, board.width() / 64 + 2);
    let mut scratch = vec![0; 2 * height + 2];
    let (nothing, wide) = scratch.split_at_mut(height);
    let mines = |strip| board.strip(strip).unwrap_or(nothing);

    for strip in 0..board.strips() {
        widen(
            [mines(strip.wrapping_sub(1)), mines(strip), mines(strip + 1)],
            &mut wide[1..=height],
        );
        let on_board = board.columns_in(strip);
        for (zero, reached) in zeros.strip_mut(strip + 1)[1..].iter_mut().zip(heighten(wide)) {
            *zero = on_board & !reached;
        }
    }

    let mut isolated = 0;
    let zeros_in = |strip| if strip < zeros.strips { &zeros.strip(strip)[1..] } else { &*nothing };
    for strip in 0..board.strips() {
        widen([zeros_in(strip), zeros_in(strip + 1), zeros_in(strip + 2)], &mut wide[1..=height]);
        let on_board = board.columns_in(strip);
        for (mine, reached) in mines(strip).iter().zip(heighten(wide)) {
            isolated += (on_board & !mine & !reached).count_ones() as usize;
        }
    }
    (zeros, isolated)
}

/// Spreads each bit of the middle strip, and of its neighbours' edges, one column both ways.
#[inline(always)]
fn widen([left, middle, right]: [&[u64]; 3], wide: &mut [u64]) {
    for (((wide, &left), &middle), &right) in wide.iter_mut().zip(left).zip(middle).zip(right) {
        *wide = from_left(middle, left) | middle | middle >> 1 | right << 63;
    }
}

/// Spreads each bit one row both ways. `wide` has an empty row at each end, which is dropped.
#[inline(always)]
fn heighten(wide: &[u64]) -> impl Iterator<Item = u64> {
    wide.iter().zip(&wide[1..]).zip(&wide[2..]).map(|((above, row), below)| above | row | below)
}
