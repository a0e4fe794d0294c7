//! The reference solver. It follows the problem's definition as directly as it can, and every other
//! solver is compared with it.
//!
//! A *zero* is a safe cell with no mine beside it. Each connected region of zeros, or *opening*,
//! takes one click. So does each *isolated* cell: a safe cell that is no zero and touches none.

use crate::problems::minesweeper::board::{Board, Clicks};

pub(super) fn solve(board: &Board) -> Clicks {
    let height = board.height();
    let width = board.width();
    let cells = || (0..height).flat_map(|row| (0..width).map(move |column| (row, column)));
    // A cell's block is the cell and its neighbours.
    let block = |(row, column): (usize, usize)| {
        let columns = column.saturating_sub(1)..width.min(column + 2);
        let rows = row.saturating_sub(1)..height.min(row + 2);
        rows.flat_map(move |row| columns.clone().map(move |column| (row, column)))
    };
    let is_mine = |(row, column)| board.is_mine(row, column);
    let index = |(row, column)| row * width + column;

    let mut zero: Vec<bool> = cells().map(|cell| !block(cell).any(is_mine)).collect();
    let isolated = cells()
        .filter(|&cell| !is_mine(cell) && !block(cell).any(|near| zero[index(near)]))
        .count();

    // Count each region of zeros while erasing it.
    let mut openings = 0;
    let mut pending = Vec::new();
    for start in cells() {
        if std::mem::take(&mut zero[index(start)]) {
            openings += 1;
            pending.push(start);
        }
        while let Some(cell) = pending.pop() {
            pending.extend(block(cell).filter(|&near| std::mem::take(&mut zero[index(near)])));
        }
    }
    Clicks { openings, isolated }
}
