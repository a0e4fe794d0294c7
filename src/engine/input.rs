//! `Input`, which is what a subject gets in one run: one or more boards, also called cases. This
//! file also has the steps that shrink a whole input, which `reduce.rs` uses.

use std::hash::{Hash, Hasher};

use super::shrink::{Candidates, Rank, Shrink, halvings};

/// Where a board came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    /// The board's number among all the boards of the search, from 1.
    pub case: u64,
    pub shape: &'static str,
}

#[derive(Clone, Debug)]
pub(crate) struct Input<B> {
    /// The input's number among all the inputs of the search, from 0.
    pub number: u64,
    pub boards: Vec<B>,
    /// There is one origin for each board, in the same order.
    pub origins: Vec<Origin>,
}

impl<B: Clone> Input<B> {
    pub fn of_one(board: B, shape: &'static str) -> Self {
        Self { number: 0, boards: vec![board], origins: vec![Origin { case: 1, shape }] }
    }

    /// A copy with only the cases whose index `keeps` accepts.
    fn keeping(&self, keeps: impl Fn(usize) -> bool) -> Self {
        let kept = (0..self.boards.len()).filter(|&case| keeps(case));
        let (boards, origins) =
            kept.map(|case| (self.boards[case].clone(), self.origins[case])).unzip();
        Self { number: self.number, boards, origins }
    }
}

impl<B: Hash> Hash for Input<B> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.boards.hash(hasher);
    }
}

/// Shrinks a whole input, given the problem's steps for shrinking one board. Pass 0 drops cases,
/// and pass `n + 1` applies the problem's pass `n` to one case at a time.
pub(crate) struct InputShrinker<'a, B>(pub &'a dyn Shrink<B>);

impl<B: Clone> InputShrinker<'_, B> {
    /// Offers each case alone, and then the input without a half of its cases, a quarter, and so
    /// on.
    fn with_fewer_cases<'a>(&'a self, input: Input<B>) -> Candidates<'a, Input<B>> {
        let count = input.boards.len();
        let mut singles: Vec<_> = if count > 1 { (0..count).collect() } else { Vec::new() };
        // Boards of up to 1,000 cells go first, since they are quicker to try and to shrink.
        singles.sort_by_key(|&case| self.0.cells(&input.boards[case]) > 1000);
        // A step is `(are_kept, cases)`: keep only this range of cases, or else drop it.
        let only = singles.into_iter().map(|case| (true, case..case + 1));
        let without = halvings(count / 2).flat_map(|cases| {
            (0..count).step_by(cases).map(move |start| (false, start..start + cases))
        });
        Candidates::from_steps(only.chain(without).collect(), move |(are_kept, cases)| {
            Some(input.keeping(|case| cases.contains(&case) == *are_kept))
        })
    }

    /// Offers the input with one of its cases made simpler.
    fn with_a_simpler_case<'a>(
        &'a self,
        input: Input<B>,
        pass: usize,
    ) -> Option<Candidates<'a, Input<B>>> {
        let offers = input.boards.iter().map(|board| self.0.simpler(board, pass));
        let offers: Vec<_> = offers.collect::<Option<_>>()?;
        let count = offers.iter().map(|offer| offer.count).sum();
        // The candidates of all the cases are numbered as one list. Find the case that has `index`.
        let nth = move |mut index: usize| {
            let mut case = 0;
            while index >= offers[case].count {
                (index, case) = (index - offers[case].count, case + 1);
            }
            let board = (offers[case].nth)(index)?;
            let (before, after) = (&input.boards[..case], &input.boards[case + 1..]);
            let boards = before.iter().cloned().chain([board]).chain(after.iter().cloned());
            Some(Input { boards: boards.collect(), origins: input.origins.clone(), ..input })
        };
        Some(Candidates { count, nth: Box::new(nth) })
    }
}

impl<B: Clone> Shrink<Input<B>> for InputShrinker<'_, B> {
    fn simpler<'a>(&'a self, input: &Input<B>, pass: usize) -> Option<Candidates<'a, Input<B>>> {
        match pass.checked_sub(1) {
            None => Some(self.with_fewer_cases(input.clone())),
            Some(pass) => self.with_a_simpler_case(input.clone(), pass),
        }
    }

    fn rank(&self, input: &Input<B>) -> Rank {
        let ranks = input.boards.iter().map(|board| self.0.rank(board));
        ranks.fold(Rank::default(), |sum, rank| Rank {
            illegal: sum.illegal || rank.illegal,
            irregularities: sum.irregularities + rank.irregularities,
            size: sum.size + rank.size,
            clutter: sum.clutter.saturating_add(rank.clutter),
            distance: sum.distance.saturating_add(rank.distance),
        })
    }

    fn cells(&self, input: &Input<B>) -> usize {
        input.boards.iter().map(|board| self.0.cells(board)).sum()
    }
}
