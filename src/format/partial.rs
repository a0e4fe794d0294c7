//! The state that the two readers share: `reader/` for lines of text, and `arguments/read.rs` for
//! JSON. A *dimension* is a field that gives a side of a grid or the length of a list. Where the
//! text does not state one, it is worked out here, for example from the number of rows that were
//! read.

use crate::canvas::spelling::Spelling;
use crate::input::bounds::Bound;
use crate::input::tree::{Block, Field, List, Role};
use crate::input::value::{Scope, Value};

/// Turns tokens into values. With `None`, it parses them. While `infer/` is guessing a format, it is
/// not yet known whether tokens are numbers, letters or words. With `Some`, each token is therefore
/// pushed onto the list as text, and its index in the list serves as its value.
pub(crate) struct Tokens<'a>(pub Option<&'a mut Vec<String>>);

impl Tokens<'_> {
    pub fn value(&mut self, spelling: &Spelling, token: &str) -> Option<i64> {
        let Some(tokens) = &mut self.0 else { return spelling.read(token) };
        tokens.push(token.into());
        Some(tokens.len() as i64 - 1)
    }

    /// Like [`Self::value`], but always parses a dimension, which tells the reader how much to read.
    pub fn of_field(&mut self, field: &Field, token: &str) -> Option<i64> {
        match field.role {
            Role::Plain => self.value(&field.spelling, token),
            _ => field.spelling.read(token),
        }
    }
}

/// A case or a record that is being read. The values that are still to come are `Value::Unset`.
pub(super) struct PartialBlock<'a> {
    pub block: &'a Block,
    pub values: Vec<Value>,
    pub scope: &'a Scope<'a>,
}

impl<'a> PartialBlock<'a> {
    pub fn new(block: &'a Block, scope: &'a Scope<'a>) -> Self {
        let mut partial = Self { block, values: vec![Value::Unset; block.width()], scope };
        partial.work_out_unstated();
        partial
    }

    /// The value of a side or a length, or `None` if it depends on a number that is not yet known.
    pub fn amount(&self, bound: Bound) -> Option<usize> {
        bound.try_value(&self.values, self.scope).map(|amount| amount.max(0) as usize)
    }

    pub fn may_be_zero(&self, length: Bound) -> bool {
        let dimension = length.dimension().filter(|at| at.depth == self.scope.depth);
        dimension
            .is_some_and(|at| self.block.field(at.slot).limits(&self.values, self.scope).0 <= 0)
    }

    /// Records a side or a length that was counted, if its dimension is an unset field of this
    /// block.
    pub fn set_if_unknown(&mut self, bound: Bound, amount: usize) {
        if let (None, Some(at)) = (self.amount(bound), bound.dimension())
            && at.depth == self.scope.depth
        {
            self.values[at.slot] = Value::Number(amount as i64 - bound.offset);
        }
    }

    /// Makes the value of a `word` part. Returns `None` if its length is known to be different.
    pub fn word(&mut self, word: &List, letters: Vec<i64>) -> Option<Value> {
        self.set_if_unknown(word.length, letters.len());
        let is_right = self.amount(word.length) == Some(letters.len());
        is_right.then(|| Value::List(letters.into_iter().map(Value::Number).collect()))
    }

    /// Sets each number that the text does not give, once its limits leave it only one value.
    pub fn work_out_unstated(&mut self) {
        for (slot, field) in self.block.fields() {
            if self.values[slot] == Value::Unset
                && self.block.parts[slot].is_hidden
                && !self.block.is_written(slot)
                && self.block.has(slot, &self.values)
                && let Some(only) = field.ranges.iter().rev().find_map(|range| range.only_value())
                && let Some(number) = only.try_value(&self.values, self.scope)
            {
                self.values[slot] = Value::Number(number);
            }
        }
    }
}
