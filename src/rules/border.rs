//! The rule `border #`: every cell at the edge of the grid, or of each layer, has this value.

use super::kind::{Kind, Target, Topic};
use super::samples::{Belief, Proposal, SampleGrids};
use crate::canvas::Size;
use crate::canvas::rules::{CellRule, Rules};
use crate::format::description::words::{LineError, Parsed};

pub(super) const BORDER: Kind = Kind {
    keyword: "border",
    form: "a value",
    topic: Topic::Whole,
    add,
    propose: |samples| samples.of_grids(propose),
};

/// The level of the border's value.
#[derive(Debug)]
struct Border(u32);

fn add(target: &mut Target, words: &[&str]) -> Parsed<()> {
    let [value] = words else { return Err(LineError::WrongForm) };
    let level = target.level(value)?;
    target.rules()?.has_border = true;
    target.add_cell_rule(Border(level))
}

impl CellRule for Border {
    /// Lists the cells at the edge. The trait's default `holds` and `repair` work from this list.
    fn fixed(&self, rules: &Rules, (height, width): Size) -> Vec<(usize, u32)> {
        let layer_height = height / rules.depth;
        let outer_rows =
            (0..height).step_by(layer_height).flat_map(|top| [top, top + layer_height - 1]);
        let ends = outer_rows.flat_map(|row| row * width..(row + 1) * width);
        let sides = (0..height).flat_map(|row| [row * width, row * width + width - 1]);
        ends.chain(sides).map(|index| (index, self.0)).collect()
    }
}

/// Suggests the rule if all the edge cells of all the samples have the same value.
fn propose(seen: &SampleGrids) -> Option<Proposal> {
    let (word, quoted) = seen.spell(seen.top_left());
    let meaning = format!("only {quoted} around the edge");
    seen.has_border().then(|| seen.propose(Belief::Likely, format!("border {word}"), meaning))
}
