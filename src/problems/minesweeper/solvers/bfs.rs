//! The `bfs` solver, which plays the game. Each mine adds one to its neighbours' counts. Each
//! hidden *zero* (a safe cell whose count is 0) is then clicked, and reveals cells breadth first.
//! Every safe cell that stays hidden takes one more click.

use std::collections::VecDeque;

use crate::problems::minesweeper::board::{Board, Clicks};

const NEIGHBOUR_STEPS: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

pub(super) fn solve(board: &Board) -> Clicks {
    let height = board.height();
    let width = board.width();
    // A step off the top or the left wraps round to a huge index, which the filter drops too.
    let neighbours = |row: usize, column: usize| {
        NEIGHBOUR_STEPS
            .iter()
            .map(move |&(down, right)| {
                (row.wrapping_add_signed(down), column.wrapping_add_signed(right))
            })
            .filter(|&(row, column)| row < height && column < width)
    };

    let mut counts = vec![0u8; height * width];
    let mut hidden = vec![true; height * width];
    for row in 0..height {
        for column in (0..width).filter(|&column| board.is_mine(row, column)) {
            hidden[row * width + column] = false;
            neighbours(row, column).for_each(|(row, column)| counts[row * width + column] += 1);
        }
    }

    let mut openings = 0;
    let mut queue = VecDeque::new();
    for start in 0..height * width {
        if counts[start] != 0 || !hidden[start] {
            continue;
        }
        openings += 1;
        hidden[start] = false;
        queue.push_back((start / width, start % width));
        while let Some((row, column)) = queue.pop_front() {
            for (row, column) in neighbours(row, column) {
                let cell = row * width + column;
                if std::mem::take(&mut hidden[cell]) && counts[cell] == 0 {
                    queue.push_back((row, column));
                }
            }
        }
    }
    Clicks { openings, isolated: hidden.iter().filter(|&&hidden| hidden).count() }
}
