//! Walks each row, column and diagonal once from edge to edge, and measures the runs on it.

use crate::omok::{Board, Direction, Five, Fives, SIDE};

pub(super) fn solve(board: &Board) -> Fives {
    let mut fives = Vec::new();
    for line in 0..SIDE {
        scan(board, &mut fives, Direction::Right, SIDE, |step| (line, step));
        scan(board, &mut fives, Direction::Down, SIDE, |step| (step, line));
    }
    // A diagonal that starts further along an edge is shorter than five.
    for skipped in 0..=SIDE - 5 {
        let (length, bottom) = (SIDE - skipped, SIDE - 1);
        scan(board, &mut fives, Direction::DownRight, length, |step| (skipped + step, step));
        scan(board, &mut fives, Direction::UpRight, length, |step| (bottom - skipped - step, step));
        if skipped > 0 {
            scan(board, &mut fives, Direction::DownRight, length, |step| (step, skipped + step));
            scan(board, &mut fives, Direction::UpRight, length, |step| {
                (bottom - step, skipped + step)
            });
        }
    }
    Fives::new(fives)
}

fn scan(
    board: &Board,
    fives: &mut Vec<Five>,
    direction: Direction,
    length: usize,
    point: impl Fn(usize) -> (usize, usize),
) {
    let (mut current, mut start) = (None, 0);
    // One empty point past the end closes the last run.
    for step in 0..=length {
        let stone =
            (step < length).then(|| point(step)).and_then(|(row, column)| board.stone(row, column));
        if stone == current {
            continue;
        }
        if let (Some(colour), 5) = (current, step - start) {
            let (row, column) = point(start);
            fives.push(Five { row, column, direction, colour });
        }
        (current, start) = (stone, step);
    }
}
