//! The `bitboard` solver, the fastest for omok. It treats each colour's stones as one 361-bit number,
//! in which a step in any direction is a shift. `Wide` is such a number in vector registers.
//!
//! A *link* joins a stone to the next one of its colour, so both colours are handled at once.
//! A five is four links in a row, with no link before or after.
//!
//! ```text
//! stones       X X X X X . O O O O O O
//! links        1 1 1 1 . . 1 1 1 1 1 .     the next stone has the same colour
//! four links   1 . . . . . 1 1 . . . .     two shifts and two ANDs
//! fives        1 . . . . . . . . . . .     no such bit one step before or after
//! ```

use crate::problems::omok::answer::{Direction, Five, Fives};
use crate::problems::omok::board::{Bits, Board, Colour, POINTS, SIDE};
use crate::simd::cpu::{Cpu, dispatch};
use crate::simd::operations::Simd;

/// The points from which a step to the right, or to the left, stays in the same row.
const NOT_LAST_COLUMN: Bits = all_but_column(SIDE - 1);
const NOT_FIRST_COLUMN: Bits = all_but_column(0);
const ANYWHERE: Bits = [u64::MAX; 8];

#[inline]
pub(super) fn solve(cpu: Cpu, board: &Board) -> Fives {
    // Most boards have no five, and then nothing needs to leave the vector registers.
    let has_five = dispatch!(cpu, |simd| {
        let [right, down, down_right, down_left] = top_stones(simd, board);
        !simd.is_zero(simd.or(simd.or(right, down), simd.or(down_right, down_left)))
    });
    if has_five { list_fives(cpu, board) } else { Fives::default() }
}

/// For each direction, marks the stone of each five that comes first in reading order. The
/// directions are right, down, down-right and down-left.
#[inline(always)]
fn top_stones<S: Simd>(simd: S, board: &Board) -> [S::Wide; 4] {
    let stones = [simd.wide(board.bits(Colour::Black)), simd.wide(board.bits(Colour::White))];
    [
        fives_along(simd, stones, 1, &NOT_LAST_COLUMN),
        fives_along(simd, stones, SIDE as u32, &ANYWHERE),
        fives_along(simd, stones, SIDE as u32 + 1, &NOT_LAST_COLUMN),
        fives_along(simd, stones, SIDE as u32 - 1, &NOT_FIRST_COLUMN),
    ]
}

/// Marks the first stone of each five in one direction. A step in that direction is `step` bits,
/// and `can_step` has the points from which it does not wrap into another row.
#[inline(always)]
fn fives_along<S: Simd>(
    simd: S,
    [black, white]: [S::Wide; 2],
    step: u32,
    can_step: &Bits,
) -> S::Wide {
    let black_links = simd.and(black, simd.shift_down(black, step));
    let white_links = simd.and(white, simd.shift_down(white, step));
    let links = simd.and(simd.or(black_links, white_links), simd.wide(can_step));
    let two_links = simd.and(links, simd.shift_down(links, step));
    let four_links = simd.and(two_links, simd.shift_down(two_links, 2 * step));
    let in_overline = simd.or(simd.shift_down(four_links, step), simd.shift_up(four_links, step));
    simd.and_not(four_links, in_overline)
}

/// The slow path, for a board that has a five: turns each marked bit into a `Five`.
#[inline(never)]
fn list_fives(cpu: Cpu, board: &Board) -> Fives {
    let found = dispatch!(cpu, |simd| top_stones(simd, board).map(|wide| simd.words(wide)));
    let directions = [Direction::Right, Direction::Down, Direction::DownRight, Direction::UpRight];
    let mut fives = Vec::new();
    for (direction, words) in directions.into_iter().zip(found) {
        for (index, mut word) in words.into_iter().enumerate() {
            while word != 0 {
                let top = 64 * index + word.trailing_zeros() as usize;
                word &= word - 1;
                // The answer names a rising five by its leftmost stone, which is its bottom one.
                let first =
                    if direction == Direction::UpRight { top + 4 * (SIDE - 1) } else { top };
                let (row, column) = (first / SIDE, first % SIDE);
                let colour = board.stone(row, column);
                fives.extend(colour.map(|colour| Five { row, column, direction, colour }));
            }
        }
    }
    Fives::new(fives)
}

const fn all_but_column(column: usize) -> Bits {
    let mut bits = ANYWHERE;
    let mut point = column;
    while point < POINTS {
        bits[point / 64] &= !(1 << (point % 64));
        point += SIDE;
    }
    bits
}
