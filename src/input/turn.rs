//! Rotates or mirrors a whole case, for `Suite::symmetric`, mutating, shrinking and guessing
//! formats.
//!
//! Points, grids of the main grid's size, and letters that name directions turn with the main grid.
//! Mirroring left to right moves a start in the first column to the last, and makes `LLD` into
//! `RRD`.

use super::bounds::{Bound, Limits, Quantity};
use super::tree::{Block, Field, Node, PointFields, Tree};
use super::value::{Address, COLUMNS, LAYERS, ROWS, Value, size_of};
use crate::canvas::compass::Compass;
use crate::canvas::spelling::letter;
use crate::canvas::{Size, TRANSPOSE, turn_point};

impl Tree {
    /// Turns the case by `symmetry`, which is numbered as in
    /// [`Canvas::symmetry`](crate::canvas::Canvas::symmetry). The result may break rules.
    pub fn turned(&self, mut case: Vec<Value>, symmetry: usize) -> Vec<Value> {
        let turn = Turn { size: size_of(&case), layers: case[LAYERS].amount().max(1), symmetry };
        turn.block(&self.case, &mut case, 0);
        if symmetry & TRANSPOSE != 0 {
            case.swap(ROWS, COLUMNS);
        }
        case
    }
}

struct Turn {
    /// The size before the turn.
    size: Size,
    layers: usize,
    symmetry: usize,
}

impl Turn {
    /// Turns `all`: the values of one case, or of a list's records. `depth` is the block's nesting.
    fn block(&self, block: &Block, all: &mut [Value], depth: usize) {
        let corners = rectangles(block, depth);
        let compasses: Vec<_> =
            block.fields().filter_map(|(slot, field)| Some((slot, field.compass()?))).collect();
        for values in all.chunks_mut(block.width()) {
            for point in &block.points {
                if block.has(point.row, values) {
                    point.move_to(turn_point(point.cell(values), self.size, self.symmetry), values);
                }
            }
            // Mirroring may have put a rectangle's corners in the wrong order.
            for &(low, high) in &corners {
                if block.has(high, values) && values[low].number() > values[high].number() {
                    values.swap(low, high);
                }
            }
            for &(slot, compass) in &compasses {
                if let Value::Number(code) = &mut values[slot] {
                    *code = compass.turn(*code, self.symmetry);
                }
            }
            for (part, value) in block.parts.iter().zip(values) {
                self.part(&part.node, value, depth);
            }
        }
    }

    fn part(&self, node: &Node, value: &mut Value, depth: usize) {
        match (node, value) {
            (Node::List(list), Value::List(records)) => {
                self.block(&list.record, records, depth + 1)
            }
            (Node::Grid(grid_part), Value::Grid(grid))
                if [grid_part.rows, grid_part.columns]
                    == [Quantity::ROWS.plus(0), Quantity::COLUMNS.plus(0)] =>
            {
                let layers = if grid_part.layers.is_some() { self.layers } else { 1 };
                **grid = grid.map_layers(layers, |layer| layer.symmetry(self.symmetry));
                if let Some(compass) = grid_part.rules.values.compass() {
                    grid.cells
                        .iter_mut()
                        .for_each(|code| *code = compass.turn(*code, self.symmetry));
                }
            }
            _ => {}
        }
    }
}

/// Finds the points that are the top left and the bottom right corner of a rectangle, which shows
/// in limits such as `r1..rows` for `r2`. Returns the slots `(low, high)` that must stay in order.
fn rectangles(block: &Block, depth: usize) -> Vec<(usize, usize)> {
    let precedes = |low: usize, high: usize| {
        let is_limited_by = |slot: usize, end: fn(&Limits) -> Bound, other: usize| {
            let mut ends = block.field(slot).ranges.iter().map(end);
            ends.any(|bound| bound.dimension() == Some(Address { depth, slot: other }))
        };
        is_limited_by(high, |limits| limits.least, low)
            || is_limited_by(low, |limits| limits.most, high)
    };
    let mut pairs = Vec::new();
    for first in &block.points {
        let is_opposite = |second: &&PointFields| {
            precedes(first.row, second.row) && precedes(first.column, second.column)
        };
        for second in block.points.iter().filter(is_opposite) {
            pairs.extend([(first.row, second.row), (first.column, second.column)]);
        }
    }
    pairs
}

impl Field {
    /// The set of direction letters that the choices belong to, if they are directions.
    pub fn compass(&self) -> Option<Compass> {
        let choices = self.choices.as_ref().filter(|choices| choices.are_letters())?;
        let letters = (0..choices.levels).map(|level| letter(choices.value(level)));
        choices.compass().or_else(|| Compass::containing(letters))
    }
}
