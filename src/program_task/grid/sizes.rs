//! Two questions about size that `setup.rs` asks before a search: how large boards must get for a pass
//! to count, and how large they may get before the reference, perhaps a brute force, is too slow.

use super::input::GridInput;
use super::problem::GridProblem;
use super::reference::{Reference, SLOW_IN_A_TRIAL};
use crate::canvas::shapes;
use crate::engine::entropy::Seeded;
use crate::engine::monitor::Monitor;
use crate::engine::problem::Problem;
use crate::engine::shrink::Shrink;
use crate::engine::sizes::BoardSize;
use crate::engine::subject::CannotTest;
use crate::input::tree::Tree;
use crate::jobs::basis::SampleSize;

/// Each size is tried with this many kinds of grid.
const PROBES: usize = 3;

/// The size that a pass must reach: that of the largest sample, as far as the user's limits allow it.
pub(super) fn size_to_reach(
    problem: &GridProblem,
    samples: &[Vec<GridInput>],
) -> Option<SampleSize> {
    let allowed = |board: &GridInput| match (&problem.format.tree, board) {
        (Some(tree), GridInput::Case(case)) => {
            let fitted = tree.fit(case.clone(), &mut Seeded::new(0)).ok().map(GridInput::Case)?;
            Some(std::cmp::min_by_key(board.clone(), fitted, |board| problem.cells(board)))
        }
        _ => None,
    };
    let largest =
        samples.iter().flatten().filter_map(allowed).max_by_key(|board| problem.cells(board))?;
    let size = BoardSize { cells: problem.cells(&largest), in_words: problem.summary(&largest) };
    Some(SampleSize { size, is_out_of_reach: false })
}

/// Finds the largest side at which the reference is still quick, by timing it on growing grids.
/// Gives `None` if no limit is needed. If the side is too small to reach the size of `sample`, that
/// is recorded there.
pub(super) fn quick_side(
    problem: &GridProblem,
    reference: &Reference,
    sample: Option<&mut SampleSize>,
    monitor: &dyn Monitor,
) -> Result<Option<usize>, CannotTest> {
    let Some(tree) = &problem.format.tree else { return Ok(None) };
    monitor.begin("timing the reference");
    let boards_of = |tree: &Tree| -> Vec<_> {
        tree.workloads()
            .iter()
            .take(PROBES)
            .filter_map(|workload| problem.legal((workload.board)(0)?))
            .collect()
    };
    // `is_needed` holds up to the samples' size, where only a timeout counts as slow.
    let is_slow_on = |boards: &[GridInput], is_needed: bool| {
        boards.iter().try_fold(false, |is_slow, board| {
            Ok::<_, CannotTest>(is_slow || reference.is_slow_on(board.clone(), is_needed)?)
        })
    };
    let is_fixed = tree.free_dimensions().all(|(_, least, most)| least == most);
    if is_fixed {
        return Ok(None);
    }
    // Most references are quick even at the largest size, so that is tried first.
    let largest = boards_of(tree);
    if largest.is_empty()
        && problem.validator.is_none()
        && let Err(rule) = tree.generate(shapes::LARGEST, &mut Seeded::new(0))
    {
        monitor.note(&format!("inputs of the largest size may go untested, since an attempt to make one broke {rule}. To \
             be sure of them, add your own with --tests or --generator"));
    }
    if !is_slow_on(&largest, false)? {
        return Ok(None);
    }
    let needed_cells = sample.as_ref().map_or(0, |sample| sample.size.cells);
    let cells_at = |side: usize| tree.with_sides_up_to(side).most_cells();
    // The least side whose boards are as large as the largest sample.
    let needed_side =
        (1..).find(|&side| cells_at(side) >= needed_cells.min(tree.most_cells())).unwrap_or(1);
    let (mut quick, mut quick_size) = (1, String::new());
    while cells_at(quick) < tree.most_cells() {
        // The side grows by about a quarter, but does not skip `needed_side`.
        let next = quick + 1 + quick / 4;
        let side = if quick < needed_side { next.min(needed_side) } else { next };
        let boards = boards_of(&tree.with_sides_up_to(side));
        let size = boards.first().map(|board| problem.summary(board));
        if cells_at(side) > cells_at(quick) && is_slow_on(&boards, side <= needed_side)? {
            let stop = if quick_size.is_empty() { "the smallest size" } else { &quick_size };
            monitor.note(&format!(
                "the reference is slow on {} (over {} ms), so nearly all grids stop at {stop}. To \
                 test larger grids, give a faster --reference",
                size.unwrap_or_default(),
                SLOW_IN_A_TRIAL.as_millis()
            ));
            if let Some(sample) = sample {
                sample.is_out_of_reach = quick < needed_side;
            }
            return Ok(Some(quick));
        }
        (quick, quick_size) = (side, size.unwrap_or(quick_size));
    }
    Ok(None)
}
