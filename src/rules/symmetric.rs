//! The rule `symmetric`: a square matrix equals its transpose, as a table of distances does. The
//! repair copies the upper triangle onto the lower one.

use super::diagonal::LEAST_SIDE_OF_A_MATRIX;
use super::kind::{Kind, Target, Topic};
use super::samples::{Belief, Proposal, SampleGrids};
use crate::canvas::rules::{CellRule, Rules};
use crate::canvas::{Canvas, TRANSPOSE};
use crate::engine::entropy::Entropy;
use crate::format::description::words::{LineError, Parsed};

pub(super) const SYMMETRIC: Kind = Kind {
    keyword: "symmetric",
    form: "nothing",
    topic: Topic::Words,
    add,
    propose: |samples| samples.of_grids(propose),
};

#[derive(Debug)]
struct Symmetric;

fn add(target: &mut Target, words: &[&str]) -> Parsed<()> {
    let [] = words else { return Err(LineError::WrongForm) };
    let rules = target.rules()?;
    (rules.is_matrix, rules.is_symmetric) = (true, true);
    target.add_cell_rule(Symmetric)
}

impl CellRule for Symmetric {
    fn holds(&self, _: &Rules, canvas: &Canvas) -> bool {
        canvas.symmetry(TRANSPOSE) == *canvas
    }

    fn repair(&self, _: &Rules, canvas: &mut Canvas, _: u32, _: &mut dyn Entropy) {
        if canvas.height == canvas.width {
            *canvas = Canvas::from_fn(canvas.size(), |row, column| {
                canvas[(row.min(column), row.max(column))]
            });
        }
    }
}

/// Suggests the rule if every sample is symmetric, unless a border shows that it is a walled map.
fn propose(seen: &SampleGrids) -> Option<Proposal> {
    let is_large = seen.grids.iter().any(|grid| grid.width >= LEAST_SIDE_OF_A_MATRIX);
    (is_large && !seen.has_border() && seen.is_symmetric()).then(|| {
        let belief = if seen.is_evident_matrix() { Belief::Evident } else { Belief::Likely };
        seen.propose(belief, "symmetric".into(), "the same values in row i as in column i".into())
    })
}
