//! Measures how complicated a case is. The shrinker takes only steps that lower this [`Rank`].
//!
//! The number of cells and records is compared first. Then comes `clutter`, how far the cells are
//! from the plainest value, and last `distance`, which also adds up how far the fields are from 0.

use super::tree::{Block, Node, Role, Tree};
use super::value::Value;
use super::visit::cells_in;
use crate::canvas::shrink;
use crate::engine::shrink::Rank;

impl Tree {
    /// The number of cells and records. It is at least 1, so that every case uses up some of a
    /// budget.
    pub fn cells(&self, case: &[Value]) -> usize {
        cells_in(&self.case, case).max(1)
    }

    pub fn rank(&self, case: &[Value]) -> Rank {
        let mut rank = Rank { size: cells_in(&self.case, case), ..Rank::default() };
        add_to_rank(&self.case, case, &mut rank);
        rank
    }
}

/// Adds the clutter and the distance of `all`: the values of one case, or of a list's records.
fn add_to_rank(block: &Block, all: &[Value], rank: &mut Rank) {
    for (part, value) in block.parts.iter().cycle().zip(all) {
        let (clutter, distance) = match (&part.node, value) {
            (Node::List(list), _) => {
                add_to_rank(&list.record, value.list(), rank);
                continue;
            }
            // Among grids with no cells, 0x1 is simpler than 0x5.
            (_, Value::Grid(grid)) if grid.cells.is_empty() => (0, grid.height + grid.width),
            (Node::Grid(grid_part), _) => {
                let of_cells = shrink::rank(&grid_part.levels_of(value), grid_part.rules.origin());
                (of_cells.clutter, of_cells.distance)
            }
            (Node::Field(field), _) if field.role == Role::MainSide => continue,
            (Node::Field(field), _) => (0, field.encode(value).unsigned_abs() as usize),
        };
        rank.clutter = rank.clutter.saturating_add(clutter);
        rank.distance = rank.distance.saturating_add(distance);
    }
}
