//! Deliberately wrong omok solvers that fail at the edges and in the corners. In each entry,
//! `solve` makes the mistake, and `witness` is a board that shows it, with points counted from 1.
//!
//! They are built from the parts in `scan.rs`, where `first_winner(fives(board))` is the right
//! answer. A *ray* is the line of equal stones from one stone in one direction.

use super::scan::*;
use super::witness::{Mistake, black_run};
use crate::problems::omok::board::Colour::Black;

pub(super) const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "reads-past-edge",
        about: "The look behind a five guards against row -1, but not against row 19.",
        solve: |board| {
            let rows = board.to_rows();
            first_winner(rays(board).filter(|ray| ray.length == 5).filter(|ray| {
                let (row, column) = ray.point(-1);
                row < 0 || column < 0 || rows[row as usize][column as usize] != ray.colour
            }))
        },
        witness: || black_run((19, 2), (15, 6)),
    },
    Mistake {
        name: "mirrored-bounds",
        about: "A rising five must pass bounds that were written for walking it from the top.",
        solve: |board| {
            first_winner(fives(board).filter(|ray| ray.step != RISING || ray.start.1 >= 4))
        },
        witness: || black_run((5, 1), (1, 5)),
    },
    Mistake {
        name: "wraps-into-next-row",
        about: "Columns are not checked on a flat array, so a line of stones goes on in the next row.",
        solve: |board| {
            let flat = |(row, column): Point| {
                stone_at(board, (row + column.div_euclid(19), column.rem_euclid(19)))
            };
            first_winner(rays_read_by(flat).filter(Ray::is_five))
        },
        witness: || black_run((1, 16), (1, 19)).and(Black, (2, 1), (2, 1)),
    },
    Mistake {
        name: "negative-index",
        about: "As in Python, index -1 reads the far side, where a stone spoils the five.",
        solve: |board| {
            let from_end = |index: i32| if index < 0 { index + 19 } else { index };
            first_winner(fives(board).filter(|ray| {
                let (row, column) = ray.point(-1);
                stone_at(board, (from_end(row), from_end(column))) != ray.colour
            }))
        },
        witness: || black_run((1, 1), (1, 5)).and(Black, (1, 19), (1, 19)),
    },
    Mistake {
        name: "last-run-unchecked",
        about: "A run is judged when the next begins, so one that reaches the edge never is.",
        solve: |board| {
            walk_lines(board, |line| five_on(line).filter(|(_, start)| start + 5 < line.len()))
        },
        witness: || black_run((5, 1), (1, 5)),
    },
    Mistake {
        name: "edge-overline-wins",
        about: "The look behind tests `> 0`, so it misses a sixth stone in the first row or column.",
        solve: |board| {
            let is_unseen = |(row, column): Point| row == 0 || column == 0;
            first_winner(
                rays(board)
                    .filter(|ray| ray.length == 5 && (ray.is_whole || is_unseen(ray.point(-1)))),
            )
        },
        witness: || black_run((1, 1), (1, 6)),
    },
    Mistake {
        name: "starts-stop-at-15",
        about: "Both loops stop at 15 for every direction, which loses the last rows and columns.",
        solve: |board| {
            first_winner(fives(board).filter(|ray| ray.start.0 < 15 && ray.start.1 < 15))
        },
        witness: || black_run((1, 16), (5, 16)),
    },
    Mistake {
        name: "shortest-diagonals-skipped",
        about: "Only diagonals longer than five are searched.",
        solve: |board| walk_lines(board, |line| if line.len() > 5 { five_on(line) } else { None }),
        witness: || black_run((5, 1), (1, 5)),
    },
    Mistake {
        name: "origin-means-none",
        about: "The point (0, 0) stands for `not found`, so a five that starts there is lost.",
        solve: |board| first_winner(fives(board).filter(|ray| ray.start != (0, 0))),
        witness: || black_run((1, 1), (1, 5)),
    },
    Mistake {
        name: "last-point-unread",
        about: "Only 360 numbers are read, so the bottom right point is always empty.",
        solve: |board| {
            let read = |point| if point == (18, 18) { 0 } else { stone_at(board, point) };
            first_winner(rays_read_by(read).filter(Ray::is_five))
        },
        witness: || black_run((15, 15), (19, 19)),
    },
    Mistake {
        name: "bottom-left-start-skipped",
        about: "Rising diagonals start from a loop that stops one short of the bottom left point.",
        solve: |board| {
            first_winner(fives(board).filter(|ray| (ray.start, ray.step) != ((18, 0), RISING)))
        },
        witness: || black_run((19, 1), (15, 5)),
    },
];
