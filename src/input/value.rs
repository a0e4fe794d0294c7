//! The data of one case: a slice with a [`Value`] for each part of its tree, in the same order. An
//! index into that slice is a *slot*. `tree.rs` explains the parts.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use crate::canvas::{Canvas, Size};

/// Every case starts with these slots: its size, and then its main grid if it has one.
pub(crate) const ROWS: usize = 0;
pub(crate) const COLUMNS: usize = 1;
pub(crate) const LAYERS: usize = 2;
pub(crate) const GRID: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Value {
    /// The part has no value yet, or belongs to another kind of record.
    #[default]
    Unset,
    /// The value of a field. A letter or a word is a number too, as `canvas/spelling.rs` explains.
    Number(i64),
    /// A grid's layers lie one below the other.
    Grid(Box<Canvas<i64>>),
    /// The values of all records, one record after another: two records `r c` make four values.
    List(Vec<Value>),
}

impl Value {
    /// The number, or 0 for any other kind of value.
    pub fn number(&self) -> i64 {
        if let Self::Number(number) = *self { number } else { 0 }
    }

    /// The number as a length or a side, so 0 if it is negative.
    pub fn amount(&self) -> usize {
        self.number().max(0) as usize
    }

    pub fn grid(&self) -> Option<&Canvas<i64>> {
        if let Self::Grid(grid) = self { Some(grid) } else { None }
    }

    /// The number alone, or the cells of a grid.
    #[cfg(feature = "infer")]
    pub fn numbers(&self) -> &[i64] {
        match self {
            Self::Number(number) => std::slice::from_ref(number),
            _ => self.grid().map_or(&[], |grid| &grid.cells),
        }
    }

    pub fn list(&self) -> &[Self] {
        if let Self::List(list) = self { list } else { &[] }
    }

    /// Takes a list out, so that it can change while the values beside it are read.
    pub fn take_list(&mut self) -> Vec<Self> {
        if let Self::List(list) = std::mem::take(self) { list } else { Vec::new() }
    }
}

impl From<usize> for Value {
    fn from(amount: usize) -> Self {
        Self::Number(amount.try_into().unwrap_or(i64::MAX))
    }
}

impl From<Canvas<i64>> for Value {
    fn from(grid: Canvas<i64>) -> Self {
        Self::Grid(Box::new(grid))
    }
}

/// The rows and the columns of a case.
pub(crate) fn size_of(case: &[Value]) -> Size {
    (case[ROWS].amount(), case[COLUMNS].amount())
}

/// Sets the rows, the columns and the number of layers. The grid itself is not resized.
pub(crate) fn set_size(case: &mut [Value], (height, width): Size, layers: usize) {
    case[..GRID].clone_from_slice(&[height, width, layers].map(Value::from));
}

/// Which field a limit refers to. `depth` says which enclosing block has it: 0 for the case, 1 for
/// a record of one of the case's lists, and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Address {
    pub depth: usize,
    pub slot: usize,
}

impl Address {
    pub const fn in_case(slot: usize) -> Self {
        Self { depth: 0, slot }
    }
}

/// What surrounds a record: the values of the case or the record that holds its list, and its own
/// place in that list. Its limits may depend on these.
#[derive(Default)]
pub(crate) struct Scope<'a> {
    /// The values of the block that holds the list, and that block's own scope. `None` for a case.
    outer: Option<(&'a [Value], &'a Scope<'a>)>,
    pub depth: usize,
    /// The record's index, and the number of records.
    pub position: usize,
    pub count: usize,
    /// A cache of which cells of the main grid hold certain values, so that a long list of points
    /// searches the grid only once. Each entry is a set of values, and the indices of those cells.
    pub(super) cells_with: RefCell<Vec<(ValueRanges, Vec<usize>)>>,
}

pub(crate) type ValueRanges = Vec<RangeInclusive<i64>>;

impl Scope<'_> {
    pub fn of_case() -> Self {
        Self::default()
    }

    /// The scope of the first of `count` records, whose list is among `values`.
    pub fn inside<'a>(&'a self, values: &'a [Value], count: usize) -> Scope<'a> {
        Scope { outer: Some((values, self)), depth: self.depth + 1, count, ..Scope::default() }
    }

    /// The values of the enclosing block at this depth. A scope does not hold those of its own
    /// record or case, so the caller passes them as `innermost`.
    pub fn values_at<'a>(&'a self, depth: usize, innermost: &'a [Value]) -> &'a [Value] {
        match self.outer {
            Some((values, scope)) if depth < self.depth => scope.values_at(depth, values),
            _ => innermost,
        }
    }
}
