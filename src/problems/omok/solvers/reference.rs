//! The reference solver. It follows the problem's definition as directly as it can, and every other
//! solver is compared with it.
//!
//! A five starts at a stone if the next four in some direction have its colour, and neither the
//! point before it nor the point after those four does.

use crate::problems::omok::answer::{Direction, Five, Fives};
use crate::problems::omok::board::{Board, SIDE};

/// Each direction, with the rows down and the columns right that one step moves.
const DIRECTIONS: [(Direction, isize, isize); 4] = [
    (Direction::Right, 0, 1),
    (Direction::Down, 1, 0),
    (Direction::DownRight, 1, 1),
    (Direction::UpRight, -1, 1),
];

pub(super) fn solve(board: &Board) -> Fives {
    let mut fives = Vec::new();
    for (row, column) in (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| (row, column))) {
        let Some(colour) = board.stone(row, column) else { continue };
        for (direction, down, right) in DIRECTIONS {
            let has_same_colour = |steps: isize| {
                let row = row.wrapping_add_signed(steps * down);
                let column = column.wrapping_add_signed(steps * right);
                row < SIDE && column < SIDE && board.stone(row, column) == Some(colour)
            };
            if (1..5).all(has_same_colour) && !has_same_colour(-1) && !has_same_colour(5) {
                fives.push(Five { row, column, direction, colour });
            }
        }
    }
    Fives::new(fives)
}
