//! The minesweeper boards that `gridfuzz diff --exhaustive` goes through.

use super::board::Board;
use crate::engine::enumeration::BoardSet;

/// Every board of every size up to 5x5, smallest first.
pub(super) fn sets() -> Vec<BoardSet<Board>> {
    let mut sizes: Vec<_> =
        (1..=5).flat_map(|height| (1..=5).map(move |width| (height, width))).collect();
    sizes.sort_by_key(|(height, width)| height * width);
    let set = |(height, width): (usize, usize)| BoardSet {
        count: 1 << (height * width),
        // A board's number is its mines: one bit for each cell, in reading order.
        board: Box::new(move |mines| {
            Board::from_word_fn(height, width, |row, _| mines >> (row * width))
        }),
    };
    sizes.into_iter().map(set).collect()
}
