//! Judge inputs of one or more cases: how a run's boards are grouped into them, and how they shrink.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use crate::harness::finding::Origin;
use crate::harness::mix::Mix;
use crate::problem::{Problem, Scope, Shape};
use crate::shrink::{Rank, Shrink, halvings};

/// The number of cases in successive inputs, where the judge allows as many.
const CASES: [u64; 12] = [1, 2, 3, 5, 8, 20, 1, 13, 4, 20, 10, 20];
/// The one input that is as large as the judge's can be. It is slow, so cheaper ones come first.
const HEAVY_INPUT: u64 = 21;

pub(crate) struct Input<P: Problem> {
    pub boards: Vec<P::Board>,
    /// Where each board came from.
    pub origins: Vec<Origin>,
}

pub(crate) enum Inputs<P: Problem> {
    Generated {
        mix: Mix<P>,
        heavy: Mix<P>,
    },
    /// The boards of a file, which are run as they are.
    Given(Vec<P::Board>),
}

impl<P: Problem> Inputs<P> {
    pub fn generated(seed: u64, only: Option<&'static Shape<P::Board>>) -> Self {
        let heaviest = only.or(P::SHAPES.iter().find(|shape| shape.name == P::HEAVIEST_SHAPE));
        Self::Generated {
            mix: Mix::new(seed, Scope::Judge, only),
            heavy: Mix::new(seed, Scope::Judge, heaviest),
        }
    }

    /// The indices of the boards in an input.
    pub(super) fn span(&self, number: u64) -> Range<u64> {
        let most = P::CASES_PER_INPUT as u64;
        if let Self::Given(boards) = self {
            return number * most..(boards.len() as u64).min((number + 1) * most);
        }
        let boards_in =
            |inputs: usize| CASES[..inputs].iter().map(|&cases| cases.min(most)).sum::<u64>();
        let cycle = CASES.len() as u64;
        let start = |number: u64| {
            number / cycle * boards_in(CASES.len()) + boards_in((number % cycle) as usize)
        };
        start(number)..start(number + 1)
    }

    /// An input, without the boards from index `end` on.
    pub(super) fn nth(&self, number: u64, end: u64) -> Input<P> {
        let case = |index: u64| {
            let (shape, board) = match self {
                Self::Generated { heavy, .. } if number == HEAVY_INPUT => heavy.nth(index),
                Self::Generated { mix, .. } => mix.nth(index),
                Self::Given(boards) => ("given", boards[index as usize].clone()),
            };
            (board, Origin { case: index + 1, shape })
        };
        let (boards, origins) =
            self.span(number).take_while(|&index| index < end).map(case).unzip();
        Input { boards, origins }
    }
}

impl<P: Problem> Input<P> {
    pub(super) fn text(&self) -> String {
        P::write_input(&self.boards)
    }

    pub(super) fn answers(&self) -> Vec<P::Verdict> {
        self.boards.iter().filter_map(|board| P::verdict(&P::reference(board))).collect()
    }

    fn keeping(&self, keeps: impl Fn(usize) -> bool) -> Self {
        let kept = (0..self.boards.len()).filter(|&case| keeps(case));
        let (boards, origins) =
            kept.map(|case| (self.boards[case].clone(), self.origins[case])).unzip();
        Self { boards, origins }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Step<S> {
    /// Keeps only this case.
    Only(usize),
    Drop {
        start: usize,
        cases: usize,
    },
    /// Shrinks one case's board.
    Within(usize, S),
}

impl<P: Problem> Shrink for Input<P> {
    type Step = Step<<P::Board as Shrink>::Step>;
    const PASSES: usize = 1 + P::Board::PASSES;

    fn steps(&self, pass: usize) -> Vec<Self::Step> {
        let count = self.boards.len();
        if let Some(pass) = pass.checked_sub(1) {
            let within = |case: usize| {
                self.boards[case].steps(pass).into_iter().map(move |step| Step::Within(case, step))
            };
            return (0..count).flat_map(within).collect();
        }
        // Small boards are quicker to try and to shrink.
        let mut singles: Vec<usize> = (0..count).collect();
        singles.sort_by_key(|&case| self.boards[case].cells() > 1000);
        let drops = |cases| (0..count).step_by(cases).map(move |start| Step::Drop { start, cases });
        singles.into_iter().map(Step::Only).chain(halvings(count / 2).flat_map(drops)).collect()
    }

    fn apply(&self, step: Self::Step) -> Self {
        match step {
            Step::Only(only) => self.keeping(|case| case == only),
            Step::Drop { start, cases } => {
                self.keeping(|case| !(start..start + cases).contains(&case))
            }
            Step::Within(case, step) => {
                let mut input = self.clone();
                input.boards[case] = self.boards[case].apply(step);
                input
            }
        }
    }

    fn rank(&self) -> Rank {
        self.boards.iter().map(Shrink::rank).fold(Rank::default(), |sum, rank| Rank {
            illegal: sum.illegal || rank.illegal,
            size: sum.size + rank.size,
            clutter: sum.clutter + rank.clutter,
            distance: sum.distance + rank.distance,
        })
    }

    fn cells(&self) -> usize {
        self.boards.iter().map(Shrink::cells).sum()
    }
}

impl<P: Problem> Clone for Input<P> {
    fn clone(&self) -> Self {
        self.keeping(|_| true)
    }
}

impl<P: Problem> Hash for Input<P> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.boards.hash(hasher);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::minesweeper::Minesweeper;

    #[test]
    fn inputs_take_every_board_once_and_one_is_the_heaviest() {
        let inputs = Inputs::<Minesweeper>::generated(1, None);
        let cases =
            (0..30).flat_map(|number| inputs.nth(number, 250).origins).map(|origin| origin.case);
        assert_eq!(Vec::from_iter(cases), Vec::from_iter(1..=250));
        assert_eq!(inputs.nth(HEAVY_INPUT, u64::MAX).cells(), 20 * 300 * 300);
    }
}
