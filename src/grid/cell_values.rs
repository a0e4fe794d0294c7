//! The traits that let methods such as `Grid::find` and `Grids::count` take `'#'`, `7`, `"^>v<"` or
//! `1..=9`.
//!
//! A cell is stored as an `i64`: a code point in a grid of letters, and otherwise the number itself.
//! In each method, `letters` says which of the two the grid holds. Digits work in both, so `7` and
//! `'7'` name the same cell value.

use std::fmt::Debug;
use std::ops::{RangeFull, RangeInclusive};

/// A `char` or an `i64`.
pub trait CellValue: Copy + Debug {
    /// The value as the grid stores it, or `None` if it cannot, as for `'#'` in a grid of numbers.
    #[doc(hidden)]
    fn in_grid_of(self, letters: bool) -> Option<i64>;
}

impl CellValue for char {
    fn in_grid_of(self, letters: bool) -> Option<i64> {
        if letters { Some(self as i64) } else { self.to_digit(10).map(i64::from) }
    }
}

impl CellValue for i64 {
    fn in_grid_of(self, letters: bool) -> Option<i64> {
        if letters { (0..10).contains(&self).then_some('0' as i64 + self) } else { Some(self) }
    }
}

/// A `char`, an `i64`, the letters of a string, a range of `i64`, or `..` for any value.
pub trait ValueSet: Debug {
    /// Gives the ranges of the values, or `None` if the set stands for any value.
    #[doc(hidden)]
    fn ranges(&self, letters: bool) -> Option<Vec<RangeInclusive<i64>>>;
}

impl ValueSet for char {
    fn ranges(&self, letters: bool) -> Option<Vec<RangeInclusive<i64>>> {
        Some(self.in_grid_of(letters).map(|value| value..=value).into_iter().collect())
    }
}

impl ValueSet for i64 {
    fn ranges(&self, letters: bool) -> Option<Vec<RangeInclusive<i64>>> {
        (*self..=*self).ranges(letters)
    }
}

impl ValueSet for &str {
    fn ranges(&self, letters: bool) -> Option<Vec<RangeInclusive<i64>>> {
        Some(self.chars().filter_map(|letter| letter.ranges(letters)).flatten().collect())
    }
}

impl ValueSet for RangeInclusive<i64> {
    fn ranges(&self, letters: bool) -> Option<Vec<RangeInclusive<i64>>> {
        let ends = self.start().in_grid_of(letters).zip(self.end().in_grid_of(letters));
        Some(ends.map(|(least, most)| least..=most).into_iter().collect())
    }
}

impl ValueSet for RangeFull {
    fn ranges(&self, _: bool) -> Option<Vec<RangeInclusive<i64>>> {
        None
    }
}
