//! Offers the engine's shrinker simpler versions of a failing case. They come in numbered *passes*,
//! each of which makes one kind of change. After a pass that helps, the shrinker returns to pass 0.
//!
//! The first passes try each single change that [`edit`] lists. The last two, in [`random`], are
//! reached only when none of those gives a case that still fails.

mod edit;
mod random;

use self::edit::{Pass, SplitCase};
use super::tree::Tree;
use super::value::Value;
use crate::canvas::shrink::{self, EARLY_PASSES, LATE_PASSES};
use crate::engine::entropy::Seeded;
use crate::engine::picture::MOST_DRAWN_CELLS;
use crate::engine::shrink::Candidates;

/// A random pass makes this many tries for each cell, since a tiny case has few smaller ones to
/// find.
const RANDOM_TRIES_PER_CELL: usize = 20;
/// A limit on the cells of all the tries of one random pass together.
const MOST_RANDOM_CELLS: usize = 200_000;

/// The first random pass removes a little and changes something else. The second makes new cases.
const RANDOM_PASSES: usize = 2;

/// The passes that try single changes, in order. A try costs as much as the whole case, so the
/// largest part shrinks first: `is_mostly_grid` says that a large main grid is most of the case.
fn editing_passes(is_mostly_grid: bool) -> impl Iterator<Item = Pass> {
    let [crop, early @ ..] = EARLY_PASSES.map(Pass::Main);
    let first = if is_mostly_grid { [crop, Pass::Drop] } else { [Pass::Drop, crop] };
    let middle = [
        Pass::OtherGrids(shrink::clear),
        Pass::OtherGrids(shrink::lower_values),
        Pass::LowerFields,
    ];
    first.into_iter().chain(early).chain(middle).chain(LATE_PASSES.map(Pass::Main))
}

impl Tree {
    /// How many passes [`Self::simpler`] has.
    pub fn passes() -> usize {
        editing_passes(false).count() + RANDOM_PASSES
    }

    /// As [`Shrink::simpler`](crate::engine::shrink::Shrink::simpler). The case must keep the rules.
    pub fn simpler(&self, case: Vec<Value>, pass: usize) -> Option<Candidates<'_, Vec<Value>>> {
        let passes_left = Self::passes().checked_sub(pass + 1)?;
        let cells = self.cells(&case);
        let case = SplitCase::new(self, case);
        let is_mostly_grid = case.canvas.cells.len() > MOST_DRAWN_CELLS.max(cells / 2);
        if let Some(pass) = editing_passes(is_mostly_grid).nth(pass) {
            let edits = case.edits(pass);
            return Some(Candidates::from_steps(edits, move |edit| {
                case.edited(edit, &mut Seeded::new(0))
            }));
        }
        let tries = (RANDOM_TRIES_PER_CELL * cells).min(MOST_RANDOM_CELLS / cells);
        // Random tries are for parts that depend on one another, so a lone grid gets none.
        let seeds = (0..if self.is_bare() { 0 } else { tries as u64 }).collect();
        if passes_left == 0 {
            return Some(Candidates::from_steps(seeds, move |&seed| {
                case.smaller(&mut Seeded::new(seed))
            }));
        }
        let cuts = case.small_cuts();
        Some(Candidates::from_steps(seeds, move |&seed| {
            case.cut_and_change(&cuts, &mut Seeded::new(seed))
        }))
    }
}
