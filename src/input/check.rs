//! Two kinds of check. The `broken_by` methods name the rule that a given case breaks, such as "the
//! limits of `K`". The `check` methods look at a description alone, and reject one that no case
//! could satisfy or that allows too large an input. Nothing here changes a case: `fit.rs` does
//! that.

use super::bounds::{Bound, Quantity};
use super::tree::{Block, Field, GridPart, List, MOST_RECORDS, Node, Part, Tree};
use super::value::{COLUMNS, ROWS, Scope, Value, size_of};
use crate::canvas::rules::MOST_CELLS;
use crate::wording::with_commas;

/// The most cells in an input that must have several cases. Other inputs can just end once large.
const MOST_FIXED_CELLS: u64 = 20_000_000;
/// The most fields on one line of a record. A Rust solver reads a record as a tuple, and the
/// standard library implements its traits only for tuples up to this length.
pub(crate) const MOST_FIELDS: usize = 12;

const MAIN_SIDES: [Bound; 2] = [Quantity::ROWS.plus(0), Quantity::COLUMNS.plus(0)];

impl Tree {
    /// The name of the first rule that the case breaks.
    pub fn broken_by(&self, case: &[Value]) -> Option<String> {
        let size @ (height, width) = size_of(case);
        // An empty grid's size is checked only by the limits of its fields.
        let main = if height > 0 && width > 0 { self.main_grid() } else { None };
        (main.and_then(|main| main.rules.broken_by_size(size)))
            .or_else(|| self.case.broken_by(case, &Scope::of_case()))
            .or_else(|| self.cases.framing.broken_by(&self.case, case))
    }

    /// Whether these cases may be in one input, as far as limits on their totals go.
    pub fn allows_together(&self, cases: &[&[Value]]) -> bool {
        self.case.rules.iter().all(|rule| rule.allows_together(cases))
    }

    /// Whether a case may have 0 rows or 0 columns.
    pub fn may_be_empty(&self) -> bool {
        [ROWS, COLUMNS].iter().any(|&side| self.case.field(side).constant_limits().0 == 0)
    }

    /// Rejects a description that plainly contradicts itself, or that allows too large an input. It
    /// generates nothing, so it does not find every contradiction.
    pub fn check(&self) -> Result<(), String> {
        if let Some(main) = self.main_grid() {
            self.check_main(main)?;
        }
        let cells = self.case.check(self.main_grid(), &Scope::of_case())? as u64;
        let count = *self.cases.count.start();
        if count > 1 && count * cells > MOST_FIXED_CELLS {
            let [each, total, most] = [cells, count * cells, MOST_FIXED_CELLS].map(with_commas);
            return Err(format!(
                "{count} cases of {each} cells make {total} cells, and one input has at most {most}"
            ));
        }
        Ok(())
    }

    fn check_main(&self, main: &GridPart) -> Result<(), String> {
        main.layer_rules().check()?;
        if main.layers.is_none() {
            return Ok(());
        }
        let [least, most] = [(0, 0), (usize::MAX, usize::MAX)].map(|size| main.rules.clamp(size));
        let (fewest_layers, most_layers) = self.layer_limits();
        if (most.0 * most.1).saturating_mul(most_layers) > MOST_CELLS {
            let limit = with_commas(MOST_CELLS as u64);
            Err(format!("a grid has at most {limit} cells in all its layers"))
        } else if main.rules.is_matrix {
            Err("a matrix that is symmetric or has a diagonal cannot have layers".into())
        } else if self.may_be_empty() {
            Err("a grid that has layers cannot be empty".into())
        } else {
            let rows = least.0 * fewest_layers..=most.0 * most_layers;
            let columns = least.1..=most.1;
            main.rules.with_sides(rows, columns).check()
        }
    }
}

impl Block {
    pub fn broken_by(&self, values: &[Value], scope: &Scope) -> Option<String> {
        let broken_by_part = |(slot, part): (usize, &Part)| {
            let rule = match &part.node {
                Node::Grid(grid_part) if self.has(slot, values) => {
                    grid_part.broken_by(&values[slot], values, scope)
                }
                Node::List(list) if self.has(slot, values) => {
                    list.broken_by(&values[slot], values, scope)
                }
                _ => None,
            };
            rule.map(|rule| part.within(rule))
        };
        (self.broken_by_fields(values, scope))
            .or_else(|| self.parts.iter().enumerate().find_map(broken_by_part))
            .or_else(|| self.broken_by_rules(values, scope))
    }

    pub(super) fn broken_by_rules(&self, values: &[Value], scope: &Scope) -> Option<String> {
        let broken = self.rules.iter().find(|rule| !rule.holds(self, values, scope));
        broken.map(|rule| rule.name.clone())
    }

