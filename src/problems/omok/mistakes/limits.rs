//! Deliberately wrong omok solvers that fail at the extremes: special cases, narrow integers and
//! fixed buffers. In each entry, `solve` makes the mistake, and `witness` is a board that shows it.
//!
//! They are built from the parts in `scan.rs`, where `first_winner(fives(board))` is the right
//! answer. A *ray* is the line of equal stones from one stone in one direction.

use super::scan::*;
use super::witness::{Mistake, black_run};
use crate::problems::omok::answer::Response;
use crate::problems::omok::board::Colour::{Black, White};
use crate::problems::omok::board::{Board, Colour};

/// Answers that nobody wins if `shortcut` is true, and gives the right answer otherwise.
fn no_winner_if(board: &Board, shortcut: bool) -> Response {
    if shortcut { Response::NoWinner } else { first_winner(fives(board)) }
}

pub(super) const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "sixteen-bit-rows",
        about: "Each row is kept in 16 bits, which drops the last three columns.",
        solve: |board| {
            let read = |point: Point| if point.1 < 16 { stone_at(board, point) } else { 0 };
            first_winner(rays_read_by(read).filter(Ray::is_five))
        },
        witness: || black_run((1, 13), (1, 17)),
    },
    Mistake {
        name: "three-bit-length",
        about: "Lengths are packed into three bits, so a run of 13 counts as 5.",
        solve: |board| first_winner(rays(board).filter(|ray| ray.is_whole && ray.length % 8 == 5)),
        witness: || black_run((1, 1), (1, 13)),
    },
    Mistake {
        name: "empty-board-crash",
        about: "The search starts from the first stone, and an empty board has none.",
        solve: |board| {
            let stones: Vec<Point> =
                points().filter(|&point| stone_at(board, point) != 0).collect();
            let from = stones[0];
            first_winner(fives(board).filter(|ray| ray.start >= from))
        },
        witness: || Board::EMPTY,
    },
    Mistake {
        name: "full-board-is-draw",
        about: "A full board is called a draw before anyone looks for a five.",
        solve: |board| no_winner_if(board, board.stone_count() == 361),
        witness: || {
            let pairs = Board::from_fn(|row, column| Some(Colour::BOTH[(row + column / 2) % 2]));
            pairs.and(Black, (1, 1), (1, 5)).and(White, (1, 6), (1, 6))
        },
    },
    Mistake {
        name: "nine-stones-needed",
        about: "Fewer than nine stones are taken to mean no winner, as in a game played in turns.",
        solve: |board| no_winner_if(board, board.stone_count() < 9),
        witness: || black_run((1, 1), (1, 5)),
    },
    Mistake {
        name: "no-black-no-game",
        about: "Black moves first, so a board without a black stone is taken for an empty one.",
        solve: |board| no_winner_if(board, board.count(Black) == 0),
        witness: || Board::EMPTY.and(White, (1, 1), (1, 5)),
    },
    Mistake {
        name: "last-mover-wins",
        about: "The winner is worked out from the stone counts, as in a game played in turns.",
        solve: |board| {
            let colour = if board.count(Black) > board.count(White) { 1 } else { 2 };
            first_winner(fives(board).map(|ray| Ray { colour, ..ray }))
        },
        witness: || black_run((1, 1), (1, 5)).and(White, (2, 1), (2, 4)).and(White, (3, 1), (3, 1)),
    },
    Mistake {
        name: "stone-list-too-small",
        about: "Each colour's list has room for 181 stones, half the board.",
        solve: |board| {
            let mut lists = [[(0, 0); 181]; 2];
            for (list, colour) in lists.iter_mut().zip([1, 2]) {
                let stones = points().filter(|&point| stone_at(board, point) == colour);
                stones.enumerate().for_each(|(index, point)| list[index] = point);
            }
            first_winner(fives(board))
        },
        witness: || {
            Board::from_fn(|row, column| {
                (row % 2 == 0 && row / 2 * 19 + column < 182).then_some(Black)
            })
        },
    },
    Mistake {
        name: "empty-row-ends-scan",
        about: "The scan stops at the first empty row below a stone.",
        solve: |board| {
            let is_empty = |row: &i32| (0..19).all(|column| stone_at(board, (*row, column)) == 0);
            let end = (0..19).skip_while(is_empty).find(is_empty).unwrap_or(19);
            first_winner(fives(board).filter(|ray| ray.start.0 < end))
        },
        witness: || black_run((1, 1), (1, 1)).and(Black, (3, 1), (3, 5)),
    },
];
