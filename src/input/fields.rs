//! Chooses, repairs and checks the *fields* of a case or a record, which are its single numbers,
//! letters and words. A pair of fields may be a *point*, the row and the column of a cell.
//!
//! Generating, mutating and fitting all go through [`Block::set_fields`]. It works on *encoded*
//! values, so that every field is a range of integers: the choices `N E S W` are encoded as 0 to 3.

use super::bounds::{Limits, Quantity};
use super::tree::{Block, Field, PointFields};
use super::value::{Address, GRID, Scope, Value, size_of};
use crate::canvas::Canvas;
use crate::engine::entropy::Entropy;
use crate::engine::picture::Point;

impl Field {
    /// The value's level (its index among the choices) if the field has choices, or else the
    /// number.
    pub fn encode(&self, value: &Value) -> i64 {
        match (&self.choices, value) {
            (Some(choices), &Value::Number(value)) => choices.nearest_level(value).into(),
            _ => value.number(),
        }
    }

    /// The reverse of [`Self::encode`].
    pub fn decode(&self, encoded: i64) -> Value {
        Value::Number(self.choices.as_ref().map_or(encoded, |all| all.value(encoded as u32)))
    }

    /// The least and the greatest encoded value that the field may have, given the earlier fields.
    pub fn limits(&self, values: &[Value], scope: &Scope) -> (i64, i64) {
        if let Some(choices) = &self.choices {
            return (0, i64::from(choices.levels) - 1);
        }
        self.ranges.iter().fold((i64::MIN, i64::MAX), |(least, most), range| {
            (least.max(range.least.value(values, scope)), most.min(range.most.value(values, scope)))
        })
    }

    /// The limits that hold whatever the other fields are.
    pub fn constant_limits(&self) -> (i64, i64) {
        let least = self.ranges.iter().filter_map(|range| range.least.as_constant()).max();
        let most = self.ranges.iter().filter_map(|range| range.most.as_constant()).min();
        (least.unwrap_or(i64::MIN), most.unwrap_or(i64::MAX))
    }

    /// If the field is an index, as with the limits `1..N` or `0..N-1`, returns the address of `N`
    /// and the first index, 1 or 0.
    pub fn index(&self) -> Option<(Address, i64)> {
        self.ranges.iter().find_map(|&Limits { least, most }| {
            let origin = least.as_constant().filter(|origin| matches!(origin, 0 | 1))?;
            Some((most.dimension().filter(|_| most.offset == origin - 1)?, origin))
        })
    }

    /// Picks an encoded value. Choices are equally likely. A number is, with equal chances, often
    /// near an end of its range, uniform, or small: near 0 if it may be negative, and otherwise
    /// near `least`.
    pub fn any_value(&self, (least, most): (i64, i64), entropy: &mut dyn Entropy) -> i64 {
        let count = (most.abs_diff(least) as usize).saturating_add(1);
        let offset = match if self.choices.is_some() { 1 } else { entropy.below(3) } {
            0 => entropy.near_ends(count),
            1 => entropy.below(count),
            _ if least < 0 && most > 0 => return entropy.pick(&[0, 0, 1, -1, 2, -2]),
            // A random shift makes every order of magnitude about as likely.
            _ => entropy.below(count) >> entropy.below(count.ilog2() as usize + 1),
        };
        least.saturating_add_unsigned(offset as u64)
    }
}

impl PointFields {
    /// The slots of the point's row and column, each with the limits that keep it inside the grid.
    pub fn limits(&self) -> [(usize, Limits); 2] {
        [(self.row, Quantity::ROWS), (self.column, Quantity::COLUMNS)].map(|(slot, side)| {
            let least = Quantity::Zero.plus(self.origin);
            (slot, Limits { least, most: side.plus(self.origin - 1) })
        })
    }

    pub fn may_stand_on(&self, value: i64) -> bool {
        self.on.is_empty() || self.on.iter().any(|range| range.contains(&value))
    }

    /// The cell that the point names, counted from 0. It may be outside the grid.
    pub fn cell(&self, values: &[Value]) -> Point {
        let line = |slot: usize| values[slot].number().wrapping_sub(self.origin) as usize;
        (line(self.row), line(self.column))
    }

    pub fn move_to(&self, (row, column): Point, values: &mut [Value]) {
        values[self.row] = Value::Number((row as i64).wrapping_add(self.origin));
        values[self.column] = Value::Number((column as i64).wrapping_add(self.origin));
    }

