//! The rule `adjacent R B`: every `R` cell shares a side with a `B` cell. The repair puts a `B`
//! beside each `R` that has none.

use super::kind::{Kind, Target, Topic, no_proposals};
use crate::canvas::Canvas;
use crate::canvas::rules::{CellRule, Rules};
use crate::engine::entropy::Entropy;
use crate::format::description::words::{LineError, Parsed};

pub(super) const ADJACENT: Kind = Kind {
    keyword: "adjacent",
    form: "two values, which may be the same",
    topic: Topic::Words,
    add,
    propose: no_proposals,
};

#[derive(Debug)]
struct Adjacent {
    level: u32,
    neighbour: u32,
}

fn add(target: &mut Target, words: &[&str]) -> Parsed<()> {
    let [first, second] = words else { return Err(LineError::WrongForm) };
    let rule = Adjacent { level: target.level(first)?, neighbour: target.level(second)? };
    target.add_cell_rule(rule)
}

/// Whether the cell at `index` holds `level`, and no cell beside it holds `neighbour`.
fn is_alone(rules: &Rules, canvas: &Canvas, index: usize, [level, neighbour]: [u32; 2]) -> bool {
    canvas.cells[index] == level
        && rules.beside(canvas, index).all(|next| canvas.cells[next] != neighbour)
}

impl CellRule for Adjacent {
    fn holds(&self, rules: &Rules, canvas: &Canvas) -> bool {
        (0..canvas.cells.len())
            .all(|index| !is_alone(rules, canvas, index, [self.level, self.neighbour]))
    }

    fn repair(&self, rules: &Rules, canvas: &mut Canvas, _: u32, entropy: &mut dyn Entropy) {
        let &Self { level, neighbour } = self;
        let is_fixed = rules.fixed_cells(canvas.size());
        for index in 0..canvas.cells.len() {
            if !is_alone(rules, canvas, index, [level, neighbour]) {
                continue;
            }
            let is_free = |&at: &usize| {
                !is_fixed[at]
                    && !rules.is_marker(canvas.cells[at])
                    && rules.allows(canvas.size(), at, neighbour)
            };
            let free: Vec<_> = rules.beside(canvas, index).filter(is_free).collect();
            let Some(&to) = free.get(entropy.below(free.len().max(1))) else { continue };
            // If `neighbour` is a marker (a value with a small `count`), one more could break that
            // count. So move one that no other cell needs, if there is any.
            let is_spare = |&at: &usize| {
                at != index && !is_fixed[at] && is_alone(rules, canvas, at, [neighbour, level])
            };
            let spare = rules.is_marker(neighbour).then(|| (0..canvas.cells.len()).find(is_spare));
            match spare.flatten() {
                Some(from) => canvas.cells.swap(from, to),
                None => canvas.cells[to] = neighbour,
            }
        }
    }
}
