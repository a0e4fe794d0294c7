//! The rule `pairs a..z`: each of these values occurs twice or not at all, like the ends of a
//! portal.

use super::kind::{Kind, Target, Topic, no_proposals};
use crate::canvas::Canvas;
use crate::canvas::paint::plainest_tones;
use crate::canvas::rules::{CellRule, Count, Rules};
use crate::engine::entropy::Entropy;
use crate::format::description::words::Parsed;

pub(super) const PAIRS: Kind = Kind {
    keyword: "pairs",
    form: "the values that occur twice or not at all, such as `a..z`",
    topic: Topic::Words,
    add,
    propose: no_proposals,
};

#[derive(Debug)]
struct Pairs(Vec<u32>);

fn add(target: &mut Target, words: &[&str]) -> Parsed<()> {
    let levels = target.levels(words)?;
    let counts = &mut target.rules()?.counts;
    for &level in &levels {
        // A count of at most 2 makes the value a marker, so shapes do not fill areas with it.
        if counts.iter().all(|count| !count.has(level)) {
            counts.push(Count { levels: vec![level], times: 0..=2 });
        }
    }
    target.add_cell_rule(Pairs(levels))
}

impl CellRule for Pairs {
    fn holds(&self, _: &Rules, canvas: &Canvas) -> bool {
        self.0.iter().all(|&level| matches!(canvas.count(level), 0 | 2))
    }

    /// Only removes cells, and never adds a partner. So shrinking can drop a pair by clearing one
    /// end.
    fn repair(&self, rules: &Rules, canvas: &mut Canvas, ground: u32, entropy: &mut dyn Entropy) {
        let filler = if self.0.contains(&ground) { plainest_tones(rules)[0] } else { ground };
        for &level in &self.0 {
            let mut cells: Vec<_> =
                (0..canvas.cells.len()).filter(|&index| canvas.cells[index] == level).collect();
            while !matches!(cells.len(), 0 | 2) {
                canvas.cells[cells.swap_remove(entropy.below(cells.len()))] = filler;
            }
        }
    }
}
