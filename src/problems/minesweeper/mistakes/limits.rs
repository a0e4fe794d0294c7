//! Deliberately wrong minesweeper solvers that fail at the extremes: special cases, narrow
//! integers, fixed buffers and word boundaries. In each entry, `solve` makes the mistake, and
//! `witness` is a board that shows it. An *opening* is a connected region of *zeros*: safe cells
//! with no mine nearby.

use super::game::{Game, cells, fewest_clicks, is_mine, mines_around};
use super::witness::{Mistake, square};
use crate::problems::minesweeper::board::Board;

/// A board with very many openings, each a single zero. The zeros are where both the row and the
/// column are multiples of 4.
fn many_openings(side: usize) -> Board {
    Board::from_fn(side, side, |row, column| {
        row % 4 == 2 && column % 2 == 0 || column % 4 == 2 && row % 2 == 0
    })
}

pub(super) const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "one-cell-shortcut",
        about: "N = 1 is answered with 1, without a look at the cell.",
        solve: |board| if board.width() == 1 { 1 } else { fewest_clicks(board) },
        witness: || square(1, &[(1, 1)]),
    },
    Mistake {
        name: "at-least-one-click",
        about: "A board of nothing but mines is given 1 click instead of 0.",
        solve: |board| fewest_clicks(board).max(1),
        witness: || square(1, &[(1, 1)]),
    },
    Mistake {
        name: "no-mines-no-clicks",
        about: "A board without mines is given 0 clicks instead of 1.",
        solve: |board| if board.mine_count() == 0 { 0 } else { fewest_clicks(board) },
        witness: || square(1, &[]),
    },
    Mistake {
        name: "small-board-shortcut",
        about: "Below 3x3 there is thought to be no room for a zero, so every safe cell is counted.",
        solve: |board| match board.width() {
            side @ ..3 => (side * side - board.mine_count()) as i64,
            _ => fewest_clicks(board),
        },
        witness: || square(2, &[]),
    },
    Mistake {
        name: "one-mine-one-click",
        about: "A board with a single mine is thought to open with one click.",
        solve: |board| {
            if board.mine_count() == 1 && board.width() > 2 { 1 } else { fewest_clicks(board) }
        },
        witness: || square(3, &[(1, 2)]),
    },
    Mistake {
        name: "eight-means-mine",
        about: "Mines are stored as the count 8, so a safe cell amid eight mines is never clicked.",
        solve: |board| {
            let is_eight = |&cell: &_| !is_mine(board, cell) && mines_around(board, cell) == 8;
            fewest_clicks(board) - cells(board).filter(is_eight).count() as i64
        },
        witness: || Board::from_fn(3, 3, |row, column| (row, column) != (1, 1)),
    },
    Mistake {
        name: "no-carry-between-words",
        about: "Rows are 64-bit words, and a mine is not seen from the next word.",
        solve: |board| {
            Game::with_counting(board, |cell, near| {
                cell.1 / 64 == near.1 / 64 && is_mine(board, near)
            })
            .play(|_, _| true)
        },
        witness: || square(65, &[(2, 64)]),
    },
    Mistake {
        name: "shift-by-64",
        about: "A row that fits one word is masked with `(1 << N) - 1`, which is 0 at N = 64.",
        solve: |board| match board.width() {
            width @ ..=64 if 1u64.wrapping_shl(width as u32) - 1 == 0 => 0,
            _ => fewest_clicks(board),
        },
        witness: || square(64, &[]),
    },
    Mistake {
        name: "eight-bit-openings",
        about: "Openings are numbered in a byte, which wraps at 256.",
        solve: |board| {
            let mut game = Game::new(board);
            i64::from(game.open_zeros(|_, _| true).len() as u8) + game.hidden_count()
        },
        witness: || many_openings(61),
    },
    Mistake {
        name: "sixteen-bit-answer",
        about: "The answer is kept in 16 bits, which wrap at 65,536.",
        solve: |board| i64::from(fewest_clicks(board) as u16),
        witness: || Board::from_fn(272, 272, |row, column| row % 3 == 1 && column % 3 == 1),
    },
    Mistake {
        name: "label-table-too-small",
        about: "There is room for 4,096 labels, but 300x300 can have over 11,000 openings.",
        solve: |board| {
            let mut labels = [false; 4096];
            // This panics if there are too many labels, as the mistaken program would.
            labels[..Game::new(board).labels_used()].fill(true);
            fewest_clicks(board)
        },
        witness: || many_openings(257),
    },
    Mistake {
        name: "queue-too-small",
        about: "The flood's queue holds 65,536 cells, but one click can reveal 90,000.",
        solve: |board| {
            let mut game = Game::new(board);
            let openings = game.open_zeros(|_, _| true);
            assert!(
                openings.iter().all(|opening| opening.len() <= 1 << 16),
                "the queue overflowed"
            );
            openings.len() as i64 + game.hidden_count()
        },
        witness: || square(257, &[]),
    },
    Mistake {
        name: "array-one-short",
        about: "Rows count from 1 in an array of 300, which overflows at N = 300.",
        solve: |board| {
            let mut rows_read = [false; 300];
            // This panics at row 300, as the mistaken program would.
            (1..=board.height()).for_each(|row| rows_read[row] = true);
            fewest_clicks(board)
        },
        witness: || square(300, &[]),
    },
];
