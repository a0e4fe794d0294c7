//! The builder methods of [`Grids`] that describe the main grid. `extras_builder.rs` has the others.
//!
//! Most methods add a line to the description and rebuild the tree: `.border('#')` adds `border #`.
//! So the builder and a `--format` file share one parser and one set of checks. A bad argument panics
//! at the user's call, with a message that the `what` parameters here begin.

use std::fmt::Display;
use std::ops::{Bound, RangeBounds, RangeInclusive};
use std::panic::Location;
use std::sync::Arc;

use super::cell_values::{CellValue, ValueSet};
use super::cells::Grid;
use super::model::Grids;
use crate::canvas::rules::Named;
use crate::canvas::spelling::Spelling;
use crate::canvas::values::Values;
use crate::format::description::Description;
use crate::format::description::statement::DescriptionError;
use crate::format::description::words::{write_amounts, write_cells, write_ranges};
use crate::input::tree::{GridPart, Style};
use crate::input::value::{COLUMNS, ROWS};
use crate::rules::kind::MOST_LISTED_VALUES;

impl Grids {
    /// Grids of these letters, simplest first. In mazes the first is the ground, and `#` or else
    /// the second is the [wall](Self::wall).
    #[track_caller]
    pub fn of(letters: &str) -> Self {
        Self::with_values(Style::Packed, Values::letters(letters.chars()))
    }

    /// Grids of these numbers, which shrink toward the least. [`Grid::number`] reads them.
    #[track_caller]
    pub fn numbers(range: RangeInclusive<i64>) -> Self {
        Self::with_values(Style::Spaced, Values::new(vec![range], Spelling::INTEGER))
    }

    /// Sets the number of rows. From 0, there are empty grids too.
    #[track_caller]
    pub fn rows(self, rows: impl RangeBounds<usize>) -> Self {
        let columns = self.sides(COLUMNS);
        self.with_sides(inclusive(rows, 1), columns)
    }

    /// Sets the number of columns. From 0, there are empty grids too.
    #[track_caller]
    pub fn columns(self, columns: impl RangeBounds<usize>) -> Self {
        let rows = self.sides(ROWS);
        self.with_sides(rows, inclusive(columns, 1))
    }

    /// Allows only squares, with these sides.
    #[track_caller]
    pub fn square(self, sides: impl RangeBounds<usize>) -> Self {
        let sides = inclusive(sides, 1);
        self.with_sides(sides.clone(), sides).rule("square")
    }

    /// Sets how often a letter or a number occurs. That is built in, and not filtered for. The
    /// letters of a string, or a range of numbers, are counted together.
    #[track_caller]
    pub fn count(self, values: impl ValueSet, times: impl RangeBounds<usize>) -> Self {
        let words = self.words_for(&values, "cannot count");
        let (mut least, mut most) = inclusive(times, 0).into_inner();
        // A second count of the same values must narrow the first, but a new line would replace it.
        // So add a trial line with no limits, and see which old count changes. That one's limits are
        // merged in.
        let added = self.description.clone().with(&format!("count {words} 0.."));
        let old = &self.main_grid().rules.counts;
        let new = expect(
            added.and_then(|added| added.unchecked_tree()),
            &format!("cannot count {values:?}"),
        );
        let new = new.main_grid().map_or(&[][..], |main| &main.rules.counts);
        for count in old {
            match new.iter().find(|other| other.levels == count.levels) {
                Some(same) if same.times == count.times => {}
                Some(_) => {
                    (least, most) = (least.max(*count.times.start()), most.min(*count.times.end()))
                }
                None => {
                    panic!(
                        "cannot count {values:?}: an earlier count has some of these values. Two \
                         counts must have the same values, or none in common"
                    )
                }
            }
        }
        self.with_line(
            &format!("count {words} {}", write_amounts(&(least..=most))),
            &format!("cannot count {values:?}"),
        )
    }

    /// Puts exactly one of these in every grid: a start such as `'S'` or `-1`, or a robot that faces
    /// one of `"^>v<"`. They are added to the cells' values if they are new.
    #[track_caller]
    pub fn exactly_one_of(self, values: impl ValueSet) -> Self {
        let ranges = values.ranges(self.values().are_letters()).unwrap_or_default();
        // Take one value more than a count allows, so that `count` below reports a set that is too
        // large, and a huge range is never walked to its end.
        self.with_more_values(ranges.into_iter().flatten().take(MOST_LISTED_VALUES + 1))
            .count(values, 1..=1)
    }

    /// Says which value is the wall, and adds it to the cells' values if it is new. Mazes are then
    /// built of it, with any of the other values as their ground.
    ///
    /// ```
    /// let costs = gridfuzz::Grids::numbers(1..=999).wall(-1).with_point("start", 1..=999);
    /// ```
    #[track_caller]
    pub fn wall(self, value: impl CellValue) -> Self {
        self.with_rule_on("wall", value)
    }

