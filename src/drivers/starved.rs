//! Refuses a pass that a `such_that` rule has left with only tiny or plain grids.
//!
//! Chance meets a rule such as "every row and column is sorted" on a few cells, or where all rows are
//! the same. So the search reaches every size, and yet tries nothing that a mistake would show on.

use std::any::Any;
use std::collections::HashSet;

use crate::engine::coverage::Coverage;
use crate::engine::problem::Board;
use crate::engine::source::Mix;
use crate::engine::subject::CannotTest;
use crate::grid::cells::Grid;
use crate::wording::with_commas;

/// A rule is looked into if it rejects this many grids for each that is run.
const REJECTIONS_PER_BOARD: u64 = 4;
/// This many of the search's boards are looked at. A shorter search is not judged.
const SAMPLE: u64 = 200;
/// At least one in this many of them must be neither tiny nor plain. Sorted matrices come to one in
/// ten or so, and rules such as a closed border or exactly two walls to more than one in three.
const BOARDS_PER_VARIED_ONE: u64 = 5;
const MOST_TINY_CELLS: usize = 9;

/// Whether the grid is one row or one column over and over.
fn is_plain(grid: &Grid) -> bool {
    let repeats =
        |lines: Vec<String>| lines.len() > 1 && lines.iter().all(|line| *line == lines[0]);
    repeats(grid.to_rows()) || repeats(grid.transposed().to_rows())
}

pub(super) fn require_variety<B: Board>(
    suite: &str,
    coverage: &Coverage,
    mix: &Mix<B>,
) -> Result<(), CannotTest> {
    let filters = coverage.rejected.iter().filter(|(rule, _)| rule.contains("`such_that`"));
    let rejected: u64 = filters.clone().map(|(_, times)| times).sum();
    let Some((rule, _)) = filters.max_by_key(|&(_, times)| times) else { return Ok(()) };
    if coverage.boards < SAMPLE || rejected < REJECTIONS_PER_BOARD * coverage.boards {
        return Ok(());
    }
    // Where every grid is small, being small is not the rule's doing.
    let has_largest =
        coverage.classes.iter().any(|&(class, count)| class == "largest size" && count > 0);
    let tiny = match &coverage.sizes.largest {
        Some(largest) if has_largest => MOST_TINY_CELLS.min(largest.cells / 4),
        _ => MOST_TINY_CELLS,
    };
    let boards: Vec<B> = (0..SAMPLE).filter_map(|index| Some(mix.board(index).ok()?.1)).collect();
    let grids = boards.iter().filter_map(|board| (board as &dyn Any).downcast_ref::<Grid>());
    let is_varied = |grid: &&Grid| grid.height() * grid.width() > tiny && !is_plain(grid);
    let varied = grids.clone().filter(is_varied).count() as u64;
    // A grid whose cells have one value only gives its extras a size, and cannot be varied.
    let text: String = grids.flat_map(Grid::to_rows).collect();
    let has_one_value =
        text.chars().filter(|&letter| letter != ' ').collect::<HashSet<_>>().len() < 2;
    if has_one_value || varied * BOARDS_PER_VARIED_ONE >= SAMPLE {
        return Ok(());
    }
    Err(CannotTest(format!(
        "no solver failed, but the suite `{suite}` has tested too little to pass. The rule {rule} rejected \
         {} grids, and {}% of those that it let through are tiny or repeat one row or column.\n\
         Build the rule in with `.repaired_by(|grid| ..)`, which makes a legal grid of any grid. Or give \
         a legal grid to start from, with `.with_example(..)`.",
        with_commas(rejected),
        100 - 100 * varied / SAMPLE,
    )))
}
