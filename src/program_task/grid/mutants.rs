//! The shapes `mutant` and `resized` of `problem.rs`, which make new cases by changing known legal
//! ones, called *seeds*. A validator with a strict rule rejects nearly every random case, but
//! accepts many that are close to a seed.

use super::input::GridInput;
use super::problem::{COSTLY_CELLS, GridProblem};
use crate::engine::entropy::Entropy;
use crate::engine::problem::MutationGoal;
use crate::input::keep::resizing;
use crate::input::tree::Tree;
use crate::input::value::{Address, COLUMNS, ROWS, Value};

/// A mutant is up to this many changes away from its seed, and each change gets a few tries.
const MOST_CHANGES: usize = 4;
const TRIES_PER_CHANGE: usize = 3;

impl GridProblem {
    /// A seed with a few legal changes.
    pub fn mutant(&self, tree: &Tree, entropy: &mut dyn Entropy) -> Option<Vec<Value>> {
        let seed = self.any_seed(tree, entropy)?;
        let mutant = self.changed(tree, seed.clone(), entropy.between(1, MOST_CHANGES), entropy);
        // An unchanged seed tests nothing new. It is still returned now and then, since the
        // validator may accept no change at all.
        (mutant != seed || entropy.one_in(8)).then_some(mutant)
    }

    /// Picks a seed or a generator's new case, and repairs it to keep the tree's rules.
    fn any_seed(&self, tree: &Tree, entropy: &mut dyn Entropy) -> Option<Vec<Value>> {
        let is_fresh = !self.generators.is_empty() && entropy.one_in(2);
        let fresh = is_fresh
            .then(|| self.generated(entropy).ok())
            .flatten()
            .filter(|board| self.is_legal(board));
        let seed = fresh.as_ref().unwrap_or(&self.seeds[entropy.below(self.seeds.len())]);
        tree.fit(seed.case()?.into(), entropy).ok()
    }

    /// Tries to make this many changes in turn, and keeps those that the validator accepts.
    fn changed(
        &self,
        tree: &Tree,
        mut case: Vec<Value>,
        changes: usize,
        entropy: &mut dyn Entropy,
    ) -> Vec<Value> {
        for _ in 0..changes {
            let mut mutants = (0..TRIES_PER_CHANGE).filter_map(|_| {
                tree.mutate(case.clone(), &|| case.clone(), MutationGoal::NewBranch, entropy)
            });
            if let Some(GridInput::Case(mutant)) = mutants.find_map(|mutant| self.legal(mutant)) {
                case = mutant;
            }
        }
        case
    }

    /// A seed in which one row, column or record is repeated, or some are dropped. `is_early` is set
    /// at the start of a check, where the size changes by at most 40 in a step, to keep inputs cheap.
    pub fn resized(
        &self,
        tree: &Tree,
        is_early: bool,
        entropy: &mut dyn Entropy,
    ) -> Option<Vec<Value>> {
        let mut case = self.any_seed(tree, entropy)?;
        let is_square = tree.main_grid().is_some_and(|main| main.rules.is_square);
        let dimensions: Vec<_> = tree
            .free_dimensions()
            .filter(|&(slot, least, most)| least < most && !(is_square && slot == COLUMNS))
            .collect();
        for _ in 0..entropy.between(1, 2) {
            let (slot, least, most) = *dimensions.get(entropy.below(dimensions.len().max(1)))?;
            let old = case[slot].amount();
            let most_change = entropy.pick(&[1, 2, 2, 4, 10, 40, if is_early { 40 } else { most }]);
            let new = entropy.between(
                old.saturating_sub(most_change).max(least).min(most),
                old.saturating_add(most_change).clamp(least, most),
            );
            // The ranges of old indices that make up the new size, such as `0..2, 3..5` to drop
            // index 2.
            let bands = resizing(old, new, entropy.below(old.checked_sub(1)? + 1));
            let slots = if is_square && slot == ROWS { vec![ROWS, COLUMNS] } else { vec![slot] };
            tree.case.keep(
                &mut case,
                0,
                &slots
                    .into_iter()
                    .map(|slot| (Address::in_case(slot), &bands[..]))
                    .collect::<Vec<_>>(),
            );
            case = tree.fit(case, entropy).ok()?;
        }
        let GridInput::Case(case) = self.legal(case)? else { return None };
        let changes = if tree.cells(&case) > COSTLY_CELLS { 0 } else { entropy.below(3) };
        Some(self.changed(tree, case, changes, entropy))
    }
}
