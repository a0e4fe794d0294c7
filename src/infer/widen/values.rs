//! Finds which values the validator allows for each number, cell and letter, and widens the guess to
//! them. A sample with heights 1 to 7 may so lead to `cells spaced 0..1000`. Each value is tried by
//! putting it into an *anchor*, a case that is known to be legal (see `mod.rs`).

use std::ops::RangeInclusive;

use super::Widening;
use super::search::limit;
use crate::canvas::Canvas;
use crate::canvas::spelling::Spelling;
use crate::engine::entropy::Seeded;
use crate::format::description::names::PartPath;
use crate::infer::draft::Draft;
use crate::infer::values::values_like;
use crate::infer::{Asked, try_find};
use crate::input::bounds::Bound;
use crate::input::tree::Field;
use crate::input::value::Value;
use crate::rules::samples::{MOST_KINDS, commonest_first, span};

type IsMember = fn(&u8) -> bool;

/// The classes of characters, each with its likeliest members. A whole class is tried only if the
/// samples have a member of it, or the validator accepts one of the likeliest.
const CLASSES: [(IsMember, &str); 4] = [
    (u8::is_ascii_digit, "1"),
    (u8::is_ascii_uppercase, "ASX"),
    (u8::is_ascii_lowercase, "ax"),
    (u8::is_ascii_punctuation, ".#*"),
];

/// The numbers that the validator allows in a part.
struct Allowed {
    least: i64,
    most: i64,
    /// The greatest legal value in each anchor.
    ends: Vec<i64>,
    /// A formula such as `rows-1` that gives those ends, if they differ.
    formula: Option<Bound>,
}

