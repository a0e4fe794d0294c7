//! Asks the validator how often a rare value may occur in the main grid, and adds a line such as
//! `count 2 0..10` for each limit found. The trials change an *anchor*, a case that is known to be
//! legal.

use super::Widening;
use super::search::greatest;
use crate::engine::entropy::{Entropy, Seeded};
use crate::format::description::words::{write_amounts, write_value};
use crate::infer::Asked;
use crate::input::value::GRID;
use crate::rules::samples::{MOST_KINDS, commonest_first};

/// A value is rare if no sample has it more often than this.
const MOST_OF_A_RARE_VALUE: usize = 10;

impl Widening<'_> {
    /// Changes more and more cells from the commonest value to a rare one, until the validator objects.
    /// It may object for another reason, such as a blocked path. So this is done twice, with the cells
    /// in another order, and a limit counts only if both agree.
    pub(super) fn limit_counts(&mut self) -> Asked<()> {
        let Some(rules) = self.draft.tree.main_grid().map(|main| main.rules.clone()) else {
            return Ok(());
        };
        let anchor = self.anchors[self.anchors.len() - 1].clone();
        let Some(grid) = anchor[GRID].grid() else { return Ok(()) };
        if rules.values.levels as usize > MOST_KINDS || rules.is_matrix || grid.cells.is_empty() {
            return Ok(());
        }
        let commonest = commonest_first(grid.cells.iter().copied())[0];
        let mut places: Vec<_> =
            (0..grid.cells.len()).filter(|&at| grid.cells[at] == commonest).collect();
        let entropy: &mut dyn Entropy = &mut Seeded::new(0);
        for level in 0..rules.values.levels {
            let value = rules.values.value(level);
            let counts =
                self.samples.iter().filter_map(|case| Some(case[GRID].grid()?.count(value)));
            let most_seen = counts.max().unwrap_or(0);
            let known = rules.counts.iter().find(|count| count.has(level));
            let (least, most) =
                known.map_or((0, usize::MAX), |count| count.times.clone().into_inner());
            if value == commonest || most_seen > MOST_OF_A_RARE_VALUE || least == most {
                continue;
            }
            // How many more cells may get the value. It is `None`, for no limit, if a third of
            // `places` may.
            let mut most_added = || {
                entropy.shuffle(&mut places);
                // A border or a corner is the likeliest to be fixed, so those cells come last.
                places.sort_by_key(|&at| grid.beside(at).count() < 4);
                greatest(0, [places.len() as i64 / 3], |added| {
                    let (mut case, mut changed) = (anchor.clone(), grid.clone());
                    places.iter().take(added as usize).for_each(|&at| changed.cells[at] = value);
                    case[GRID] = changed.into();
                    self.accepts(&case)
                })
            };
            if let Some(added) = most_added()?
                && let most = grid.count(value) + added as usize
                && most >= most_seen.max(1)
                && most_added()? == Some(added)
            {
                let word = write_value(value, &rules.values.spelling);
                self.adopt(
                    self.draft.with(&format!("count {word} {}", write_amounts(&(least..=most)))),
                );
            }
        }
        Ok(())
    }
}
