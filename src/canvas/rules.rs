//! [`Rules`]: everything that a description says about one grid. That is its values, its sizes, and
//! a [`CellRule`] for each line such as `border #`. The parser fills it in, and the rest of this
//! folder reads it. The methods that choose sizes are in `sizes.rs`.
//!
//! Cells are given as *levels*, the indices of their values. A *marker* is a value that a `count`
//! rule allows only a few times, such as the start in `count S 1`.

use std::fmt::Debug;
use std::ops::{Deref, RangeInclusive};
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::values::Values;
use super::{Canvas, Size};
use crate::engine::entropy::Entropy;
use crate::wording::range_in_words;

/// The most cells that one grid may have.
pub(crate) const MOST_CELLS: usize = 4_000_000;
/// A value that may occur at most this often is a marker. Patterns are not painted with markers.
pub(crate) const MOST_MARKERS: usize = 4;

/// A rule on the cells of one grid. Each is in a file of [`crate::rules`]. A rule that only gives
/// certain cells a fixed value needs to implement only [`Self::fixed`].
pub(crate) trait CellRule: Debug + Send + Sync + RefUnwindSafe {
    fn holds(&self, rules: &Rules, canvas: &Canvas) -> bool {
        self.fixed(rules, canvas.size()).iter().all(|&(index, level)| canvas.cells[index] == level)
    }

    /// Changes a few cells to make the rule hold, if possible. `ground` is the walkable level.
    fn repair(&self, rules: &Rules, canvas: &mut Canvas, _ground: u32, _: &mut dyn Entropy) {
        for (index, level) in self.fixed(rules, canvas.size()) {
            canvas.cells[index] = level;
        }
    }

    /// The index and the level of each cell whose value this rule fixes. The repairs of other rules
    /// leave those cells alone.
    fn fixed(&self, _: &Rules, _: Size) -> Vec<(usize, u32)> {
        Vec::new()
    }

    /// Whether this rule lets the cell with this index have this level. The repairs of other rules
    /// ask before they put the level there.
    fn allows(&self, _: &Rules, _: Size, _index: usize, _level: u32) -> bool {
        true
    }

    /// Adjusts a size to suit this rule, as `odd sides` has to.
    fn nearest_size(&self, _: &Rules, size: Size) -> Size {
        size
    }
}

/// A rule, with the words that name it in an error.
#[derive(Debug)]
pub(crate) struct Named<R: ?Sized> {
    pub name: String,
    pub rule: R,
}

impl<R: ?Sized> Deref for Named<R> {
    type Target = R;

    fn deref(&self) -> &R {
        &self.rule
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub values: Values,
    pub rows: RangeInclusive<usize>,
    pub columns: RangeInclusive<usize>,
    pub is_square: bool,
    /// How many layers a canvas holds, one below the other.
    pub depth: usize,
    /// The rules on the cells, in the order in which they are repaired.
    pub all: Vec<Arc<Named<dyn CellRule>>>,

    // The fields below are set as rules are parsed, so that generators and shrinking can suit them.
    pub counts: Vec<Count>,
    /// The level that patterns use for walls, from a line such as `wall -1`.
    pub wall: Option<u32>,
    /// From lines such as `weight . 5`: a level, and how many times likelier than others it is.
    pub weights: Vec<(u32, usize)>,
    pub has_border: bool,
    pub is_distinct: bool,
    /// Whether row `i` and column `i` stand for the same thing, as in an adjacency matrix. They are
    /// then removed together.
    pub is_matrix: bool,
    pub is_symmetric: bool,
    /// A limit on rows times columns, from `total cells`. It lets a description allow long sides,
    /// although they cannot both be long in one grid.
    pub most_cells: usize,
}

/// A `count` rule: the number of cells that hold any of these levels must be within `times`.
#[derive(Clone, Debug)]
pub(crate) struct Count {
    pub levels: Vec<u32>,
    pub times: RangeInclusive<usize>,
}

impl Count {
    pub fn has(&self, level: u32) -> bool {
        self.levels.contains(&level)
    }

    pub fn is_marker(&self) -> bool {
        *self.times.end() <= MOST_MARKERS
    }

    pub fn any_level(&self, entropy: &mut dyn Entropy) -> u32 {
        if self.levels.len() == 1 { self.levels[0] } else { entropy.pick(&self.levels) }
    }

    pub fn occurrences(&self, canvas: &Canvas) -> usize {
        self.levels.iter().map(|&level| canvas.count(level)).sum()
    }

    pub fn in_words(&self, values: &Values) -> String {
        let counted: Vec<_> =
            self.levels.iter().map(|&level| values.spell(values.value(level))).collect();
        format!("the count of {} ({})", counted.join(" or "), range_in_words(&self.times))
    }
}

impl Rules {
    /// Rules that limit only the values and the size.
    pub fn new(values: Values, sides: RangeInclusive<usize>, is_square: bool) -> Self {
        Self {
            values,
            rows: sides.clone(),
            columns: sides,
            is_square,
            depth: 1,
            all: Vec::new(),
            counts: Vec::new(),
            wall: None,
            weights: Vec::new(),
            has_border: false,
            is_distinct: false,
            is_matrix: false,
            is_symmetric: false,
            most_cells: usize::MAX,
        }
    }

