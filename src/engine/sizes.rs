//! The sizes of the boards that a search has tested: a histogram, and the two extremes. It is a
//! part of `Coverage`, and lets a report say how large the tested boards were.

use std::collections::BTreeMap;

use super::problem::Problem;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sizes {
    /// How many boards had each number of cells, rounded up to a power of four. A 5x5 board counts
    /// under 64.
    pub counts: BTreeMap<usize, u64>,
    /// The smallest and the largest size are `None` until a board has been counted.
    pub smallest: Option<BoardSize>,
    pub largest: Option<BoardSize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BoardSize {
    pub cells: usize,
    /// The problem's summary of the first board with this many cells.
    pub in_words: String,
}

impl Sizes {
    pub fn count<B>(&mut self, problem: &dyn Problem<B>, board: &B) {
        let cells = problem.cells(board);
        let doublings = cells.next_power_of_two().ilog2();
        *self.counts.entry(1 << doublings.next_multiple_of(2)).or_default() += 1;
        self.update_extremes(cells, || problem.summary(board));
    }

    pub fn merge(&mut self, other: &Self) {
        for (&cells, boards) in &other.counts {
            *self.counts.entry(cells).or_default() += boards;
        }
        for size in other.smallest.iter().chain(&other.largest) {
            self.update_extremes(size.cells, || size.in_words.clone());
        }
    }

    /// Records a size if it is a new smallest or largest. `in_words` is called only then.
    fn update_extremes(&mut self, cells: usize, in_words: impl Fn() -> String) {
        if self.smallest.as_ref().is_none_or(|smallest| cells < smallest.cells) {
            self.smallest = Some(BoardSize { cells, in_words: in_words() });
        }
        if self.largest.as_ref().is_none_or(|largest| cells > largest.cells) {
            self.largest = Some(BoardSize { cells, in_words: in_words() });
        }
    }
}
