//! Which grid sizes the [`Rules`] allow, and which of them is nearest to a wanted size.
//!
//! The limits on rows, columns and cells are not all that matters. *Counts* limit the size too:
//! with `count # 5..9`, a grid needs at least 5 cells. [`Rules::clamp`] applies only the limits,
//! and [`Rules::fit`] applies everything. Generators, mutators and shrinking ask here for their
//! sizes.

use std::ops::RangeInclusive;

use super::Size;
use super::rules::{MOST_CELLS, Rules};
use crate::wording::{pluralized, with_commas};

impl Rules {
    /// Whether no allowed size has fewer cells. Reports use it to say if the smallest size was
    /// tried.
    pub fn is_smallest(&self, (height, width): Size) -> bool {
        let cells = height * width;
        let has_room = |size| self.fit(size) == size;
        let nearest = self.fit((0, 0));
        let mut smaller = (1..cells)
            .flat_map(|rows| (1..=(cells - 1) / rows).map(move |columns| (rows, columns)));
        // If `fit` had to grow the least size, it may have passed over one with fewer cells. Only
        // then are all smaller sizes tried.
        cells <= nearest.0 * nearest.1
            && (nearest == self.clamp((0, 0))
                || !smaller.any(|size| self.room(size) >= *self.area().start() && has_room(size)))
    }

    /// The nearest size within the limits on rows, columns and cells.
    pub fn clamp(&self, (height, width): Size) -> Size {
        let clamp =
            |side: usize, sides: &RangeInclusive<usize>| side.min(*sides.end()).max(*sides.start());
        if self.is_square {
            let side = clamp(height.max(width).min(self.most_cells.isqrt()), &self.sides());
            return (side, side);
        }
        let (height, width) = (clamp(height, &self.rows), clamp(width, &self.columns));
        if height.saturating_mul(width) <= self.most_cells {
            return (height, width);
        }
        // There are too many cells. Shorten the longer side first, and both once they are equal.
        let longest_with = |other: usize| self.most_cells / other.max(1);
        let kept_width = clamp(width.min(self.most_cells.isqrt()), &self.columns);
        let height = clamp(height.min(longest_with(kept_width)), &self.rows);
        (height, clamp(width.min(longest_with(height)), &self.columns))
    }

    /// As [`Self::clamp`], but also suits the number of cells to the counts, and applies rules such
    /// as `odd sides`. If no step of one row or column helps, the result may still not suit the
    /// counts.
    pub fn fit(&self, size: Size) -> Size {
        let mut size = self.clamp(size);
        let area = self.area();
        // The shorter side grows first, and the longer one shrinks first.
        while self.room(size) < *area.start() {
            let (height, width) = size;
            let mut steps = [(height + 1, width), (height, width + 1), (height + 1, width + 1)];
            steps.swap(0, usize::from(height > width));
            let Some(larger) = steps.into_iter().find(|&step| self.clamp(step) == step) else {
                break;
            };
            size = larger;
        }
        while size.0 * size.1 > *area.end() {
            let (height, width) = size;
            let mut steps = [(height - 1, width), (height, width - 1), (height - 1, width - 1)];
            steps.swap(0, usize::from(height < width));
            let Some(smaller) = steps.into_iter().find(|&step| self.clamp(step) == step) else {
                break;
            };
            size = smaller;
        }
        self.all.iter().fold(size, |size, rule| rule.nearest_size(self, size))
    }

    pub fn largest(&self) -> Size {
        self.fit((usize::MAX, usize::MAX))
    }

    /// Returns rules that allow only one size: the one nearest to the largest sides divided by
    /// `divisor`. Benchmarks use this.
    pub fn at_size(&self, divisor: usize) -> Self {
        let (height, width) = self.clamp((usize::MAX, usize::MAX));
        let (height, width) = self.fit((height / divisor, width / divisor));
        Self { rows: height..=height, columns: width..=width, ..self.clone() }
    }

    /// Rejects rules that plainly no grid can keep, or that allow too large a grid. It generates
    /// nothing, so it does not find every contradiction.
    pub fn check(&self) -> Result<(), String> {
        let (height, width) = self.clamp((usize::MAX, usize::MAX));
        if self.is_square && self.sides().is_empty() {
            Err("the grid is square, but its ranges of rows and columns do not overlap".into())
        } else if height.saturating_mul(width) > MOST_CELLS {
            let limit = with_commas(MOST_CELLS as u64);
            Err(format!(
                "a grid has at most {limit} cells, not {height}x{width}. If the statement limits rows \
                 times columns, add a line such as `total cells 10^5`"
            ))
        } else if height * width > self.most_cells {
            Err(format!(
                "`total cells` allows only {}, but even the smallest grid has more",
                pluralized(self.most_cells, "cell")
            ))
        } else if self.is_matrix && self.is_distinct {
            Err("a matrix that is symmetric or has a diagonal repeats values, so it cannot be \
                 `distinct` or a `permutation`"
                .into())
        } else {
            self.check_room()
        }
    }

    /// Rejects counts, or a `distinct` rule, that not even the largest or smallest grid can keep.
    fn check_room(&self) -> Result<(), String> {
        let [least, most] = [self.clamp((0, 0)), self.clamp((usize::MAX, usize::MAX))];
        let culprit = || {
            let counts = self.counts.iter().map(|count| count.in_words(&self.values));
            let counts = counts.collect::<Vec<_>>().join(" and ");
            if self.is_distinct { "distinct values".into() } else { counts }
        };
        let area = self.area();
        if *area.start() > most.0 * most.1 {
            let largest = pluralized(most.0 * most.1, "cell");
            Err(format!("no grid meets {}: the largest has only {largest}", culprit()))
        } else if *area.end() < least.0 * least.1 {
            let smallest = pluralized(least.0 * least.1, "cell");
            Err(format!("no grid meets {}: there are too few values for {smallest}", culprit()))
        } else {
            Ok(())
        }
    }

    /// Counts the cells that are free for the values which a count requires. A fixed border is left
    /// out, since its cells cannot change.
    fn room(&self, (height, width): Size) -> usize {
        let inset = if self.has_border && *self.area().start() > 0 { 2 } else { 0 };
        height.saturating_sub(inset) * width.saturating_sub(inset)
    }

    /// The sides that a square may have.
    fn sides(&self) -> RangeInclusive<usize> {
        *self.rows.start().max(self.columns.start())..=*self.rows.end().min(self.columns.end())
    }

    /// The numbers of cells that the counts allow. The least is the sum of their lower limits.
    /// There is a most only if the values must be distinct, or if every value is in some count.
    fn area(&self) -> RangeInclusive<usize> {
        let total = |end: fn(&RangeInclusive<usize>) -> &usize| {
            self.counts.iter().fold(0, |sum: usize, count| sum.saturating_add(*end(&count.times)))
        };
        let most = match self.values.levels as usize {
            levels if self.is_distinct => levels,
            levels
                if levels == self.counts.iter().map(|count| count.levels.len()).sum::<usize>() =>
            {
                total(RangeInclusive::end)
            }
            _ => usize::MAX,
        };
        total(RangeInclusive::start)..=most
    }
}
