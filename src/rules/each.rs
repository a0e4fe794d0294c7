//! The rule `each 1..9`: every one of these values occurs in the grid. Values that the case does not
//! allow are excused, so with `cells spaced 1..K` only those up to `K` must occur.

use std::collections::BTreeSet;

use super::kind::{Kind, Target, Topic, no_proposals};
use crate::canvas::Canvas;
use crate::canvas::rules::{CellRule, Rules};
use crate::engine::entropy::Entropy;
use crate::format::description::words::Parsed;

pub(super) const EACH: Kind = Kind {
    keyword: "each",
    form: "the values that all occur, such as `1..9`",
    topic: Topic::Words,
    add,
    propose: no_proposals,
};

/// The levels that must occur.
#[derive(Debug)]
struct Each(BTreeSet<u32>);

fn add(target: &mut Target, words: &[&str]) -> Parsed<()> {
    let levels = target.levels(words)?;
    target.add_cell_rule(Each(levels.into_iter().collect()))
}

impl Each {
    fn missing(&self, rules: &Rules, canvas: &Canvas) -> BTreeSet<u32> {
        // With cells such as `1..K`, the levels beyond this case's `K` need not occur.
        let mut missing: BTreeSet<_> = self.0.range(..rules.values.levels).copied().collect();
        for level in &canvas.cells {
            missing.remove(level);
        }
        missing
    }
}

impl CellRule for Each {
    fn holds(&self, rules: &Rules, canvas: &Canvas) -> bool {
        self.missing(rules, canvas).is_empty()
    }

    fn repair(&self, rules: &Rules, canvas: &mut Canvas, _: u32, entropy: &mut dyn Entropy) {
        let is_fixed = rules.fixed_cells(canvas.size());
        // Missing values overwrite spare cells. The first cell of each required value is not spare.
        let mut unseen = self.0.clone();
        let is_spare = |&index: &usize| {
            let level = canvas.cells[index];
            !unseen.remove(&level) && !is_fixed[index] && !rules.is_marker(level)
        };
        let mut spare: Vec<_> = (0..canvas.cells.len()).filter(is_spare).collect();
        for level in self.missing(rules, canvas) {
            if !spare.is_empty() {
                canvas.cells[spare.swap_remove(entropy.below(spare.len()))] = level;
            }
        }
    }
}
