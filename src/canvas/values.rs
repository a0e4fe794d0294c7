//! The values that a cell or a field may have, and the conversion between values and levels.
//!
//! A *level* is the index of a value in the order of the description. `cells spaced -1 1..99` gives
//! -1 the level 0, 1 the level 1, and so on. Generating, mutating and shrinking work on levels.
//!
//! A range such as `0..10^18` has more values than there are levels. Then the values at its two
//! ends keep a level each, and in the middle one level stands for many, of which only the first is
//! made.

use std::ops::RangeInclusive;

use unicode_width::UnicodeWidthChar;

use super::Canvas;
use super::compass::Compass;
use super::spelling::{Spelling, letter};
use crate::wording::printable;

/// Levels are `u32`s. One number is kept for [`NOT_LISTED`], and one for [`Values::reserve`].
const MOST_LEVELS: u64 = u32::MAX as u64 - 1;
/// In a range with too many values, this many at each end still have a level each.
const EXACT_AT_AN_END: i64 = 1 << 16;
/// Marks a cell for whose value no level has been found yet.
const NOT_LISTED: u32 = u32::MAX;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Values {
    pub spelling: Spelling,
    /// The ranges as the description lists them, with the plainest values first.
    ranges: Vec<RangeInclusive<i64>>,
    /// The same values, arranged for conversion to and from levels.
    runs: Vec<Run>,
    /// Generators and mutators use only the levels below this number.
    pub levels: u32,
}

/// Consecutive levels from `first_level` on. They stand for `least`, `least + stride` and so on, up
/// to at most `most`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Run {
    first_level: u32,
    least: i64,
    most: i64,
    stride: u64,
}

impl Values {
    pub fn letters(letters: impl Iterator<Item = char>) -> Result<Self, String> {
        Self::new(letters.map(|letter| letter as i64..=letter as i64).collect(), Spelling::Letter)
    }

    pub fn integers(range: RangeInclusive<i64>) -> Self {
        Self::new(vec![range], Spelling::INTEGER).expect("the range is not empty")
    }

    pub fn new(ranges: Vec<RangeInclusive<i64>>, spelling: Spelling) -> Result<Self, String> {
        let count = |range: &RangeInclusive<i64>| range.end().abs_diff(*range.start());
        let total = ranges.iter().map(|range| u128::from(count(range)) + 1).sum::<u128>();
        // The stride is the gap between values in the middle of a huge range. It is twice what is
        // needed, which leaves levels for the ends, and odd, so that odd and even numbers both
        // occur.
        let stride = match total.div_ceil(MOST_LEVELS.into()) {
            ..=1 => 1,
            least => (2 * least) as u64 | 1,
        };
        let mut values = Self { spelling, ranges: Vec::new(), runs: Vec::new(), levels: 0 };
        for range in ranges {
            values.check_new(&range)?;
            let (&least, &most) = (range.start(), range.end());
            if stride == 1 || count(&range) < 4 * EXACT_AT_AN_END as u64 {
                values.add_run(least, most, 1)?;
            } else {
                values.add_run(least, least + EXACT_AT_AN_END - 1, 1)?;
                values.add_run(least + EXACT_AT_AN_END, most - EXACT_AT_AN_END, stride)?;
                values.add_run(most - EXACT_AT_AN_END + 1, most, 1)?;
            }
            values.ranges.push(range);
        }
        if values.levels == 0 { Err("there must be at least one value".into()) } else { Ok(values) }
    }

    /// Rejects a range that overlaps an earlier one, is empty, or starts with an invisible letter.
    fn check_new(&self, range: &RangeInclusive<i64>) -> Result<(), String> {
        let (&least, &most) = (range.start(), range.end());
        let overlaps = |old: &&RangeInclusive<i64>| least <= *old.end() && *old.start() <= most;
        if let Some(old) = self.ranges.iter().find(overlaps) {
            Err(format!("{} is listed twice", self.spell(least.max(*old.start()))))
        } else if least > most {
            let [least, most] = [least, most].map(|end| self.spell(end));
            Err(format!("there is no value from {least} to {most}. Write the smaller end first"))
        } else if self.are_letters() && letter(least).is_control() {
            Err(format!("{} is a control character", self.spell(least)))
        } else if self.are_letters() && letter(least).width() == Some(0) {
            Err(format!("U+{least:04X} has no width, so it cannot be a cell"))
        } else {
            Ok(())
        }
    }

    fn add_run(&mut self, least: i64, most: i64, stride: u64) -> Result<(), String> {
        self.runs.push(Run { first_level: self.levels, least, most, stride });
        let levels = u64::from(self.levels) + most.abs_diff(least) / stride + 1;
        self.levels = levels.try_into().map_err(|_| "there are too many ranges of values")?;
        Ok(())
    }