impl Widening<'_> {
    pub(super) fn widen_number(&mut self, path: &PartPath) -> Asked<()> {
        let Some(allowed) = self.allowed(path)? else { return Ok(()) };
        // A coordinate or an index stays one, unless the validator lets it leave its range.
        if let Some((dimension, origin)) = self.field(path).index() {
            let is_inside = |(anchor, end): (&Vec<Value>, &i64)| {
                dimension.depth > 0 || *end < anchor[dimension.slot].number() + origin
            };
            if allowed.least >= origin && self.anchors.iter().zip(&allowed.ends).all(is_inside) {
                return Ok(());
            }
        }
        let range = self.range_text(&allowed, &self.field(path).spelling);
        self.adopt(self.without_point(path).with_limits(path, &range));
        Ok(())
    }

    /// If this field of a record is half of a `point`, gives the draft with two `number` lines in
    /// place of that point, so that each can have its own limits. Otherwise gives the draft as it is.
    fn without_point(&self, path: &PartPath) -> Draft {
        let Draft { description, tree } = &self.draft;
        let block = tree.block(&path.lists);
        let point =
            block.points.iter().find(|point| [point.row, point.column].contains(&path.slot));
        let Some(point) = point.filter(|_| !path.lists.is_empty()) else {
            return self.draft.clone();
        };
        let name = |slot: usize| &block.parts[slot].name;
        let numbers = point.limits().map(|(slot, limits)| {
            format!(
                "number {} {}..{}",
                name(slot),
                point.origin,
                tree.write_bound(limits.most, &[])
            )
        });
        let description = description.clone().without(&format!("point {}", name(point.row)));
        description.with_all(numbers).and_then(Draft::new).unwrap_or_else(|_| self.draft.clone())
    }

    /// Widens the values of a grid, or of a field that lists its choices.
    pub(super) fn widen_values(&mut self, path: &PartPath, spelling: &Spelling) -> Asked<()> {
        let mut legal = self.values_in(self.samples, path);
        // The larger anchor has room for a cell away from the edge.
        let is_legal =
            |value| self.accepts_value(&self.anchors[self.anchors.len() - 1], path, value);
        let mut candidates = Vec::new();
        match spelling {
            Spelling::Words(_) => return Ok(()),
            // A validator that accepts these two rare characters does not check letters, so keep the
            // samples'.
            Spelling::Letter if is_legal(b'`'.into())? && is_legal(b'~'.into())? => return Ok(()),
            Spelling::Letter => {
                for (is_member, likeliest) in CLASSES {
                    let class: Vec<_> = (0..u8::MAX).filter(is_member).map(i64::from).collect();
                    if class.iter().any(|letter| legal.contains(letter))
                        || try_find(likeliest.bytes(), |&letter| is_legal(letter.into()))?.is_some()
                    {
                        candidates.extend(class);
                    }
                }
            }
            _ => {
                let Some(allowed) = self.allowed(path)? else { return Ok(()) };
                let Allowed { least, most, formula, .. } = allowed;
                let grid_part = self.draft.tree.part(path).grid();
                // Keep a guessed limit such as `1..cells`, unless the validator shows another
                // formula, or a greater value where values may repeat.
                if let Some(grid_part) =
                    grid_part.filter(|grid_part| grid_part.greatest.is_some() && formula.is_none())
                    && (grid_part.rules.is_distinct || legal.contains(&most))
                {
                    return Ok(());
                } else if formula.is_some() || most.abs_diff(least) > MOST_KINDS as u64 {
                    let range = self.range_text(&allowed, spelling);
                    self.adopt(match grid_part {
                        Some(_) => self.draft.with_cells(path, &format!("spaced {range}")),
                        None => self.draft.with_limits(path, &range),
                    });
                    return Ok(());
                }
                // A few kinds of cell, such as 0, 1 and 9, may have gaps between them.
                candidates.extend((least..=most).chain(-1..MOST_KINDS as i64));
            }
        }
        for value in candidates {
            if !legal.contains(&value) && is_legal(value)? {
                legal.push(value);
            }
        }
        if let Ok(values) = values_like(&legal, spelling.clone()) {
            self.adopt(self.draft.with_values(path, &values));
        }
        Ok(())
    }

    /// All values of a field, or all cells of a grid, in these cases.
    fn values_in(&self, cases: &[Vec<Value>], path: &PartPath) -> Vec<i64> {
        let records = cases.iter().flat_map(|case| self.draft.tree.records(case, &path.lists));
        records.flat_map(|values| values[path.slot].numbers()).copied().collect()
    }

    /// Searches for the least and the greatest legal number in a part. Gives `None` if either has no
    /// limit.
    fn allowed(&self, path: &PartPath) -> Asked<Option<Allowed>> {
        let span_in =
            |cases| -> RangeInclusive<i64> { span(self.values_in(cases, path).into_iter()) };
        let first = *span_in(&self.anchors[..1]).start();
        let Some(least) =
            limit(first, -1, |value| self.accepts_value(&self.anchors[0], path, value))?
        else {
            return Ok(None);
        };
        let mut ends = Vec::new();
        for anchor in &self.anchors {
            let is_legal = |value| self.accepts_value(anchor, path, value);
            let seen = *span_in(std::slice::from_ref(anchor)).end();
            // Most limits are the same in both anchors, so try the first anchor's limit first.
            let known = try_find(ends.last().copied(), |&end| Ok(end > seen && is_legal(end)?))?;
            let Some(end) = limit(known.unwrap_or(seen), 1, is_legal)? else { return Ok(None) };
            ends.push(end);
        }
        let (seen_least, seen_most) = span_in(self.samples).into_inner();
        let most = ends.iter().copied().fold(seen_most, i64::max);
        let formula = self.formula(path, &ends);
        Ok(Some(Allowed { least: least.min(seen_least), most, ends, formula }))
    }

    fn range_text(&self, allowed: &Allowed, spelling: &Spelling) -> String {
        let formula = allowed.formula.map(|formula| self.draft.tree.write_bound(formula, &[]));
        let most = formula.unwrap_or_else(|| spelling.text(allowed.most));
        format!("{}..{most}", spelling.text(allowed.least))
    }

    /// Whether the anchor is still legal with this value somewhere in a part.
    fn accepts_value(&self, anchor: &[Value], path: &PartPath, value: i64) -> Asked<bool> {
        let Some(case) = self.with_value(anchor, path, value, freest_cell) else {
            return Ok(false);
        };
        if self.accepts(&case)? {
            return Ok(true);
        }
        // In a sorted grid, a value fits only where the nearest one was.
        if let Some(grid_part) = self.draft.tree.part(path).grid()
            && grid_part.rules.values.spelling.is_number()
            && let Some(case) =
                self.with_value(anchor, path, value, |grid| nearest_cell(grid, value))
        {
            return self.accepts(&case);
        }
        // Another field may have this one as its lower limit, as the end of an interval has its
        // start. Then fix this field at the value, and repair the rest of the case.
        let follows = |(_, field): (usize, &Field)| {
            field.ranges.iter().any(|range| range.least.dimension() == Some(path.address()))
        };
        if self.draft.tree.block(&path.lists).fields().any(follows)
            && let Ok(forced) = self.draft.with_ranges(&[(path.clone(), value, value)])
            && let Ok(case) = forced.tree.fit(case, &mut Seeded::new(0))
        {
            return self.accepts(&case);
        }
        Ok(false)
    }

    /// The anchor with `value` put into a part. In a grid, it goes into the cell that `choose_cell`
    /// picks. In a list, it replaces the old value that is nearest to it.
    fn with_value(
        &self,
        anchor: &[Value],
        path: &PartPath,
        value: i64,
        choose_cell: impl Fn(&Canvas<i64>) -> Option<usize>,
    ) -> Option<Vec<Value>> {
        let tree = &self.draft.tree;
        let block = tree.block(&path.lists);
        let is_set = |value: &Value| *value != Value::Unset;
        let site = tree.sites(anchor, usize::MAX).into_iter().find(|site| {
            std::ptr::eq(site.block, block)
                && site.values.chunks(block.width()).any(|record| is_set(&record[path.slot]))
        })?;
        let mut case = anchor.to_vec();
        let records = tree.locate(&mut case, &site.path).1.chunks_mut(block.width());
        let places = records.map(|record| &mut record[path.slot]).filter(|old| is_set(old));
        match places.min_by_key(|old| old.number().abs_diff(value))? {
            Value::Grid(grid) => {
                let (row, column) = grid.point(choose_cell(grid)?);
                grid[(row, column)] = value;
                if block.parts[path.slot].grid()?.rules.is_symmetric {
                    grid[(column, row)] = value;
                }
            }
            old => *old = Value::Number(value),
        }
        Some(case)
    }
}

/// The cell that a rule is least likely to fix: off the diagonal, of the commonest value, and near the
/// middle.
fn freest_cell(grid: &Canvas<i64>) -> Option<usize> {
    let commonest = *commonest_first(grid.cells.iter().copied()).first()?;
    (0..grid.cells.len()).min_by_key(|&at| {
        let (row, column) = grid.point(at);
        let distance = row.abs_diff(grid.height / 2) + column.abs_diff(grid.width / 2);
        (row == column && grid.width == grid.height, grid.cells[at] != commonest, distance)
    })
}

/// The cell whose value is nearest to `value`. A tie goes to the last cell if `value` is greater, and
/// otherwise to the first, so that a sorted grid stays sorted.
fn nearest_cell(grid: &Canvas<i64>, value: i64) -> Option<usize> {
    (0..grid.cells.len()).min_by_key(|&at| {
        let cell = grid.cells[at];
        (cell.abs_diff(value), if value > cell { grid.cells.len() - at } else { at })
    })
}
