//! The rule `distinct`: no value occurs twice in the grid. `permutation` also requires a grid of n
//! cells to hold the first n values, such as 1 to n.

use std::collections::BTreeSet;

use super::kind::{Kind, Target, Topic, no_proposals};
use super::samples::{Belief, Proposal, SampleGrids};
use crate::canvas::Canvas;
use crate::canvas::rules::{CellRule, Rules};
use crate::engine::entropy::Entropy;
use crate::format::description::words::{LineError, Parsed};

pub(super) const DISTINCT: Kind = Kind {
    keyword: "distinct",
    form: "nothing",
    topic: Topic::Words,
    add: |target, words| add(target, words, false),
    propose: |samples| samples.of_grids(propose),
};

pub(super) const PERMUTATION: Kind = Kind {
    keyword: "permutation",
    add: |target, words| add(target, words, true),
    propose: no_proposals,
    ..DISTINCT
};

/// A smaller grid may hold every number once by chance.
const LEAST_CELLS_OF_A_PERMUTATION: usize = 9;

#[derive(Debug)]
struct Distinct {
    is_permutation: bool,
}

fn add(target: &mut Target, words: &[&str], is_permutation: bool) -> Parsed<()> {
    let [] = words else { return Err(LineError::WrongForm) };
    target.rules()?.is_distinct = true;
    target.add_cell_rule(Distinct { is_permutation })
}

impl CellRule for Distinct {
    fn holds(&self, _: &Rules, canvas: &Canvas) -> bool {
        // A randomly seeded `HashSet` would vary the code coverage, and so make fuzzing
        // unrepeatable.
        let levels: BTreeSet<_> = canvas.cells.iter().collect();
        let are_lowest = levels.last().is_some_and(|&&top| (top as usize) < canvas.cells.len());
        levels.len() == canvas.cells.len() && (are_lowest || !self.is_permutation)
    }

    fn repair(&self, rules: &Rules, canvas: &mut Canvas, _: u32, entropy: &mut dyn Entropy) {
        let count = if self.is_permutation { canvas.cells.len() as u32 } else { u32::MAX };
        let mut levels: Vec<_> = canvas.cells.iter().map(|&level| i64::from(level)).collect();
        make_distinct(&mut levels, (0, i64::from(rules.values.levels.min(count)) - 1), entropy);
        canvas.cells = levels.into_iter().map(|level| level as u32).collect();
    }
}

/// Makes the numbers all different within `least..=most`, as far as there is room. Their order is
/// kept, and each moves as little as it can: `[5, 5, 2]` in `1..=9` may become `[5, 6, 2]`.
pub(super) fn make_distinct(
    numbers: &mut [i64],
    (mut least, most): (i64, i64),
    entropy: &mut dyn Entropy,
) {
    let floor = least;
    let mut order: Vec<_> = (0..numbers.len()).collect();
    // Equal numbers are raised either in reading order, which gives rising runs, or in random order.
    let salt = if entropy.one_in(2) { entropy.word() } else { 1 };
    order.sort_by_key(|&index| (numbers[index], (index as u64).wrapping_mul(salt)));
    // Each number must leave room below `most` for the `later` numbers that follow it.
    for (later, index) in (0..order.len() as i64).rev().zip(order) {
        numbers[index] = numbers[index].max(least).min(most.saturating_sub(later)).max(floor);
        least = numbers[index].saturating_add(1);
    }
}

/// Suggests `permutation` if each sample holds consecutive numbers from 0 or 1, once each. Otherwise
/// it suggests `distinct` if there are many different values.
fn propose(seen: &SampleGrids) -> Option<Proposal> {
    let least = seen.present.iter().copied().min().unwrap_or(0);
    let counts_up = |grid: &&Canvas<i64>| {
        grid.cells
            .iter()
            .copied()
            .collect::<BTreeSet<_>>()
            .into_iter()
            .eq((least..).take(grid.cells.len()))
    };
    let is_large = seen.grids.iter().any(|grid| grid.cells.len() >= LEAST_CELLS_OF_A_PERMUTATION);
    if (0..=1).contains(&least) && is_large && seen.grids.iter().all(counts_up) {
        return Some(seen.propose(
            Belief::Evident,
            "permutation".into(),
            "each number exactly once".into(),
        ));
    }
    (!seen.has_kinds())
        .then(|| seen.propose(Belief::Likely, "distinct".into(), "no value twice".into()))
}
