//! The rule `cell 1 columns-1 S`: the cell in this row and column, counted from 1, has this value.

use super::kind::{Kind, Target, Topic, no_proposals};
use crate::canvas::Size;
use crate::canvas::rules::{CellRule, Rules};
use crate::format::description::names::PartPath;
use crate::format::description::words::{LineError, Parsed};
use crate::input::bounds::{Bound, Quantity};
use crate::input::value::{LAYERS, Scope};

pub(super) const CELL: Kind = Kind {
    keyword: "cell",
    form: "a row, a column and a value, such as `1 columns-1 S`",
    topic: Topic::Words,
    add,
    propose: no_proposals,
};

#[derive(Debug)]
struct Cell {
    row: Coordinate,
    column: Coordinate,
    level: u32,
}

/// A row or a column, counted from 1. It may depend on the size of its grid, and on nothing else.
#[derive(Clone, Copy, Debug)]
pub(super) struct Coordinate(Bound);

impl Coordinate {
    pub fn first() -> Self {
        Self(Quantity::Zero.plus(1))
    }

    pub fn parse(word: &str, target: &Target) -> Parsed<Self> {
        // A bound may name only the fields before its own slot. Passing the slot `LAYERS` therefore
        // allows `rows` and `columns`, and none of the user's numbers.
        Ok(Self(target.tree.bound(word, &PartPath::in_case(LAYERS))?))
    }

    /// Its index from 0, which may be outside the grid.
    pub fn index(self, (height, width): Size) -> i64 {
        self.0.value(&[height.into(), width.into()], &Scope::of_case()).saturating_sub(1)
    }
}

fn add(target: &mut Target, words: &[&str]) -> Parsed<()> {
    let [row, column, value] = words else { return Err(LineError::WrongForm) };
    let (row, column) = (Coordinate::parse(row, target)?, Coordinate::parse(column, target)?);
    let level = target.level(value)?;
    target.add_cell_rule(Cell { row, column, level })
}

impl CellRule for Cell {
    /// With layers, the cell is on the first layer. The rule holds for a grid too small to have it.
    fn fixed(&self, rules: &Rules, (height, width): Size) -> Vec<(usize, u32)> {
        let layer = (height / rules.depth, width);
        let [row, column] = [self.row, self.column].map(|line| line.index(layer) as usize);
        let is_inside = row < layer.0 && column < width;
        is_inside.then(|| (row * width + column, self.level)).into_iter().collect()
    }
}
