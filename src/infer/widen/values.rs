//! Widens the numbers and the values of cells, and finds how often a value may occur.

use super::search::{greatest, limit};
use super::{Asked, Widening};
use crate::canvas::Canvas;
use crate::canvas::spelling::Spelling;
use crate::canvas::values::Values;
use crate::engine::entropy::{Entropy, Seeded};
use crate::format::description::names::PartPath;
use crate::format::description::words::{write_amounts, write_value};
use crate::infer::draft::Draft;
use crate::infer::values::values_like;
use crate::input::bounds::Bound;
use crate::input::tree::{Field, PointFields, Style};
use crate::input::value::{GRID, Scope, Value};
use crate::rules::samples::{MOST_KINDS, Samples, commonest_first, span};

/// A limit on how often a value occurs is looked for if no sample has it more often than this.
const MOST_OF_A_RARE_VALUE: usize = 10;

impl Widening<'_> {
    /// The anchor with one value of a part changed: a cell that no rule is likely to fix, or the field's
    /// greatest or least value.
    fn with_value(&self, anchor: &[Value], path: &PartPath, value: i64) -> Option<Vec<Value>> {
        let tree = &self.draft.tree;
        let block = tree.block(&path.lists);
        let sites = tree.sites(anchor, usize::MAX);
        let site = sites.iter().find(|site| {
            std::ptr::eq(site.block, block)
                && site
                    .values
                    .iter()
                    .skip(path.slot)
                    .step_by(block.width())
                    .any(|value| *value != Value::Unset)
        })?;
        let mut case = anchor.to_vec();
        let values = tree.locate(&mut case, &site.path).1;
        let places = values
            .iter_mut()
            .skip(path.slot)
            .step_by(block.width())
            .filter(|old| **old != Value::Unset);
        match places.min_by_key(|old| old.number().abs_diff(value))? {
            Value::Grid(grid) => {
                let (row, column) = grid.point(freest_cell(grid)?);
                grid[(row, column)] = value;
                if block.parts[path.slot].grid()?.rules.is_symmetric {
                    grid[(column, row)] = value;
                }
            }
            old => *old = Value::Number(value),
        }
        Some(case)
    }

    fn accepts_value(&self, anchor: &[Value], path: &PartPath, value: i64) -> Asked<bool> {
        let Some(case) = self.with_value(anchor, path, value) else { return Ok(false) };
        if self.accepts(&case)? {
            return Ok(true);
        }
        // Other fields may have to follow, as the end of an interval does its start.
        let block = self.draft.tree.block(&path.lists);
        let names_it = |(_, field): (usize, &Field)| {
            field.ranges.iter().any(|range| range.least.dimension() == Some(path.address()))
        };
        if !block.fields().any(names_it) {
            return Ok(false);
        }
        let forced = self.draft.with_ranges(&[(path.clone(), value, value)]).ok();
        forced
            .and_then(|forced| forced.tree.fit(case, &mut Seeded::new(0)).ok())
            .map_or(Ok(false), |case| self.accepts(&case))
    }

    /// The least value of a part, and its greatest in each anchor. Gives nothing if the validator sets no limit.
    fn ends_of(
        &self,
        path: &PartPath,
        seen: impl Fn(&[Value]) -> Vec<i64>,
    ) -> Asked<Option<(i64, Vec<i64>)>> {
        let first = span(seen(&self.anchors[0]).into_iter());
        let Some(least) =
            limit(*first.start(), -1, |value| self.accepts_value(&self.anchors[0], path, value))?
        else {
            return Ok(None);
        };
        let mut ends = Vec::<i64>::new();
        for anchor in &self.anchors {
            let mut start = *span(seen(anchor).into_iter()).end();
            if let Some(&known) = ends.first().filter(|&&known| known > start)
                && self.accepts_value(anchor, path, known)?
            {
                start = known;
            }
            let Some(most) = limit(start, 1, |value| self.accepts_value(anchor, path, value))?
            else {
                return Ok(None);
            };
            ends.push(most);
        }
        Ok(Some((least, ends)))
    }

    /// A range from `least` to the end that the anchors show.
    fn range_text(
        &self,
        path: &PartPath,
        spelling: &Spelling,
        least: i64,
        ends: &[i64],
        seen_most: i64,
    ) -> String {
        let most = match self.formula(path, ends) {
            Some(formula) => self.draft.tree.write_bound(formula, &[]),
            None => spelling.text(ends.iter().copied().fold(seen_most, i64::max)),
        };
        format!("{}..{most}", spelling.text(least))
    }

    pub(super) fn widen_number(&mut self, path: &PartPath) -> Asked<()> {
        let tree = self.draft.tree.clone();
        let block = tree.block(&path.lists);
        let numbers =
            |case: &[Value]| Samples { tree: &tree, cases: &[case.to_vec()] }.numbers(path);
        let Some((least, ends)) = self.ends_of(path, numbers)? else { return Ok(()) };
        let (seen_least, seen_most) = self.seen(path);
        // A point or an index stays one, unless the validator lets it leave its range.
        if let Some((dimension, origin)) = self.field(path).index() {
            let is_inside = |(anchor, end): (&Vec<Value>, &i64)| {
                dimension.depth > 0 || *end < anchor[dimension.slot].number() + origin
            };
            if least >= origin && self.anchors.iter().zip(&ends).all(is_inside) {
                return Ok(());
            }
        }
        let mut draft = self.draft.clone();
        let is_field_of = |point: &&PointFields| [point.row, point.column].contains(&path.slot);
        if let Some(point) =
            block.points.iter().find(is_field_of).filter(|_| !path.lists.is_empty())
        {
            let name = |slot: usize| &block.parts[slot].name;
            let lines = point.limits().map(|(slot, limits)| {
                format!(
                    "number {} {}..{}",
                    name(slot),
                    point.origin,
                    tree.write_bound(limits.most, &[])
                )
            });
            let description = draft
                .description
                .clone()
                .without(&format!("point {}", name(point.row)))
                .with_all(lines);
            draft = description.and_then(Draft::new).unwrap_or(draft);
        }
        let mut range = self.range_text(
            path,
            &self.field(path).spelling,
            least.min(seen_least),
            &ends,
            seen_most,
        );
        // A constant limit that the size cuts off in a small case.
        if let (None, &[small, large]) = (self.formula(path, &ends), &ends[..])
            && small < large
            && let Some(side) = self
                .field(path)
                .ranges
                .iter()
                .map(|range| range.most)
                .find(|most| most.as_constant().is_none())
        {
            let fits = |side: &Bound| side.value(&self.anchors[0], &Scope::of_case()) == small;
            if let Some(side) = [0, 1]
                .into_iter()
                .map(|more| Bound { offset: side.offset + more, ..side })
                .find(fits)
            {
                range += &format!(" and {least}..{}", tree.write_bound(side, &path.lists));
            }
        }
        self.adopt(draft.with_limits(path, &range));
        Ok(())
    }

    /// For a grid, or a field with choices.
    pub(super) fn widen_values(&mut self, path: &PartPath, values: &Values) -> Asked<()> {
        let tree = self.draft.tree.clone();
        let present = |case: &[Value]| -> Vec<i64> {
            let all = tree
                .records(case, &path.lists)
                .into_iter()
                .map(|values| &values[path.slot])
                .filter(|value| **value != Value::Unset);
            all.flat_map(|value| {
                value.grid().map_or(vec![value.number()], |grid| grid.cells.clone())
            })
            .collect()
        };
        let mut all: Vec<_> = self.samples.iter().flat_map(|case| present(case)).collect();
        // The larger anchor has room for a cell away from the edge.
        let roomy = &self.anchors[self.anchors.len() - 1];
        let is_legal = |value: i64| self.accepts_value(roomy, path, value);
        let candidates = match &values.spelling {
            Spelling::Words(_) => return Ok(()),
            _ if tree
                .part(path)
                .grid()
                .is_some_and(|leaf| matches!(leaf.style, Style::Listed { .. })) =>
            {
                return Ok(());
            }
            // A validator that takes these two takes any letter at all.
            Spelling::Letter if is_legal('`' as i64)? && is_legal('~' as i64)? => return Ok(()),
            Spelling::Letter => '!' as i64..='~' as i64,
            spelling => {
                let Some((least, ends)) = self.ends_of(path, present)? else { return Ok(()) };
                let seen = span(all.iter().copied());
                let is_dependent = self.formula(path, &ends).is_some();
                if !is_dependent
                    && tree.part(path).grid().is_some_and(|leaf| {
                        leaf.greatest.is_some() && ends.iter().all(|end| end <= seen.end())
                            || leaf.rules.is_distinct && leaf.greatest.is_some()
                    })
                {
                    return Ok(());
                } else if is_dependent
                    || ends[0].max(*seen.end()).abs_diff(least.min(*seen.start()))
                        > MOST_KINDS as u64
                {
                    let range = self.range_text(
                        path,
                        spelling,
                        least.min(*seen.start()),
                        &ends,
                        *seen.end(),
                    );
                    let widened = if tree.part(path).grid().is_some() {
                        self.draft.with_cells(path, &format!("spaced {range}"))
                    } else {
                        self.draft.with_limits(path, &range)
                    };
                    self.adopt(widened);
                    return Ok(());
                }
                // A few kinds of cell, such as 0, 1 and 9, may have gaps between them.
                least.min(-1)..=ends[0].max(MOST_KINDS as i64 - 1)
            }
        };
        for value in
            candidates.filter(|&value| values.level(value).is_none() || values.spelling.is_number())
        {
            if !all.contains(&value) && is_legal(value)? {
                all.push(value);
            }
        }
        if let Ok(values) = values_like(&all, values.spelling.clone()) {
            self.adopt(self.draft.with_values(path, &values));
        }
        Ok(())
    }

    /// Changes more and more cells between a rare value and the commonest. A rule on where cells are,
    /// such as an open path, also sets a limit, but seldom the same one for two orders of the cells.
    pub(super) fn learn_counts(&mut self) -> Asked<()> {
        let Some(main) = self
            .draft
            .tree
            .main()
            .filter(|main| main.rules.values.levels as usize <= MOST_KINDS && !main.rules.is_matrix)
            .cloned()
        else {
            return Ok(());
        };
        let anchor = self.anchors[self.anchors.len() - 1].clone();
        let Some(grid) = anchor[GRID].grid().filter(|grid| !grid.cells.is_empty()) else {
            return Ok(());
        };
        let floor = commonest_first(grid.cells.iter().copied())[0];
        let entropy: &mut dyn Entropy = &mut Seeded::new(0);
        for value in (0..main.rules.values.levels)
            .map(|level| main.rules.values.value(level))
            .filter(|&value| value != floor)
        {
            let seen =
                span(self.samples.iter().filter_map(|case| Some(case[GRID].grid()?.count(value))));
            let known = main
                .rules
                .counts
                .iter()
                .find(|count| count.has(main.rules.values.nearest_level(value)))
                .map(|count| count.times.clone());
            if *seen.end() > MOST_OF_A_RARE_VALUE
                || known.as_ref().is_some_and(|times| times.start() == times.end())
            {
                continue;
            }
            let mut places: Vec<_> =
                (0..grid.cells.len()).filter(|&at| grid.cells[at] == floor).collect();
            let mut most_added = || {
                (1..places.len()).for_each(|last| places.swap(last, entropy.below(last + 1)));
                // A border or a corner is the likeliest to be fixed.
                places.sort_by_key(|&at| grid.beside(at).count() < 4);
                greatest(0, [1, 10, places.len() as i64 / 3], |added| {
                    let mut changed = grid.clone();
                    places.iter().take(added as usize).for_each(|&at| changed.cells[at] = value);
                    let mut case = anchor.clone();
                    case[GRID] = changed.into();
                    self.accepts(&case)
                })
            };
            let (first, second) = (most_added()?, most_added()?);
            if let Some(most) = first
                .filter(|_| first == second)
                .map(|added| grid.count(value) + added as usize)
                .filter(|most| most >= seen.end() && *most > 0)
            {
                let times = known.map_or(0, |times| *times.start())..=most;
                self.adopt(self.draft.with(&format!(
                    "count {} {}",
                    write_value(value, &main.rules.values.spelling),
                    write_amounts(&times)
                )));
            }
        }
        Ok(())
    }
}

/// The cell that a rule is least likely to fix: off the diagonal, of the
/// commonest value, and near the middle.
fn freest_cell(grid: &Canvas<i64>) -> Option<usize> {
    let commonest = commonest_first(grid.cells.iter().copied()).first().copied();
    let oddness = |&at: &usize| {
        let (row, column) = grid.point(at);
        let distance = row.abs_diff(grid.height / 2) + column.abs_diff(grid.width / 2);
        (row == column && grid.width == grid.height, Some(grid.cells[at]) != commonest, distance)
    };
    (0..grid.cells.len()).min_by_key(oddness)
}