    /// Makes each of these values so many times likelier than one without a weight. Half of the
    /// grids are then drawn cell by cell with those odds, and the others keep their patterns.
    #[track_caller]
    pub fn weight(self, values: impl ValueSet, weight: usize) -> Self {
        let words = self.words_for(&values, "cannot weight");
        self.with_line(&format!("weight {words} {weight}"), &format!("cannot weight {values:?}"))
    }

    /// Gives every cell at the edge this value, which is added to the cells' values if it is new.
    #[track_caller]
    pub fn border(self, value: impl CellValue) -> Self {
        self.with_rule_on("border", value)
    }

    /// Gives some corners this value, which is added to the cells' values if it is new. They are named
    /// as in `"top-left bottom-right"`.
    #[track_caller]
    pub fn corner(self, corners: &str, value: impl CellValue) -> Self {
        self.with_rule_on(&format!("corner {corners}"), value)
    }

    /// Keeps a way open between two places, by steps in four directions that avoid the wall. A place
    /// is a value such as `'S'`, a corner such as `"top-left"`, or the name of a point.
    #[track_caller]
    pub fn path(self, from: impl ToString, to: impl ToString, wall: impl CellValue) -> Self {
        self.with_rule_on(&format!("path {} {} avoiding", from.to_string(), to.to_string()), wall)
    }

    /// Allows no value twice.
    #[track_caller]
    pub fn distinct(self) -> Self {
        self.rule("distinct")
    }

    /// Allows only square matrices that equal their transpose, such as a table of distances.
    #[track_caller]
    pub fn symmetric_matrix(self) -> Self {
        self.rule("symmetric")
    }

    /// Allows only square matrices with this value all along the diagonal. If it is not among the
    /// cells' values, it occurs only there.
    #[track_caller]
    pub fn diagonal(self, value: impl CellValue) -> Self {
        let Some(code) = value.in_grid_of(self.values().are_letters()) else {
            panic!("the diagonal cannot hold {value:?}");
        };
        let word = write_ranges(&[code..=code], &self.values().spelling);
        self.rule(&format!("diagonal {word}"))
    }

    /// Adds a rule of your own that is built in, and not filtered for. `repair` gets every grid that is
    /// generated, mutated or shrunk, and gives a legal one. That keeps the extras that it does not set.
    ///
    /// It must leave a legal grid as it is, and a search panics if it does not.
    ///
    /// ```
    /// use gridfuzz::{Grid, Grids};
    ///
    /// let sorted_rows = Grids::numbers(0..=99).repaired_by(|grid| {
    ///     let mut rows = grid.to_numbers();
    ///     rows.iter_mut().for_each(|row| row.sort());
    ///     Grid::from_numbers(rows)
    /// });
    /// ```
    #[track_caller]
    pub fn repaired_by(mut self, repair: impl Fn(&Grid) -> Grid + Send + Sync + 'static) -> Self {
        let name = format!("`repaired_by` at {}", Location::caller());
        self.repairs.push(Arc::new(Named { name, rule: repair }));
        self
    }

    /// Adds any further rule, which is filtered for. It sees the extras too. A search panics, and names
    /// the rule's line, if it rejects 1,000 grids in a row.
    #[track_caller]
    pub fn such_that(mut self, rule: impl Fn(&Grid) -> bool + Send + Sync + 'static) -> Self {
        let name = format!("`such_that` at {}", Location::caller());
        self.filters.push(Arc::new(Named { name, rule }));
        self
    }

    /// Adds a legal grid to start from. It runs first and is mutated, so a [`such_that`](Self::such_that)
    /// that chance never meets still works.
    pub fn with_example(mut self, example: Grid) -> Self {
        self.examples.push(example);
        self
    }

    #[track_caller]
    pub(crate) fn with_values(style: Style, values: Result<Values, String>) -> Self {
        let values = expect(values, "the values of the cells");
        let text =
            format!("input rows columns / grid\ncells {}\nsize 1..30", write_cells(style, &values));
        let description: Result<Description, _> = text.parse();
        let grids = description.and_then(|description| Self::new(description, false));
        grids.unwrap_or_else(|error| panic!("the values of the cells: {}", error.cause()))
    }

    /// Adds a line to the description. If the line is refused, panics with a message that starts with
    /// `what`.
    #[track_caller]
    pub(super) fn with_line(self, line: &str, what: &str) -> Self {
        let description = self.description.clone().with(line);
        self.with_description(description, what)
    }