    /// The same rules for a canvas of exactly so many layers of this size.
    pub fn exactly(&self, (height, width): Size, depth: usize) -> Self {
        Self { depth, ..self.with_sides(height * depth..=height * depth, width..=width) }
    }

    /// The same rules for the cells, with only these limits on the size.
    pub fn with_sides(&self, rows: RangeInclusive<usize>, columns: RangeInclusive<usize>) -> Self {
        Self { rows, columns, is_square: false, most_cells: usize::MAX, ..self.clone() }
    }

    /// The name of the first rule that the canvas breaks.
    pub fn broken_by(&self, canvas: &Canvas) -> Option<String> {
        self.broken_by_size(canvas.size()).or_else(|| {
            self.all.iter().find(|rule| !rule.holds(self, canvas)).map(|rule| rule.name.clone())
        })
    }

    /// Names the limits on the size, if this size breaks them.
    pub fn broken_by_size(&self, size: Size) -> Option<String> {
        (self.clamp(size) != size).then(|| {
            let [rows, columns] = [&self.rows, &self.columns].map(range_in_words);
            let shape = if self.is_square { ", and square" } else { "" };
            match self.most_cells {
                usize::MAX => format!("the size: {rows} rows, {columns} columns{shape}"),
                most => {
                    format!("the size: {rows} rows, {columns} columns{shape}, at most {most} cells")
                }
            }
        })
    }

    /// The level of the wall, if it is known. Without a `wall` line, `#` is taken for the wall by
    /// custom, unless it is the plainest value or a marker.
    pub fn known_wall(&self) -> Option<u32> {
        if self.wall.is_some() || !self.values.are_letters() {
            return self.wall;
        }
        let is_paint = |&level: &u32| level < self.values.levels && !self.is_marker(level);
        self.values.level('#' as i64).filter(|&level| level > 0).filter(is_paint)
    }

    /// Counts the levels that shapes may paint with, which are all but the markers.
    pub fn paint_count(&self) -> u32 {
        let markers = self.counts.iter().filter(|count| count.is_marker());
        self.values.levels.saturating_sub(markers.map(|count| count.levels.len() as u32).sum())
    }

    /// Whether the values, markers aside, are quantities such as heights, and not kinds of cell.
    pub fn has_quantities(&self) -> bool {
        self.values.would_be_quantities(self.paint_count())
    }

    /// The level that cells shrink toward. For a range such as `-9..9`, it is the level of 0, and
    /// otherwise the first level. That includes `-1..9`, where -1 mostly stands for a wall or a
    /// gap.
    pub fn origin(&self) -> u32 {
        let is_signed =
            matches!(self.values.ranges(), [all] if *all.start() < -1 && *all.end() > 0);
        let zero = if is_signed { self.values.level(0) } else { None };
        zero.filter(|&level| level < self.values.levels && !self.is_marker(level)).unwrap_or(0)
    }

    /// Whether no cell may have this level.
    pub fn forbids(&self, level: u32) -> bool {
        self.counts.iter().any(|count| count.has(level) && *count.times.end() == 0)
    }

    /// Whether this level is a marker. Mutating and shrinking mostly move those, and do not erase
    /// them.
    pub fn is_marker(&self, level: u32) -> bool {
        self.counts.iter().any(|count| count.is_marker() && count.has(level))
    }

    pub fn allows(&self, size: Size, index: usize, level: u32) -> bool {
        self.all.iter().all(|rule| rule.allows(self, size, index, level))
    }

    /// For each cell, whether a rule fixes it.
    pub fn fixed_cells(&self, size: Size) -> Vec<bool> {
        let mut is_fixed = vec![false; size.0 * size.1];
        for (index, _) in self.all.iter().flat_map(|rule| rule.fixed(self, size)) {
            is_fixed[index] = true;
        }
        is_fixed
    }

    /// The indices of the cells that must change together: this one, and in a symmetric matrix also
    /// its mirror image across the diagonal.
    pub fn with_mirror_cell(
        &self,
        canvas: &Canvas,
        index: usize,
    ) -> impl Iterator<Item = usize> + use<> {
        let (row, column) = canvas.point(index);
        std::iter::once(index).chain(self.is_symmetric.then_some(column * canvas.width + row))
    }

    /// The indices of the cells one step away: on the same layer, and on those above and below.
    pub fn beside(&self, canvas: &Canvas, index: usize) -> impl Iterator<Item = usize> + use<> {
        let cells = canvas.cells.len();
        let area = cells / self.depth;
        let layer = index - index % area..index - index % area + area;
        let through = [index.wrapping_sub(area), index + area];
        let on_layer = canvas.beside(index).filter(move |next| layer.contains(next));
        on_layer.chain(through.into_iter().filter(move |&next| next < cells))
    }
}
