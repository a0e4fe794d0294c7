//! Makes cases of an exact size, by resizing a sample or by generating anew. `choose.rs` and `widen/`
//! show them to the validator, to learn which sizes are legal. An *amount* is the value of a side or
//! a length.

use super::draft::Draft;
use crate::engine::entropy::Seeded;
use crate::format::description::names::PartPath;
use crate::input::keep::resizing;
use crate::input::tree::Tree;
use crate::input::value::{Address, COLUMNS, ROWS, Value};

/// Where a row, a column or a record is repeated, or where some are dropped.
#[derive(Clone, Copy)]
pub(super) enum Place {
    First,
    Middle,
    Last,
}

/// A tree in which some sides and lengths are fixed to one amount each.
pub(super) struct ExactSize {
    pub tree: Tree,
    /// The fixed amounts, without those inside records.
    amounts: Vec<(Address, usize)>,
}

impl ExactSize {
    /// Gives nothing if the draft's rules forbid these amounts.
    pub fn new(draft: &Draft, amounts: &[(PartPath, i64)]) -> Option<Self> {
        let ranges: Vec<_> =
            amounts.iter().map(|(path, amount)| (path.clone(), *amount, *amount)).collect();
        let tree = draft.with_ranges(&ranges).ok()?.tree;
        tree.check().ok()?;
        let mut of_case = Vec::new();
        for (path, amount) in amounts.iter().filter(|(path, _)| path.lists.is_empty()) {
            of_case.push((path.address(), *amount as usize));
            if path.slot == ROWS && draft.is_square() {
                of_case.push((Address::in_case(COLUMNS), *amount as usize));
            }
        }
        Some(Self { tree, amounts: of_case })
    }

    /// The case at these amounts, and otherwise changed as little as the rules allow.
    pub fn resized(&self, case: &[Value], place: Place) -> Option<Vec<Value>> {
        // Bands are the ranges of old rows, columns or records that make up the new ones, in order.
        let bands = |&(dimension, new): &(Address, usize)| {
            let last = case[dimension.slot].amount().checked_sub(1)?;
            let index = match place {
                Place::First => 0,
                Place::Middle => last / 2,
                Place::Last => last,
            };
            Some((dimension, resizing(last + 1, new, index)))
        };
        let bands: Vec<_> = self.amounts.iter().filter_map(bands).collect();
        let kept: Vec<_> =
            bands.iter().map(|(dimension, bands)| (*dimension, &bands[..])).collect();
        let mut case = case.to_vec();
        self.tree.case.keep(&mut case, 0, &kept);
        self.tree.fit(case, &mut Seeded::new(0)).ok()
    }

    pub fn generated(&self, shape: usize) -> Option<Vec<Value>> {
        self.tree.generate(shape, &mut Seeded::new(shape as u64)).ok()
    }
}