    /// Returns the level of a value. An unlisted value gets the level just past those that
    /// generators use. `diagonal 0` needs that where the other cells are `1..9`.
    pub fn reserve(&mut self, value: i64) -> u32 {
        self.level(value).unwrap_or_else(|| {
            self.runs.push(Run { first_level: self.levels, least: value, most: value, stride: 1 });
            self.levels
        })
    }

    pub fn are_letters(&self) -> bool {
        self.spelling.is_letter()
    }

    /// Guesses whether `count` different values of this spelling are quantities, such as heights,
    /// and not kinds of cell, such as floor and wall.
    pub fn would_be_quantities(&self, count: u32) -> bool {
        count > 6 || (self.spelling.is_number() && count > 3)
    }

    pub fn ranges(&self) -> &[RangeInclusive<i64>] {
        &self.ranges
    }

    pub fn level(&self, value: i64) -> Option<u32> {
        let run = self.runs.iter().find(|run| (run.least..=run.most).contains(&value))?;
        Some(run.first_level + (value.abs_diff(run.least) / run.stride) as u32)
    }

    /// The level of the listed value that is nearest to this one.
    pub fn nearest_level(&self, value: i64) -> u32 {
        let ends = self.ranges.iter().map(|range| value.clamp(*range.start(), *range.end()));
        let nearest = || ends.min_by_key(|end| end.abs_diff(value));
        self.level(value).or_else(|| self.level(nearest()?)).unwrap_or(0)
    }

    pub fn value(&self, level: u32) -> i64 {
        let run = self.runs.iter().rfind(|run| run.first_level <= level).unwrap_or(&self.runs[0]);
        run.value(level).min(run.most)
    }

    /// Lowers `levels`, so that generators and mutators skip the values of the last range that are
    /// above `most`. This applies the `K` of `cells spaced 1..K`. At least one level always
    /// remains.
    pub fn cap(&mut self, most: i64) {
        let last = &self.ranges[self.ranges.len() - 1];
        let top = self.nearest_level(most.clamp(*last.start(), *last.end()));
        self.levels = (top + u32::from(most >= *last.start())).max(1);
    }

    /// Finds four letters among these that name the directions, such as `UDLR`. A larger set of
    /// letters, such as the alphabet, would contain them by chance, so it never counts.
    pub fn compass(&self) -> Option<Compass> {
        const MOST_LETTERS: u32 = 10;
        let are_few_letters = self.are_letters() && self.levels <= MOST_LETTERS;
        Compass::fully_used(|letter| are_few_letters && self.level(letter as i64).is_some())
    }

    /// Formats a value for a message, in backticks unless it is a number.
    pub fn spell(&self, value: i64) -> String {
        let text = printable(&self.spelling.text(value), 40);
        if self.spelling.is_number() { text } else { format!("`{text}`") }
    }

    /// Turns each cell's value into its level. The error is the first value that is not listed.
    pub fn levels_of(&self, values: &Canvas<i64>) -> Result<Canvas, i64> {
        let mut canvas = Canvas::filled(values.size(), NOT_LISTED);
        // This loop has no branch for each cell, since a fuzzer's instrumentation slows every
        // branch.
        for run in self.runs.iter().filter(|run| run.stride == 1) {
            let span = run.most.abs_diff(run.least);
            for (level, value) in canvas.cells.iter_mut().zip(&values.cells) {
                let offset = value.wrapping_sub(run.least) as u64;
                let within = run.first_level.wrapping_add(offset as u32);
                *level = if offset <= span { within } else { *level };
            }
        }
        // What is left is in the middle of a huge range, or is not listed at all.
        if canvas.count(NOT_LISTED) > 0 {
            for (level, &value) in canvas.cells.iter_mut().zip(&values.cells) {
                *level = self.level(value).ok_or(value)?;
            }
        }
        Ok(canvas)
    }

    /// As [`Self::levels_of`], but a value that is not listed is taken for the nearest that is.
    pub fn nearest_levels_of(&self, values: &Canvas<i64>) -> Canvas {
        self.levels_of(values).unwrap_or_else(|_| {
            Canvas::from_fn(values.size(), |row, column| self.nearest_level(values[(row, column)]))
        })
    }

    /// Turns each cell's level into its value. Later runs overwrite what earlier ones wrote.
    pub fn values_of(&self, canvas: &Canvas) -> Canvas<i64> {
        let mut values = Canvas::filled(canvas.size(), 0);
        for run in &self.runs {
            for (value, &level) in values.cells.iter_mut().zip(&canvas.cells) {
                let within = run.value(level);
                *value = if level >= run.first_level { within } else { *value };
            }
        }
        values
    }
}

impl Run {
    #[inline]
    fn value(&self, level: u32) -> i64 {
        let steps = u64::from(level.wrapping_sub(self.first_level));
        self.least.wrapping_add_unsigned(steps.wrapping_mul(self.stride))
    }
}
