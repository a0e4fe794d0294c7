//! The rule `count 2 M..13`: a count whose limits name a number or a size, and so vary by case.
//!
//! `count.rs` calls this file for such limits. Its own `CellRule` sees only the grid, and not `M`,
//! so it enforces the constant limits, and the `BlockRule` here enforces the exact ones.

use std::ops::RangeInclusive;

use super::kind::Target;
use crate::canvas::spelling::Spelling;
use crate::engine::entropy::Entropy;
use crate::format::description::words::{LineError, Parsed};
use crate::input::bounds::{Bound, Limits};
use crate::input::tree::{Block, BlockRule, GridPart};
use crate::input::value::{Scope, Value};

#[derive(Debug)]
struct CountLimits {
    /// The slot of the grid.
    grid: usize,
    /// The count's index in the grid's `Rules::counts`.
    count: usize,
    limits: Limits,
}

/// Adds the rule for the count that the caller is about to push. Returns the constant part of the
/// limits: `0..=13` for `M..13`.
pub(super) fn add(target: &mut Target, range: &str) -> Parsed<RangeInclusive<usize>> {
    let count = target.rules()?.counts.len();
    let grid = target.grid.clone().ok_or(LineError::WrongForm)?;
    let limits = match range.strip_suffix("..") {
        Some(least) => Limits { least: target.tree.bound(least, &grid)?, most: Bound::NO_MOST },
        None => target.tree.limits(range, &Spelling::INTEGER, &grid)?,
    };
    target.add_block_rule(&grid.lists, CountLimits { grid: grid.slot, count, limits })?;
    let constant = |bound: Bound| usize::try_from(bound.as_constant()?).ok();
    Ok(constant(limits.least).unwrap_or(0)..=constant(limits.most).unwrap_or(usize::MAX))
}

impl CountLimits {
    fn grid_part<'a>(&self, block: &'a Block) -> &'a GridPart {
        block.parts[self.grid].grid().expect("a count is about a grid")
    }

    fn times(&self, values: &[Value], scope: &Scope) -> RangeInclusive<usize> {
        self.limits.least.amount(values, scope)..=self.limits.most.amount(values, scope)
    }
}

impl BlockRule for CountLimits {
    fn holds(&self, block: &Block, values: &[Value], scope: &Scope) -> bool {
        let grid_part = self.grid_part(block);
        let found = grid_part.rules.counts[self.count]
            .occurrences(&grid_part.levels_of(&values[self.grid]));
        !block.has(self.grid, values) || self.times(values, scope).contains(&found)
    }

    fn repair(
        &self,
        block: &Block,
        values: &mut [Value],
        scope: &Scope,
        entropy: &mut dyn Entropy,
    ) {
        // Run the grid's usual repair, on a copy of its rules that has this case's limits.
        let mut grid_part = self.grid_part(block).clone();
        grid_part.rules.counts[self.count].times = self.times(values, scope);
        if let Ok(grid) =
            grid_part.fit(grid_part.levels_of(&values[self.grid]), None, values, scope, entropy)
        {
            values[self.grid] = grid;
        }
    }
}
