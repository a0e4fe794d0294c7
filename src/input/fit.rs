//! *Fits* a case: repairs it with few changes until it keeps all its limits and rules. Generating,
//! mutating and shrinking each change one thing, and leave the consequences to this file.
//!
//! If a grid loses a row, for example, then `K` in `1..rows` is clamped, and a list of `K` records
//! is cut to match. Fields are fitted first, then grids and lists, and last the rules between
//! parts.

use super::bounds::Bound;
use super::fields::main_grid;
use super::tree::{Block, GridPart, List, MOST_RECORDS, Node, PointFields, Tree};
use super::value::{COLUMNS, GRID, LAYERS, ROWS, Scope, Value, set_size, size_of};
use crate::canvas::Canvas;
use crate::canvas::paint::plainest_tones;
use crate::canvas::repair::repair;
use crate::engine::entropy::Entropy;

/// A record is chosen up to this many times, because the values of its earlier fields may leave no
/// legal value for a later one.
pub(super) const ATTEMPTS_AT_A_RECORD: usize = 8;

impl Tree {
    /// Repairs a case. The error names a rule that is still broken.
    pub fn fit(
        &self,
        mut case: Vec<Value>,
        entropy: &mut dyn Entropy,
    ) -> Result<Vec<Value>, String> {
        if self.main_grid().is_some() {
            let canvas = self.take_canvas(&mut case);
            return self.fit_around(case, canvas, entropy);
        }
        self.case.fit(&mut case, &Scope::of_case(), None, entropy)?;
        self.reject_if_terminator(case)
    }

    /// Takes the main grid out of a case, as levels. [`Self::fit_around`] puts it back.
    pub fn take_canvas(&self, case: &mut [Value]) -> Canvas {
        match (self.main_grid(), case.get_mut(GRID)) {
            (Some(main), Some(grid)) => main.levels_of(&std::mem::take(grid)),
            _ => Canvas::default(),
        }
    }

    /// Makes this canvas the main grid, at the nearest allowed size, and repairs the case to suit
    /// it.
    pub fn fit_around(
        &self,
        mut case: Vec<Value>,
        mut canvas: Canvas,
        entropy: &mut dyn Entropy,
    ) -> Result<Vec<Value>, String> {
        let main = self.main_grid().expect("the tree has a main grid");
        let mut depth = case[LAYERS].amount().max(1);
        let mut size = (canvas.height / depth, canvas.width);
        let least = |side| self.case.field(side).constant_limits().0 as usize;
        // An empty grid keeps its size if the problem allows that.
        if !canvas.cells.is_empty() || size.0 < least(ROWS) || size.1 < least(COLUMNS) {
            size = main.layer_rules().fit(size);
        }
        let (fewest, most) = self.layer_limits();
        if !(fewest..=most).contains(&depth) {
            let layers: Vec<_> = canvas.layers(depth).collect();
            depth = depth.clamp(fewest, most);
            canvas = Canvas::stacked(layers.iter().cycle().take(depth).cloned().collect());
        }
        set_size(&mut case, size, depth);
        self.case.fit(&mut case, &Scope::of_case(), Some(canvas), entropy)?;
        self.reject_if_terminator(case)
    }

    /// The fewest and the most layers that the main grid may have.
    pub fn layer_limits(&self) -> (usize, usize) {
        let (fewest, most) = self.case.field(LAYERS).constant_limits();
        (fewest as usize, most as usize)
    }

    /// Refuses a case that would be read as the line that ends the input, such as `0 0`.
    pub(super) fn reject_if_terminator(&self, case: Vec<Value>) -> Result<Vec<Value>, String> {
        self.cases.framing.broken_by(&self.case, &case).map_or(Ok(case), Err)
    }
}

impl Block {
    /// Repairs a case or a record. `main` is the main grid, if that has been taken out of `values`.
    pub fn fit(
        &self,
        values: &mut [Value],
        scope: &Scope,
        main: Option<Canvas>,
        entropy: &mut dyn Entropy,
    ) -> Result<(), String> {
        self.fit_parts(values, scope, main, entropy)?;
        let mut is_changed = false;
        for rule in &self.rules {
            if !rule.holds(self, values, scope) {
                rule.repair(self, values, scope, entropy);
                self.fit_parts(values, scope, None, entropy)?;
                is_changed = true;
            }
        }
        // One repair may fail, or undo another.
        let broken = if is_changed { self.broken_by_rules(values, scope) } else { None };
        broken.map_or(Ok(()), Err)
    }

    /// Repairs each part by itself, and ignores the rules between parts.
    fn fit_parts(
        &self,
        values: &mut [Value],
        scope: &Scope,
        mut main: Option<Canvas>,
        entropy: &mut dyn Entropy,
    ) -> Result<(), String> {
        self.fit_fields(values, scope);
        for (slot, part) in self.parts.iter().enumerate() {
            let within = |rule| part.within(rule);
            match &part.node {
                Node::Field(_) => {}
                _ if !self.has(slot, values) => values[slot] = Value::Unset,
                Node::Grid(grid_part) => {
                    let canvas = main.take().unwrap_or_else(|| grid_part.levels_of(&values[slot]));
                    values[slot] =
                        grid_part.fit(canvas, None, values, scope, entropy).map_err(within)?;
                    if part.is_hidden {
                        self.put_points_on(grid_part, values)?;
                    }
                }
                Node::List(list) => {
                    let mut records = values[slot].take_list();
                    list.fit(&mut records, values, scope, entropy).map_err(within)?;
                    values[slot] = Value::List(records);
                }
            }
        }
        self.broken_by_fields(values, scope).map_or(Ok(()), Err)
    }

