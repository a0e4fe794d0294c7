//! The limits of a number or a length, which may depend on the grid's size and on earlier numbers.
//!
//! In `number K 1..2*rows-1`, the range is a [`Limits`], each end is a [`Bound`], and `rows` is a
//! [`Quantity`]. A bound is evaluated anew for each case or record.

use super::value::{Address, COLUMNS, ROWS, Scope, Value};

/// A range with both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    pub least: Bound,
    pub most: Bound,
}

/// A multiple of a quantity plus a constant, such as `rows-1` or `2*N+1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bound {
    pub factor: i64,
    pub quantity: Quantity,
    pub offset: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    /// For a bound that is only a constant.
    Zero,
    /// The value of a field.
    Number(Address),
    /// The shorter side of the main grid.
    Shorter,
    Longer,
    Cells,
    /// The place of a record in its list, from 1.
    Position,
    /// How many records there are from this one to the last.
    Remaining,
}

impl Quantity {
    pub const ROWS: Self = Self::Number(Address::in_case(ROWS));
    pub const COLUMNS: Self = Self::Number(Address::in_case(COLUMNS));

    pub const fn plus(self, offset: i64) -> Bound {
        Bound { factor: 1, quantity: self, offset }
    }
}

impl Limits {
    pub fn constant(least: i64, most: i64) -> Self {
        Self { least: Bound::constant(least), most: Bound::constant(most) }
    }

    pub fn exactly(bound: Bound) -> Self {
        Self { least: bound, most: bound }
    }

    /// Whether one of its ends sets no limit, as in a range that only says `K <= rows`.
    pub fn is_open(self) -> bool {
        self.least == Bound::NO_LEAST || self.most == Bound::NO_MOST
    }

    /// The one value that the range allows, if both its ends are the same.
    pub fn only_value(self) -> Option<Bound> {
        (self.least == self.most).then_some(self.least)
    }

    /// Whether the range is empty in every case. Ends that name different quantities cannot be
    /// compared without a case, so such a range does not count as empty.
    pub fn is_empty(self) -> bool {
        let Self { least, most } = self;
        (least.factor, least.quantity) == (most.factor, most.quantity) && least.offset > most.offset
    }
}

impl Bound {
    /// The missing ends of an open range. Their factor of 0 tells them from a range that really
    /// states `i64::MIN` or `i64::MAX`.
    pub const NO_LEAST: Self = Self { factor: 0, quantity: Quantity::Zero, offset: i64::MIN };
    pub const NO_MOST: Self = Self { factor: 0, quantity: Quantity::Zero, offset: i64::MAX };

    pub fn constant(value: i64) -> Self {
        Quantity::Zero.plus(value)
    }

    pub fn as_constant(self) -> Option<i64> {
        (self.quantity == Quantity::Zero).then_some(self.offset)
    }

    /// The field that this bound names, if the bound is that field plus a constant, as `N-1` is.
    pub fn dimension(self) -> Option<Address> {
        match self.quantity {
            Quantity::Number(address) if self.factor == 1 => Some(address),
            _ => None,
        }
    }

    /// Evaluates the bound. `values` are those of the case or the record that it belongs to.
    /// Returns `None` if it names a field that is not set.
    pub fn try_value(self, values: &[Value], scope: &Scope) -> Option<i64> {
        let number = |Address { depth, slot }| match scope.values_at(depth, values)[slot] {
            Value::Number(number) => Some(number),
            _ => None,
        };
        let sides = || Some((number(Address::in_case(ROWS))?, number(Address::in_case(COLUMNS))?));
        let quantity = match self.quantity {
            Quantity::Zero => return Some(self.offset),
            Quantity::Number(address) => number(address)?,
            Quantity::Shorter => sides().map(|(rows, columns)| rows.min(columns))?,
            Quantity::Longer => sides().map(|(rows, columns)| rows.max(columns))?,
            Quantity::Cells => sides().map(|(rows, columns)| rows.saturating_mul(columns))?,
            Quantity::Position => scope.position as i64 + 1,
            Quantity::Remaining => scope.count.saturating_sub(scope.position) as i64,
        };
        Some(quantity.saturating_mul(self.factor).saturating_add(self.offset))
    }

    /// As [`Self::try_value`], but a field that is not set counts as 0.
    pub fn value(self, values: &[Value], scope: &Scope) -> i64 {
        self.try_value(values, scope).unwrap_or(self.offset)
    }

    /// The value as a length or a side, so 0 if it is negative.
    pub fn amount(self, values: &[Value], scope: &Scope) -> usize {
        self.value(values, scope).max(0) as usize
    }
}
