//! The `dfs` solver. It clicks each hidden *zero* (a safe cell with no mine beside it), and reveals
//! cells depth first. Every safe cell that stays hidden takes one more click.
//!
//! A wall around the grid replaces bounds checks. An explicit stack replaces recursion, which would
//! overflow on an empty 300x300 board.

use crate::problems::minesweeper::board::{Board, Clicks};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Zero,
    /// A hidden safe cell with a mine beside it.
    Number,
    /// Nothing is left to do here: it is a wall, a mine, or a cell that is already revealed.
    Done,
}

pub(super) fn solve(board: &Board) -> Clicks {
    let stride = board.width() + 2;
    let mut mines = vec![false; (board.height() + 2) * stride];
    for row in 0..board.height() {
        for column in 0..board.width() {
            mines[(row + 1) * stride + column + 1] = board.is_mine(row, column);
        }
    }
    let around = |at: usize| {
        let above = at - stride;
        let below = at + stride;
        [above - 1, above, above + 1, at - 1, at + 1, below - 1, below, below + 1]
    };

    let mut grid = vec![Cell::Done; mines.len()];
    for row in 1..=board.height() {
        for at in row * stride + 1..=row * stride + board.width() {
            let sees_mine = around(at).iter().fold(false, |seen, &near| seen | mines[near]);
            grid[at] = match (mines[at], sees_mine) {
                (true, _) => Cell::Done,
                (false, true) => Cell::Number,
                (false, false) => Cell::Zero,
            };
        }
    }

    let mut openings = 0;
    let mut stack = Vec::new();
    for start in 0..grid.len() {
        if grid[start] != Cell::Zero {
            continue;
        }
        openings += 1;
        grid[start] = Cell::Done;
        stack.push(start);
        while let Some(at) = stack.pop() {
            for near in around(at) {
                if std::mem::replace(&mut grid[near], Cell::Done) == Cell::Zero {
                    stack.push(near);
                }
            }
        }
    }
    Clicks { openings, isolated: grid.iter().filter(|&&cell| cell == Cell::Number).count() }
}
