//! Deliberately wrong minesweeper solvers, with mistakes about neighbours, edges and the order of
//! clicks. In each entry, `solve` makes the mistake, and `witness` is a board that shows it.
//!
//! A *zero* is a safe cell with no mine beside it, and an *opening* is a connected region of zeros.
//! The closure given to `play` says whether a zero reveals a neighbour, so `|_, _| true` is right.

use std::collections::BTreeSet;

use super::game::{
    Cell, EIGHT_STEPS, FOUR_STEPS, Game, cells, inside, is_mine, mines_around, neighbours,
};
use super::witness::{Mistake, square};

fn shares_a_side(from: Cell, to: Cell) -> bool {
    neighbours(from, &FOUR_STEPS).any(|near| near == to)
}

pub(super) const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "four-way-flood",
        about: "A zero reveals four neighbours instead of eight.",
        solve: |board| Game::new(board).play(shares_a_side),
        witness: || square(3, &[(1, 1), (3, 3)]),
    },
    Mistake {
        name: "diagonal-zeros-split",
        about: "Zeros that touch only at a corner count as separate openings.",
        solve: |board| {
            let zeros = Game::new(board);
            Game::new(board).play(|from, to| shares_a_side(from, to) || !zeros.is_zero(to))
        },
        witness: || square(4, &[(1, 1), (4, 4)]),
    },
    Mistake {
        name: "four-way-count",
        about: "Diagonal mines are left out of a cell's count.",
        solve: |board| {
            Game::with_counting(board, |cell, near| {
                shares_a_side(cell, near) && is_mine(board, near)
            })
            .play(|_, _| true)
        },
        witness: || square(2, &[(1, 1)]),
    },
    Mistake {
        name: "direction-typo",
        about: "A typo in the direction table stops the flood going up and to the right.",
        solve: |board| Game::new(board).play(|from, to| to != (from.0 - 1, from.1 + 1)),
        witness: || square(3, &[(1, 1), (2, 3)]),
    },
    Mistake {
        name: "clicks-in-reading-order",
        about: "Cells are clicked as they come, instead of zeros first.",
        solve: |board| {
            let mut game = Game::new(board);
            let click = |cell| game.is_hidden(cell).then(|| game.click(cell, |_, _| true));
            cells(board).filter_map(click).count() as i64
        },
        witness: || square(3, &[(1, 1)]),
    },
    Mistake {
        name: "rim-stays-hidden",
        about: "The flood reveals zeros but not the numbers around them.",
        solve: |board| {
            let zeros = Game::new(board);
            Game::new(board).play(|_, to| zeros.is_zero(to))
        },
        witness: || square(3, &[(1, 1)]),
    },
    Mistake {
        name: "flood-avoids-first-row",
        about: "The flood tests `row > 0` where it needs `row >= 0`.",
        solve: |board| Game::new(board).play(|_, (row, _)| row > 0),
        witness: || square(2, &[]),
    },
    Mistake {
        name: "last-column-unseen",
        about: "Counting stops one column early, so mines in the last column are not seen.",
        solve: |board| {
            let last = board.width() as i32 - 1;
            Game::with_counting(board, |_, near| near.1 < last && is_mine(board, near))
                .play(|_, _| true)
        },
        witness: || square(2, &[(1, 2)]),
    },
    Mistake {
        name: "count-wraps-rows",
        about: "On a flat array, a row's last cell and the next row's first are neighbours.",
        solve: |board| {
            let width = board.width() as i32;
            let wrapped =
                |(row, column): Cell| (row + column.div_euclid(width), column.rem_euclid(width));
            Game::with_counting(board, |_, near| is_mine(board, wrapped(near))).play(|_, _| true)
        },
        witness: || square(3, &[(2, 1)]),
    },
    Mistake {
        name: "labels-never-merge",
        about: "One labelling pass counts the two arms of a U as two openings.",
        solve: |board| {
            let mut game = Game::new(board);
            game.open_zeros(|_, _| true);
            game.labels_used() as i64 + game.hidden_count()
        },
        witness: || square(3, &[(1, 1)]),
    },
    Mistake {
        name: "shared-rim-counted-twice",
        about: "Each opening's size is subtracted, though two openings can share a number.",
        solve: |board| {
            let mut game = Game::new(board);
            let safe = game.hidden_count();
            let openings = game.open_zeros(|_, _| true);
            let clicks_saved = |opening: &Vec<Cell>| {
                let zeros: Vec<_> = opening.iter().filter(|&&cell| game.is_zero(cell)).collect();
                let numbers: BTreeSet<Cell> = zeros
                    .iter()
                    .flat_map(|&&zero| neighbours(zero, &EIGHT_STEPS))
                    .filter(|&cell| inside(board, cell) && !game.is_zero(cell))
                    .collect();
                (zeros.len() + numbers.len()) as i64 - 1
            };
            safe - openings.iter().map(clicks_saved).sum::<i64>()
        },
        witness: || square(3, &[(1, 1), (3, 3)]),
    },
    Mistake {
        name: "lone-mine-is-zero",
        about: "A mine with no mine beside it has a count of 0, and is clicked like a zero.",
        solve: |board| {
            Game::with_zeros(board, |cell| mines_around(board, cell) == 0).play(|_, _| true)
        },
        witness: || square(1, &[(1, 1)]),
    },
];
