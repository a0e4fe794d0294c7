//! Two late steps of building a tree, which need all the lines of the description to be read. One
//! works out the sizes that the main grid may have. The other finds the *dimensions*: the fields
//! that give a side of a grid or the length of a list.

use super::names::PartPath;
use crate::input::bounds::{Limits, Quantity};
use crate::input::tree::{GridPart, Item, Node, Role, Tree};
use crate::input::value::{Address, COLUMNS, LAYERS, ROWS};

impl Tree {
    /// Copies the limits on rows and columns into the main grid's rules. A side without limits is an
    /// error if anything uses it, and is otherwise fixed at 1.
    pub(super) fn settle_size(&mut self, is_square: bool) -> Result<(), String> {
        let has_size = self.main_grid().is_some()
            || self.case.is_written(ROWS)
            || self.case.is_written(COLUMNS);
        let is_used = self.blocks().iter().any(|(_, block)| {
            let is_sized = |grid_part: &GridPart| grid_part.rows.quantity == Quantity::ROWS;
            !block.points.is_empty()
                || block.parts.iter().filter_map(|part| part.grid()).any(is_sized)
        });
        for side in [ROWS, COLUMNS, LAYERS] {
            let field = self.field_mut(&PartPath::in_case(side));
            if field.ranges.iter().all(|range| range.is_open()) {
                if side != LAYERS && (has_size || is_used) {
                    return Err("a line such as `size 2..50` is missing, or one for `rows` and one for `columns`".into());
                }
                field.ranges.push(Limits::constant(1, 1));
            }
        }
        let is_square = is_square || self.main_grid().is_some_and(|main| main.rules.is_matrix);
        if is_square {
            self.field_mut(&PartPath::in_case(COLUMNS))
                .ranges
                .push(Limits::exactly(Quantity::ROWS.plus(0)));
        }
        let [rows, columns] = [ROWS, COLUMNS].map(|side| {
            let (least, most) = self.case.field(side).constant_limits();
            least.max(1) as usize..=most.max(0) as usize
        });
        for (name, range) in [("rows", &rows), ("columns", &columns)] {
            let (least, most) = (range.start(), range.end());
            if least > most {
                return Err(format!(
                    "the limits contradict each other: they ask for at least {least} {name}, and at most {most}. Compare the lines and flags that limit them, such as `size` and --max-side"
                ));
            }
        }
        if let Ok(GridPart { rules, .. }) = self.main_mut() {
            (rules.rows, rules.columns, rules.is_square) = (rows, columns, is_square);
        }
        Ok(())
    }

    /// Gives each dimension its `Role`. A number also counts as a length if a record's field is an
    /// index up to it, as `N` does when the ends of each edge are `1..N`.
    pub(super) fn assign_roles(&mut self) {
        let has_main = self.main_grid().is_some();
        let mut roles = Vec::new();
        for (lists, block) in self.blocks() {
            for part in &block.parts {
                let dimensions = match &part.node {
                    Node::Grid(grid_part) => {
                        vec![(grid_part.rows, Role::Side), (grid_part.columns, Role::Side)]
                    }
                    Node::List(list) => vec![(list.length, Role::Length)],
                    Node::Field(field) => {
                        let outer = field.index().filter(|(at, _)| at.depth < lists.len());
                        outer
                            .map(|(at, _)| (Quantity::Number(at).plus(0), Role::Length))
                            .into_iter()
                            .collect()
                    }
                };
                for (bound, role) in dimensions {
                    if let Quantity::Number(Address { depth, slot }) = bound.quantity {
                        roles.push((PartPath { lists: lists[..depth].into(), slot }, role));
                    }
                }
            }
        }
        // Without a main grid, a side that the input states is a number like any other.
        for side in [ROWS, COLUMNS, LAYERS] {
            let is_free = !has_main && self.case.items().any(|item| *item == Item::Part(side));
            self.case.parts[side].is_hidden = !is_free;
            roles
                .push((PartPath::in_case(side), if is_free { Role::Side } else { Role::MainSide }));
        }
        for (path, role) in roles {
            let field = self.field_mut(&path);
            field.role = field.role.max(role);
        }
    }
}
