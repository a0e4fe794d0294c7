//! The passes that make a case simpler. Those that try each [`edit`] in turn come first, and two
//! [`random`] ones last.

mod edit;
mod random;

use self::edit::{Opened, Pass};
use super::tree::Tree;
use super::value::Value;
use crate::canvas::shrink::{self, EARLY_PASSES, LATE_PASSES};
use crate::engine::entropy::Seeded;
use crate::engine::picture::MOST_DRAWN_CELLS;
use crate::engine::shrink::Candidates;

/// A random pass tries this many cases for each cell, since a tiny case has few smaller ones to
/// find. The second limit caps the cells of all its tries together.
const RANDOM_TRIES_PER_CELL: usize = 20;
const MOST_RANDOM_CELLS: usize = 200_000;

/// After the editing passes, one cuts and changes at random, and the last starts afresh.
const RANDOM_PASSES: usize = 2;

/// Each try costs as much as the whole case. So if the main grid `is_most` of a large case, it is
/// cropped before any record is dropped.
fn editing_passes(is_most: bool) -> impl Iterator<Item = Pass> {
    let [crop, early @ ..] = EARLY_PASSES.map(Pass::Main);
    let first = if is_most { [crop, Pass::Drop] } else { [Pass::Drop, crop] };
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
        let case = Opened::new(self, case);
        let is_most = case.canvas.cells.len() > MOST_DRAWN_CELLS.max(cells / 2);
        if let Some(pass) = editing_passes(is_most).nth(pass) {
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
        let cuts = case.slight_cuts();
        Some(Candidates::from_steps(seeds, move |&seed| {
            case.cut_and_change(&cuts, &mut Seeded::new(seed))
        }))
    }
}
