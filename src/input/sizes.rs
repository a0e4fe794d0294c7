//! Measures how large the cases of a parsed description, a [`Tree`], can be, and makes copies of it
//! that allow only smaller ones. A slow reference, a benchmark and quickcheck need those.

use super::bounds::Limits;
use super::tree::{Node, Role, Tree};
use super::value::{COLUMNS, GRID, ROWS};

impl Tree {
    /// Lists `(slot, least, most)` for each side or length of a case that can be chosen by itself:
    /// it has a constant upper limit, and need not equal another field. A square's columns are
    /// listed although they equal its rows, so that its area has both factors.
    pub fn free_dimensions(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        let is_square = self.main_grid().is_some_and(|main| main.rules.is_square);
        self.case.fields().filter_map(move |(slot, field)| {
            let (least, most) = field.constant_limits();
            let is_tied = field
                .ranges
                .iter()
                .any(|range| range.least == range.most && range.most.as_constant().is_none());
            let is_dimension = field.role != Role::Plain;
            let is_free =
                is_dimension && most < i64::MAX && (!is_tied || (is_square && slot == COLUMNS));
            is_free.then_some((slot, least.max(0) as usize, most.max(0) as usize))
        })
    }

    /// About how many cells and records the largest case has. It is too high where a second grid has
    /// sides of its own, since all sides are multiplied.
    pub fn most_cells(&self) -> usize {
        let (mut area, mut records) = (1usize, 0usize);
        for (slot, _, most) in self.free_dimensions() {
            match self.case.field(slot).role {
                Role::Length => records = records.saturating_add(most),
                _ => area = area.saturating_mul(most),
            }
        }
        let most_area = self.main_grid().map_or(usize::MAX, |main| main.rules.most_cells);
        area.min(most_area.saturating_mul(self.layer_limits().1)).saturating_add(records)
    }

    /// The same tree with sides of at most `side`, and lists of at most `side * side` records. No
    /// limit falls below the least that the problem allows.
    pub fn with_sides_up_to(&self, side: usize) -> Self {
        let mut tree = self.clone();
        for (slot, least, most) in self.free_dimensions() {
            let is_length = self.case.field(slot).role == Role::Length;
            let limit = if is_length { side.saturating_mul(side) } else { side };
            tree.narrow(slot, least, limit.clamp(least, most.max(least)));
        }
        tree
    }

    /// The same tree with only the cases whose sides are `1 / divisor` of the largest. Where there
    /// is a main grid, only that is scaled, and lists, layers and other grids are not.
    pub fn at_size(&self, divisor: usize) -> Self {
        let mut tree = self.clone();
        match self.main_grid().map(|main| main.layer_rules().at_size(divisor).largest()) {
            Some((height, width)) => {
                tree.narrow(ROWS, height, height);
                tree.narrow(COLUMNS, width, width);
            }
            None => self.free_dimensions().for_each(|(slot, least, most)| {
                let amount = (most / divisor).max(least);
                tree.narrow(slot, amount, amount);
            }),
        }
        tree
    }

    /// Adds a limit to the dimension in this slot, and to the main grid's rules if it is a side.
    fn narrow(&mut self, slot: usize, least: usize, most: usize) {
        if let Node::Field(field) = &mut self.case.parts[slot].node {
            // The new range goes first, since `format/reader/` takes a size that the input does not
            // state from the last range that has a single value.
            field.ranges.insert(0, Limits::constant(least as i64, most as i64));
        }
        if self.main_grid().is_some()
            && let Node::Grid(main) = &mut self.case.parts[GRID].node
        {
            match slot {
                ROWS => main.rules.rows = least.max(1)..=most.max(1),
                COLUMNS => main.rules.columns = least.max(1)..=most.max(1),
                _ => {}
            }
        }
    }
}