    /// Finds a cell that the point may stand on: its own, or else a neighbour, or else the nearest
    /// in reading order.
    fn nearest_allowed_cell(&self, values: &[Value], scope: &Scope) -> Option<Point> {
        let case = scope.values_at(0, values);
        let grid = main_grid(case)?;
        let (height, width) = size_of(case);
        let (row, column) = self.cell(values);
        if row >= height || column >= width {
            return None;
        }
        let wanted = row * width + column;
        let is_allowed = |&at: &usize| at < height * width && self.may_stand_on(grid.cells[at]);
        let near = std::iter::once(wanted).chain(grid.beside(wanted)).find(is_allowed);
        let far = || {
            let mut known = scope.cells_with.borrow_mut();
            let place = known.iter().position(|(on, _)| *on == self.on).unwrap_or_else(|| {
                known.push((self.on.clone(), (0..height * width).filter(is_allowed).collect()));
                known.len() - 1
            });
            let all = &known[place].1;
            let next = all.partition_point(|&at| at < wanted);
            let around = all[next.saturating_sub(1)..].iter().take(2);
            around.copied().min_by_key(|at| at.abs_diff(wanted))
        };
        near.or_else(far).map(|at| grid.point(at))
    }
}

/// The cells of the main grid. Returns `None` in the middle of a change, while the grid is taken
/// out of the case or does not match the case's size.
pub(crate) fn main_grid(case: &[Value]) -> Option<&Canvas<i64>> {
    let (height, width) = size_of(case);
    case.get(GRID)?.grid().filter(|grid| grid.width == width && grid.height >= height)
}

impl Block {
    /// Each field, with its slot.
    pub fn fields(&self) -> impl Iterator<Item = (usize, &Field)> {
        self.parts.iter().enumerate().filter_map(|(slot, part)| Some((slot, part.field()?)))
    }

    /// Sets each field in order to `wanted(slot, encoded value, limits)`, clamped to its limits,
    /// and moves each point to a cell that it may stand on. The earlier fields may leave no legal
    /// value for a later one, so callers check with [`Self::broken_by_fields`].
    pub fn set_fields(
        &self,
        values: &mut [Value],
        scope: &Scope,
        mut wanted: impl FnMut(usize, i64, (i64, i64)) -> i64,
    ) {
        // Clear the cache of cells, since the main grid may have changed.
        if scope.depth == 0 {
            scope.cells_with.borrow_mut().clear();
        }
        for (slot, field) in self.fields() {
            if slot > 0 && !self.has(slot, values) {
                values[slot] = Value::Unset;
                continue;
            }
            let (least, most) = field.limits(values, scope);
            let encoded = wanted(slot, field.encode(&values[slot]), (least, most));
            values[slot] = field.decode(encoded.min(most).max(least));
            // A point is moved as soon as both its coordinates are set.
            for point in self.points.iter().filter(|point| !point.on.is_empty()) {
                if point.row.max(point.column) == slot
                    && let Some(cell) = point.nearest_allowed_cell(values, scope)
                {
                    point.move_to(cell, values);
                }
            }
        }
    }

    /// Changes the fields as little as it takes to bring them within their limits.
    pub fn fit_fields(&self, values: &mut [Value], scope: &Scope) {
        self.set_fields(values, scope, |_, value, _| value);
    }

    /// The name of the first limit that a field breaks.
    pub fn broken_by_fields(&self, values: &[Value], scope: &Scope) -> Option<String> {
        for (slot, field) in self.fields().filter(|&(slot, _)| self.has(slot, values)) {
            let name = &self.parts[slot].name;
            let value = values[slot].number();
            if let Some(choices) = &field.choices {
                if choices.level(value).is_none() {
                    return Some(format!("the values of `{name}`"));
                }
                continue;
            }
            let (least, most) = field.limits(values, scope);
            if !(least..=most).contains(&value) {
                // The field that holds the length of `moves` is called `#moves`.
                return Some(match name.strip_prefix('#') {
                    Some("layers") => format!("the number of layers: {least} to {most}"),
                    Some(list) => format!("the length of `{list}`"),
                    None => format!("the limits of `{name}`"),
                });
            }
        }
        let grid = main_grid(scope.values_at(0, values))?;
        let is_misplaced = |point: &&PointFields| {
            self.has(point.row, values) && !point.may_stand_on(grid[point.cell(values)])
        };
        let point = self.points.iter().filter(|point| !point.on.is_empty()).find(is_misplaced)?;
        Some(format!("the cell that the point {} must stand on", self.name_of(point)))
    }

    pub fn name_of(&self, point: &PointFields) -> String {
        let [row, column] = [point.row, point.column].map(|slot| &self.parts[slot].name);
        if point.is_named { format!("`{row}`") } else { format!("`{row}` `{column}`") }
    }
}
