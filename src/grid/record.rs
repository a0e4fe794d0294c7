//! [`Record`], the builder for one item of a list, such as a query. It collects the fields and their
//! description lines, which `Grids::with_records` then adds. [`NumberLimits`] and `letters_of` serve
//! `with_number` and `with_word` too.

use std::ops::{Range, RangeInclusive};

use super::builder::expect;
use crate::canvas::spelling::{Spelling, letter};
use crate::canvas::values::Values;
use crate::format::description::words::{code_point, write_ranges};

/// The fields of each record in a list, in order. See [`Grids::with_records`](crate::Grids::with_records).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Record {
    pub(super) fields: Vec<String>,
    /// The description's lines for the fields, in three pieces: `point r c from 0` is
    /// `("point", ["r", "c"], "from 0")`. The names are apart so that `with_records` can qualify
    /// them.
    pub(super) lines: Vec<(&'static str, Vec<String>, String)>,
}

impl Record {
    /// A record with no field yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a number. As in [`Grids::with_number`](crate::Grids::with_number), its limits may be text. That may name an
    /// earlier field, or a number of the grid.
    #[track_caller]
    pub fn number(self, name: &str, limits: impl NumberLimits) -> Self {
        self.with("number", &[name], limits.into_text())
    }

    /// Adds one of these letters, the plainest first.
    #[track_caller]
    pub fn letter(self, name: &str, letters: &str) -> Self {
        let values = letters_of(name, letters);
        // A description would read plain digits as numbers, so they are written as code points:
        // `U+0031`.
        let are_digits =
            values.ranges().iter().all(|range| letter(*range.start()).is_ascii_digit());
        let words = if are_digits {
            letters.chars().map(|digit| code_point(digit as i64)).collect::<Vec<_>>().join(" ")
        } else {
            write_ranges(values.ranges(), &Spelling::Letter)
        };
        self.with("letter", &[name], words)
    }

    /// Adds two fields: the row and the column of any cell, from 0.
    #[track_caller]
    pub fn point(self, row: &str, column: &str) -> Self {
        self.with("point", &[row, column], "from 0".into())
    }

    /// Adds four fields, `r1`, `c1`, `r2` and `c2`: the top left and the bottom right cell of a
    /// rectangle, from 0.
    #[track_caller]
    pub fn rectangle(self) -> Self {
        let mut record = self.point("r1", "c1").point("r2", "c2");
        for (field, limits) in [("r2", "r1..rows-1"), ("c2", "c1..columns-1")] {
            record.lines.push(("number", vec![field.into()], limits.into()));
        }
        record
    }

    #[track_caller]
    fn with(mut self, keyword: &'static str, names: &[&str], rest: String) -> Self {
        for &name in names {
            assert!(self.fields.iter().all(|field| field != name), "two fields are named `{name}`");
            self.fields.push(name.into());
        }
        self.lines.push((keyword, names.iter().map(|&name| name.into()).collect(), rest));
        self
    }
}

/// A range of `i64`, or text such as `"1..rows"`.
pub trait NumberLimits {
    #[doc(hidden)]
    fn into_text(self) -> String;
}

impl NumberLimits for RangeInclusive<i64> {
    fn into_text(self) -> String {
        format!("{}..{}", self.start(), self.end())
    }
}

impl NumberLimits for Range<i64> {
    fn into_text(self) -> String {
        (self.start..=self.end.saturating_sub(1)).into_text()
    }
}

impl NumberLimits for &str {
    fn into_text(self) -> String {
        self.split_whitespace().collect()
    }
}

#[track_caller]
pub(super) fn letters_of(name: &str, letters: &str) -> Values {
    expect(Values::letters(letters.chars()), &format!("the letters of `{name}`"))
}
