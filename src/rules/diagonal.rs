//! The rule `diagonal 0`: a square matrix has this value all along its main diagonal. If the `cells`
//! line does not list the value, it occurs nowhere else, as in a table of distances from 1 to 99.

use super::kind::{Kind, Target, Topic};
use super::samples::{Belief, Proposal, SampleGrids};
use crate::canvas::rules::{CellRule, Rules};
use crate::canvas::{Canvas, Size};
use crate::engine::entropy::Entropy;
use crate::format::description::words::{LineError, Parsed, value};

pub(super) const DIAGONAL: Kind = Kind {
    keyword: "diagonal",
    form: "a value",
    topic: Topic::Whole,
    add,
    propose: |samples| samples.of_grids(propose),
};

/// The rule is proposed if random cells would give such a diagonal with at most this probability.
/// The threshold is lax, because statements promise a diagonal more often than other things.
const MOST_CHANCE: f64 = 0.3;
/// Any smaller square often looks like a matrix by chance.
pub(super) const LEAST_SIDE_OF_A_MATRIX: usize = 3;

#[derive(Debug)]
struct Diagonal {
    level: u32,
    is_only_there: bool,
}

fn add(target: &mut Target, words: &[&str]) -> Parsed<()> {
    let [word] = words else { return Err(LineError::WrongForm) };
    let rules = target.rules()?;
    let level =
        rules.values.reserve(value(word, &rules.values.spelling).ok_or(LineError::WrongForm)?);
    // `reserve` gives an unlisted value the level just past the listed ones.
    let is_only_there = level == rules.values.levels;
    rules.is_matrix = true;
    target.add_cell_rule(Diagonal { level, is_only_there })
}

impl CellRule for Diagonal {
    fn fixed(&self, _: &Rules, (height, width): Size) -> Vec<(usize, u32)> {
        (0..height.min(width)).map(|line| (line * width + line, self.level)).collect()
    }

    fn holds(&self, rules: &Rules, canvas: &Canvas) -> bool {
        let diagonal = self.fixed(rules, canvas.size());
        diagonal.iter().all(|&(index, level)| canvas.cells[index] == level)
            && (!self.is_only_there || canvas.count(self.level) == diagonal.len())
    }

    fn repair(&self, rules: &Rules, canvas: &mut Canvas, ground: u32, _: &mut dyn Entropy) {
        if self.is_only_there {
            canvas
                .cells
                .iter_mut()
                .filter(|level| **level == self.level)
                .for_each(|level| *level = ground);
        }
        for (index, level) in self.fixed(rules, canvas.size()) {
            canvas.cells[index] = level;
        }
    }
}

/// Suggests the rule if the samples have one value on the diagonal, and that is unlikely by chance.
fn propose(seen: &SampleGrids) -> Option<Proposal> {
    let chance_in = |grid: &&Canvas<i64>| {
        (grid.count(seen.top_left()) as f64 / grid.cells.len() as f64).powi(grid.width as i32)
    };
    let is_unlikely =
        seen.is_symmetric() || seen.grids.iter().map(chance_in).product::<f64>() <= MOST_CHANCE;
    let is_large = seen.grids.iter().any(|grid| grid.width >= LEAST_SIDE_OF_A_MATRIX);
    (is_unlikely && is_large && !seen.has_border() && seen.has_one_diagonal_value()).then(|| {
        let belief = if seen.is_evident_matrix() { Belief::Evident } else { Belief::Likely };
        let (word, quoted) = seen.spell(seen.top_left());
        seen.propose(belief, format!("diagonal {word}"), format!("only {quoted} on the diagonal"))
    })
}
