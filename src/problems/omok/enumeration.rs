//! The omok boards that `gridfuzz diff --exhaustive` goes through.

use super::board::{Board, Colour};
use super::runs::{Run, on_board};
use crate::engine::enumeration::BoardSet;

/// Every pattern of one colour on every row, column and diagonal, shortest lines first.
pub(super) fn sets() -> Vec<BoardSet<Board>> {
    let mut lines = Vec::new();
    for colour in Colour::BOTH {
        // On a board full of one colour, the runs of stones are exactly the lines from edge to
        // edge.
        let full = Board::from_fn(|_, _| Some(colour));
        lines.extend(full.runs_of_at_least(1));
    }
    lines.sort_by_key(|line| line.length);
    let set = |line: Run| BoardSet {
        count: 1 << line.length,
        // A board's number is its pattern: bit `i` puts a stone on point `i` of the line.
        board: Box::new(move |pattern| {
            let points = crate::bits::ones(pattern).filter_map(|bit| on_board(line.at(bit as i32)));
            let mut board = Board::EMPTY;
            points.for_each(|(row, column)| board.set(row, column, Some(line.colour)));
            board
        }),
    };
    lines.into_iter().map(set).collect()
}