    #[track_caller]
    pub(super) fn with_description(
        self,
        description: Result<Description, DescriptionError>,
        what: &str,
    ) -> Self {
        let grids = description.and_then(|description| self.described_by(description));
        expect(grids.map_err(|error| error.cause().to_owned()), what)
    }

    #[track_caller]
    pub(super) fn main_grid(&self) -> &GridPart {
        self.tree.main_grid().expect("this description has no line for `cells`")
    }

    #[track_caller]
    fn values(&self) -> &Values {
        &self.main_grid().rules.values
    }

    /// Writes a set of values as a description does. Panics if it has a value or range that no cell
    /// can hold.
    #[track_caller]
    pub(super) fn words_for(&self, set: &impl ValueSet, what: &str) -> String {
        let values = self.values();
        let is_listed = |wanted: &RangeInclusive<i64>| {
            values
                .ranges()
                .iter()
                .any(|range| range.start() <= wanted.end() && wanted.start() <= range.end())
        };
        let ranges = set.ranges(values.are_letters()).unwrap_or_else(|| values.ranges().into());
        assert!(
            !ranges.is_empty() && ranges.iter().all(is_listed),
            "{what} {set:?}: no cell can hold it"
        );
        write_ranges(&ranges, &values.spelling)
    }

    /// Adds the line `{start} {value}`, such as `border #`, and adds the value to the cells' if it is
    /// new.
    #[track_caller]
    fn with_rule_on(self, start: &str, value: impl CellValue) -> Self {
        let keyword = start.split(' ').next().unwrap_or(start);
        let Some(code) = value.in_grid_of(self.values().are_letters()) else {
            panic!("the {keyword} cannot be {value:?}: letters and numbers do not mix");
        };
        let line = format!("{start} {}", write_ranges(&[code..=code], &self.values().spelling));
        self.with_more_values([code]).with_line(&line, &format!("the {keyword}"))
    }

    #[track_caller]
    fn with_more_values(self, values: impl IntoIterator<Item = i64>) -> Self {
        let GridPart { rules, style, greatest, .. } = self.main_grid();
        let mut ranges = rules.values.ranges().to_vec();
        for value in values {
            if ranges.iter().all(|range| !range.contains(&value)) {
                ranges.push(value..=value);
            }
        }
        if ranges == rules.values.ranges() {
            return self;
        }
        let is_closed = greatest.is_some() || matches!(style, Style::Listed { .. });
        assert!(
            !is_closed,
            "no new cell value can be added to `cells listed`, or to a range such as `1..K`"
        );
        let values =
            expect(Values::new(ranges, rules.values.spelling.clone()), "the values of the cells");
        let line = format!("cells {}", write_cells(*style, &values));
        self.with_line(&line, "the values of the cells")
    }

    /// The current limits of a side, which is `ROWS` or `COLUMNS`.
    fn sides(&self, side: usize) -> RangeInclusive<usize> {
        let (least, most) = self.tree.case.field(side).constant_limits();
        least as usize..=most as usize
    }

    /// Sets the limits of both sides. A parsed `input` line may leave out a side that is fixed. That
    /// side may now vary, so such a line is replaced by the builder's own, which states both.
    #[track_caller]
    fn with_sides(mut self, rows: RangeInclusive<usize>, columns: RangeInclusive<usize>) -> Self {
        let case = &self.tree.case;
        let is_fixed =
            |side| !case.is_written(side) && self.sides(side).start() == self.sides(side).end();
        if is_fixed(ROWS)
            || (is_fixed(COLUMNS)
                && !self.tree.main_grid().is_some_and(|main| main.rules.is_square))
        {
            self = self.with_parts(&[], "the size");
        }
        for (name, sides) in [("rows", &rows), ("columns", &columns)] {
            assert!(!sides.is_empty(), "no grid has {} to {} {name}", sides.start(), sides.end());
        }
        let description =
            self.description.clone().with_sides(&write_amounts(&rows), &write_amounts(&columns));
        self.with_description(description, "the size")
    }
}

#[track_caller]
pub(super) fn expect<T>(result: Result<T, impl Display>, what: &str) -> T {
    match result {
        Ok(value) => value,
        Err(cause) => panic!("{what}: {cause}"),
    }
}

/// Converts any range to an inclusive one. `least` is its start if it has none, as in `..=9`.
pub(super) fn inclusive(range: impl RangeBounds<usize>, least: usize) -> RangeInclusive<usize> {
    let start = match range.start_bound() {
        Bound::Included(&start) => start,
        Bound::Excluded(&before) => before.saturating_add(1),
        Bound::Unbounded => least,
    };
    match range.end_bound() {
        Bound::Included(&end) => start..=end,
        Bound::Excluded(0) => start.max(1)..=0,
        Bound::Excluded(&after) => start..=after - 1,
        Bound::Unbounded => start..=usize::MAX,
    }
}
