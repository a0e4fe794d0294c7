//! The `linear-scan` solver. It walks each row, column and diagonal once from edge to edge, and
//! measures the runs of equal stones on it. A run of exactly five wins.

use crate::problems::omok::answer::{Direction, Five, Fives};
use crate::problems::omok::board::{Board, Colour, SIDE};

pub(super) fn solve(board: &Board) -> Fives {
    let rows = board.to_rows();
    let mut fives = Vec::new();
    for line in 0..SIDE {
        scan(&rows, &mut fives, Direction::Right, SIDE, |step| (line, step));
        scan(&rows, &mut fives, Direction::Down, SIDE, |step| (step, line));
    }
    // `skipped` is how far from a corner the diagonal starts. Any further, it is shorter than five.
    for skipped in 0..=SIDE - 5 {
        let length = SIDE - skipped;
        let bottom = SIDE - 1;
        scan(&rows, &mut fives, Direction::DownRight, length, |step| (skipped + step, step));
        scan(&rows, &mut fives, Direction::UpRight, length, |step| (bottom - skipped - step, step));
        if skipped > 0 {
            scan(&rows, &mut fives, Direction::DownRight, length, |step| (step, skipped + step));
            scan(&rows, &mut fives, Direction::UpRight, length, |step| {
                (bottom - step, skipped + step)
            });
        }
    }
    Fives::new(fives)
}

/// Adds the fives on one line of `length` points. `point` gives the row and column of each.
fn scan(
    rows: &[[u8; SIDE]; SIDE],
    fives: &mut Vec<Five>,
    direction: Direction,
    length: usize,
    point: impl Fn(usize) -> (usize, usize),
) {
    // Called when `run` equal points end before step `end`. A stone is 1 or 2, and 0 is empty.
    let mut end_run = |stone: u8, run: usize, end: usize| {
        if run == 5 && stone != 0 {
            let (row, column) = point(end - 5);
            let colour = if stone == 1 { Colour::Black } else { Colour::White };
            fives.push(Five { row, column, direction, colour });
        }
    };
    let mut previous = 0;
    let mut run = 0;
    for step in 0..length {
        let (row, column) = point(step);
        if rows[row][column] != previous {
            end_run(previous, run, step);
            previous = rows[row][column];
            run = 0;
        }
        run += 1;
    }
    end_run(previous, run, length);
}