    /// A point may be limited to cells of certain values, as in `point start from 1 on .`. If the
    /// main grid has no such cell, this makes one, so that the case need not be thrown away. Then
    /// it moves the case's own points onto such cells. Those of records move when their list is
    /// fitted.
    fn put_points_on(&self, main: &GridPart, case: &mut [Value]) -> Result<(), String> {
        let lists = self.parts.iter().zip(&*case).filter_map(|(part, value)| {
            let list = part.list()?;
            Some((&list.record, list.records(value).next()?))
        });
        let mut wanted = Vec::new();
        for (block, values) in lists.chain([(self, &*case)]) {
            let limited = block.points.iter().filter(|point| !point.on.is_empty());
            wanted.extend(limited.map(|point| (block, point, point.cell(values))));
        }
        for &(block, point, cell) in &wanted {
            if main.ensure_cell_for(point, cell, case).is_none() {
                let name = block.name_of(point);
                return Err(format!("the point {name}, which has no cell to stand on"));
            }
        }
        if !wanted.is_empty() {
            self.fit_fields(case, &Scope::of_case());
        }
        Ok(())
    }
}

impl GridPart {
    /// A grid's cells as levels. A value that is not allowed gets the level of the nearest that is.
    pub fn levels_of(&self, value: &Value) -> Canvas {
        value.grid().map(|grid| self.rules.values.nearest_levels_of(grid)).unwrap_or_default()
    }

    /// Gives the canvas the size that the case asks for, repairs it, and turns its levels into values.
    /// `ground` is the level that can be walked on, if that is not the plainest.
    pub fn fit(
        &self,
        mut canvas: Canvas,
        ground: Option<u32>,
        values: &[Value],
        scope: &Scope,
        entropy: &mut dyn Entropy,
    ) -> Result<Value, String> {
        let size @ (height, width) = self.size(values, scope);
        let depth = self.depth(values, scope);
        if height == 0 || width == 0 {
            return Ok(Canvas::filled(size, 0).into());
        } else if canvas.cells.is_empty() {
            canvas = Canvas::filled((height * depth, width), 0);
        } else if canvas.size() != (height * depth, width) {
            canvas = canvas.map_layers(depth, |layer| layer.tiled(size));
        }
        let rules = self.sized_rules(values, scope);
        if self.greatest.is_some() {
            canvas
                .cells
                .iter_mut()
                .for_each(|level| *level = (rules.values.levels - 1).min(*level));
        }
        let ground = ground.unwrap_or_else(|| plainest_tones(&rules)[0]);
        let grid = rules.values.values_of(&repair(&rules, canvas, ground, entropy)?).into();
        // A rule may ask for a value that is above this case's greatest.
        let broken = self.greatest.and_then(|_| self.broken_by(&grid, values, scope));
        broken.map_or(Ok(grid), Err)
    }

    /// Makes sure that some cell has a value that the point may stand on. If none has, it changes
    /// the first cell from `wanted` on that is neither fixed nor a marker. Returns `None` if there
    /// is no such cell, or if the change breaks a rule.
    fn ensure_cell_for(
        &self,
        point: &PointFields,
        wanted: (usize, usize),
        case: &mut [Value],
    ) -> Option<()> {
        let (height, width) = size_of(case);
        let area = height * width;
        if main_grid(case)?.cells[..area].iter().any(|&value| point.may_stand_on(value)) {
            return Some(());
        }
        let rules = self.sized_rules(case, &Scope::of_case());
        let mut canvas = self.levels_of(&case[GRID]);
        let is_fixed = rules.fixed_cells(canvas.size());
        let wanted =
            wanted.0.min(height.checked_sub(1)?) * width + wanted.1.min(width.checked_sub(1)?);
        let is_free = |&at: &usize| !is_fixed[at] && !rules.is_marker(canvas.cells[at]);
        let index = (wanted..area).chain(0..wanted).find(is_free)?;
        canvas.cells[index] = rules.values.nearest_level(*point.on[0].start());
        case[GRID] = rules.values.values_of(&canvas).into();
        self.broken_by(&case[GRID], case, &Scope::of_case()).is_none().then_some(())
    }
}

impl List {
    /// Cuts or pads the list to its length, and repairs each record. A record that cannot be
    /// repaired is replaced. `values` are those of the case or the record that holds the list.
    fn fit(
        &self,
        records: &mut Vec<Value>,
        values: &[Value],
        scope: &Scope,
        entropy: &mut dyn Entropy,
    ) -> Result<(), String> {
        let length = length_of(self.length, values, scope);
        records.resize(length * self.record.width(), Value::Unset);
        let mut scope = scope.inside(values, length);
        for record in records.chunks_mut(self.record.width()) {
            let mut attempts = 0;
            while let Err(rule) = self.fit_record(record, &scope, entropy) {
                if attempts == ATTEMPTS_AT_A_RECORD {
                    return Err(rule);
                }
                // The plainest record is tried first, so that shrinking stays simple.
                self.record.set_fields(record, &scope, |slot, _, limits| match attempts {
                    0 => 0,
                    _ => self.record.field(slot).any_value(limits, entropy),
                });
                attempts += 1;
            }
            scope.position += 1;
        }
        Ok(())
    }

    fn fit_record(
        &self,
        record: &mut [Value],
        scope: &Scope,
        entropy: &mut dyn Entropy,
    ) -> Result<(), String> {
        self.record.fit(record, scope, None, entropy)?;
        self.framing.broken_by(&self.record, record).map_or(Ok(()), Err)
    }
}

/// Evaluates a list's length, up to the most records that any list may have.
pub(super) fn length_of(length: Bound, values: &[Value], scope: &Scope) -> usize {
    length.amount(values, scope).min(MOST_RECORDS)
}
