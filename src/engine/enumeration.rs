//! A source of inputs for `gridfuzz diff --exhaustive`. It goes through finite sets of boards, such
//! as all 3x3 minesweeper boards, one set after another and with one board in each input.

use super::input::{Input, Origin};
use super::source::Source;
use super::subject::CannotTest;

/// Boards numbered from 0 to `count - 1`.
pub(crate) struct BoardSet<B> {
    pub count: u64,
    /// Makes the board with this number.
    pub board: Box<dyn Fn(u64) -> B + Send + Sync>,
}

pub(crate) struct Enumeration<B> {
    /// Each set, with the number of its first board.
    sets: Vec<(u64, BoardSet<B>)>,
    /// The number of boards to give. A caller may lower it to leave out the last ones.
    pub count: u64,
}

impl<B> Enumeration<B> {
    pub fn new(sets: Vec<BoardSet<B>>) -> Self {
        let mut count = 0;
        let numbered = |set: BoardSet<B>| {
            count += set.count;
            (count - set.count, set)
        };
        Self { sets: sets.into_iter().map(numbered).collect(), count }
    }
}

impl<B> Source<B> for Enumeration<B> {
    fn input(&self, number: u64) -> Result<Option<Input<B>>, CannotTest> {
        // The board is in the last set that starts at or before its number.
        let (first, set) = &self.sets[self.sets.partition_point(|(first, _)| *first <= number) - 1];
        Ok((number < self.count).then(|| Input {
            number,
            boards: vec![(set.board)(number - first)],
            origins: vec![Origin { case: number + 1, shape: "enumerated" }],
        }))
    }
}