    /// Checks the block with every field at its greatest. Returns how many cells its grids then
    /// have.
    fn check(&self, main: Option<&GridPart>, scope: &Scope) -> Result<usize, String> {
        self.check_fields(main)?;
        let mut largest = vec![Value::Unset; self.width()];
        for (slot, field) in self.fields() {
            largest[slot] = field.decode(field.limits(&largest, scope).1);
        }
        let mut cells = 0;
        for part in &self.parts {
            let name = &part.name;
            match &part.node {
                Node::Field(_) => {}
                Node::Grid(grid_part) => {
                    let sides = [grid_part.rows, grid_part.columns];
                    let (height, width) = match (main, grid_part.size(&largest, scope)) {
                        (Some(main), size) if sides == MAIN_SIDES => main.rules.clamp(size),
                        (_, size) => size,
                    };
                    let is_square = grid_part.rows == grid_part.columns
                        || main.is_some_and(|main| main.rules.is_square);
                    let greatest =
                        grid_part.greatest.map(|greatest| greatest.value(&largest, scope));
                    if grid_part.rules.values.are_letters() && greatest > Some('9' as i64) {
                        return Err(
                            "packed cells end at 9, so use `cells spaced` for larger numbers"
                                .into(),
                        );
                    } else if grid_part.rules.is_matrix && !is_square {
                        return Err(format!(
                            "in `{name}`: a matrix that is symmetric or has a diagonal must be square"
                        ));
                    } else if !part.is_hidden {
                        let sized = grid_part.rules.with_sides(1..=height.max(1), 1..=width.max(1));
                        sized.check().map_err(|cause| format!("in `{name}`: {cause}"))?;
                    }
                    cells += height * width * grid_part.depth(&largest, scope);
                }
                Node::List(list) => {
                    let mut length = list.length.value(&largest, scope);
                    if let (Some(main), true) = (main, list.length == Quantity::Cells.plus(0)) {
                        length = length.min(main.rules.most_cells.try_into().unwrap_or(i64::MAX));
                    }
                    if length < 0 {
                        return Err(format!("the limits make the length of `{name}` negative"));
                    } else if length > MOST_RECORDS as i64 {
                        let limit = with_commas(MOST_RECORDS as u64);
                        return Err(format!(
                            "`{name}` may have at most {limit} items. Lower its length in its `word` or `records` line, or the number that the length names"
                        ));
                    } else if list
                        .record
                        .layouts
                        .iter()
                        .flatten()
                        .any(|line| line.len() > MOST_FIELDS)
                    {
                        return Err(format!(
                            "a record of `{name}` must have 1 to {MOST_FIELDS} fields"
                        ));
                    }
                    let mut scope = scope.inside(&largest, length as usize);
                    scope.position = scope.count.saturating_sub(1);
                    list.record.check(main, &scope)?;
                }
            }
        }
        Ok(cells)
    }

    /// Rejects a number that has no limits, and a point that could never have a cell to stand on.
    fn check_fields(&self, main: Option<&GridPart>) -> Result<(), String> {
        let is_unlimited = |(_, field): &(usize, &Field)| {
            field.choices.is_none() && field.ranges.iter().all(|range| range.is_open())
        };
        if let Some((slot, _)) = self.fields().find(is_unlimited) {
            let name = &self.parts[slot].name;
            return Err(format!(
                "`{name}` needs a line such as `number {name} 1..10`, or a `point` line"
            ));
        }
        let Some(GridPart { rules, .. }) = main else { return Ok(()) };
        for point in self.points.iter().filter(|point| !point.on.is_empty()) {
            let mut levels = point.on.iter().cloned().flatten().map(|on| rules.values.level(on));
            if levels.all(|level| level.is_none_or(|level| rules.forbids(level))) {
                let name = self.name_of(point);
                return Err(format!(
                    "the point {name} has no cell to stand on: each value that it may stand on has a count of 0"
                ));
            }
        }
        Ok(())
    }
}

impl Part {
    /// Adds this part's name to the name of a broken rule, unless the part is the main grid.
    pub(super) fn within(&self, rule: String) -> String {
        let name = format!("`{}`", self.name);
        if self.is_hidden || rule.ends_with(&name) { rule } else { format!("{rule}, in {name}") }
    }
}

impl GridPart {
    pub(super) fn broken_by(
        &self,
        grid: &Value,
        values: &[Value],
        scope: &Scope,
    ) -> Option<String> {
        let (height, width) = self.size(values, scope);
        let size = (height.saturating_mul(self.depth(values, scope)), width);
        let Some(grid) = grid.grid().filter(|grid| grid.size() == size) else {
            return Some(format!("the size, which is {height}x{width}"));
        };
        if grid.cells.is_empty() {
            return None;
        }
        let rules = self.sized_rules(values, scope);
        let canvas = match rules.values.levels_of(grid) {
            Ok(canvas) => canvas,
            Err(value) => {
                let value = rules.values.spell(value);
                return Some(format!("the limits on the cells, which do not allow {value}"));
            }
        };
        let greatest = self.greatest.map(|greatest| greatest.value(values, scope));
        if let Some((greatest, last)) = greatest.zip(rules.values.ranges().last())
            && grid.cells.iter().any(|value| *value > greatest && last.contains(value))
        {
            return Some("the upper limit on the cells' values".into());
        }
        rules.broken_by(&canvas)
    }
}

impl List {
    fn broken_by(&self, list: &Value, values: &[Value], scope: &Scope) -> Option<String> {
        let records = self.records(list);
        if records.len() != self.length.amount(values, scope) {
            return Some("the length".into());
        }
        let mut scope = scope.inside(values, records.len());
        records.enumerate().find_map(|(position, record)| {
            scope.position = position;
            let broken = self.record.broken_by(record, &scope);
            broken.or_else(|| self.framing.broken_by(&self.record, record))
        })
    }
}
