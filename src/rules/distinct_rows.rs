//! The rule `distinct-rows`: no two rows of the grid are equal, as in a list of different words.

use std::collections::HashSet;

use super::kind::{Kind, Target, Topic};
use super::samples::{Belief, Proposal, SampleGrids};
use crate::canvas::Canvas;
use crate::canvas::paint::any_level;
use crate::canvas::rules::{CellRule, Rules};
use crate::engine::entropy::Entropy;
use crate::format::description::words::{LineError, Parsed};

pub(super) const DISTINCT_ROWS: Kind = Kind {
    keyword: "distinct-rows",
    form: "nothing",
    topic: Topic::Whole,
    add,
    propose: |samples| samples.of_grids(propose),
};

/// The repair changes random cells of a repeated row, and gives up after this many times its width.
const CHANGES_PER_CELL: usize = 8;

#[derive(Debug)]
struct DistinctRows;

fn add(target: &mut Target, words: &[&str]) -> Parsed<()> {
    if words.is_empty() { target.add_cell_rule(DistinctRows) } else { Err(LineError::WrongForm) }
}

impl CellRule for DistinctRows {
    fn holds(&self, _: &Rules, canvas: &Canvas) -> bool {
        let mut seen = HashSet::new();
        canvas.cells.chunks(canvas.width).all(|row| seen.insert(row))
    }

    fn repair(&self, rules: &Rules, canvas: &mut Canvas, _: u32, entropy: &mut dyn Entropy) {
        let entropy: &mut dyn Entropy = &mut entropy.fork();
        let mut seen = HashSet::new();
        for row in canvas.cells.chunks_mut(canvas.width) {
            for _ in 0..CHANGES_PER_CELL * row.len() {
                if seen.insert(row.to_vec()) {
                    break;
                }
                row[entropy.below(row.len())] = any_level(rules, entropy);
            }
        }
    }
}

/// Suggests the rule for a grid of many different letters, whose rows are probably words.
fn propose(seen: &SampleGrids) -> Option<Proposal> {
    let meaning = "no row twice".into();
    let are_words = seen.values().are_letters() && !seen.has_kinds();
    are_words.then(|| seen.propose(Belief::Incidental, "distinct-rows".into(), meaning))
}
