//! Fails a search in which no solver failed, if a `such_that` rule let only trivial grids through.
//! `search.rs` checks this after every pass of a suite.
//!
//! `such_that` throws away the generated grids that break it. Random grids meet a rule such as
//! "every row and column is sorted" only if they are *tiny*, or *plain*: one row or one column
//! repeated. They meet "the walls form one closed ring" only with rectangles. Such a search reaches
//! every size, and yet tries nothing that a mistake would show on.

use std::any::Any;
use std::collections::HashSet;

use crate::canvas::{Canvas, TRANSPOSE};
use crate::engine::coverage::Coverage;
use crate::engine::problem::Board;
use crate::engine::source::Mix;
use crate::engine::subject::CannotTest;
use crate::grid::cells::Grid;
use crate::wording::with_commas;

/// The check applies only if the rules reject at least this many grids for each that is run.
const REJECTIONS_PER_BOARD: u64 = 4;
/// This many of the search's boards are looked at. A shorter search is not judged.
const SAMPLE: u64 = 200;
/// At least one in this many sampled boards must be *varied*: neither tiny nor plain. Sorted
/// matrices give about one in ten, and rules such as a closed border or exactly two walls more than
/// one in three.
const BOARDS_PER_VARIED_ONE: usize = 5;
const MOST_TINY_CELLS: usize = 9;
/// The sample must also have this many different [patterns](pattern) that are not tiny. Closed
/// rings give one, and closed borders more than ten.
const LEAST_PATTERNS: usize = 5;
/// Patterns are required only if some grid has this many cells, and is not sparse.
const CELLS_FOR_PATTERNS: usize = 64;
/// A grid is sparse if all but this many cells have the same value, as with a single wall.
const MOST_CELLS_IN_A_SPARSE_GRID: usize = 6;

/// Generates the search's first boards again from `mix`, and fails if they are too much alike.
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
    let grid =
        |index| Some((&mix.board(index).ok()?.1 as &dyn Any).downcast_ref::<Grid>()?.canvas());
    let grids: Vec<_> = (0..SAMPLE).filter_map(grid).collect();
    let complaint = if let Some(percent) = tiny_or_plain_percent(&grids, coverage) {
        format!("{percent}% of those that it let through are tiny or repeat one row or column")
    } else if !mix.has_examples() && lack_patterns(&grids) {
        "those that it let through are the same few patterns, such as a rectangle, in different sizes"
            .into()
    } else {
        return Ok(());
    };
    Err(CannotTest(format!(
        "no solver failed, but the suite `{suite}` has tested too little to pass. The rule {rule} rejected \
         {} grids, and {complaint}.\n\
         Build the rule in with `.repaired_by(|grid| ..)`, which makes a legal grid of any grid. Or give \
         a legal grid to start from, with `.with_example(..)`.",
        with_commas(rejected),
    )))
}

/// The percentage of the grids that are tiny or plain, or `None` if enough of them are varied.
fn tiny_or_plain_percent(grids: &[Canvas<i64>], coverage: &Coverage) -> Option<usize> {
    // If even the largest size that the suite allows is small, that is not the rule's doing. A grid
    // then counts as tiny only up to a quarter of that size.
    let has_largest =
        coverage.classes.iter().any(|&(class, count)| class == "largest size" && count > 0);
    let tiny = match &coverage.sizes.largest {
        Some(largest) if has_largest => MOST_TINY_CELLS.min(largest.cells / 4),
        _ => MOST_TINY_CELLS,
    };
    let is_varied = |grid: &&Canvas<i64>| {
        let Canvas { height, width, .. } = pattern(grid);
        grid.cells.len() > tiny && height >= grid.height.min(2) && width >= grid.width.min(2)
    };
    let varied = grids.iter().filter(is_varied).count();
    // If all cells have the same value, the grid only gives a size to the other values of the
    // input, and cannot be varied.
    let mut cells = grids.iter().flat_map(|grid| &grid.cells);
    let first = cells.next()?;
    let has_too_few =
        varied * BOARDS_PER_VARIED_ONE < grids.len() && cells.any(|cell| cell != first);
    has_too_few.then(|| 100 - 100 * varied / grids.len())
}

/// Whether the grids show too few patterns, although some have room for more.
fn lack_patterns(grids: &[Canvas<i64>]) -> bool {
    let has_room = |grid: &Canvas<i64>| {
        let is_ground =
            |&value: &i64| grid.cells.len() - grid.count(value) <= MOST_CELLS_IN_A_SPARSE_GRID;
        // If one value fills all but N cells, it is among the first N + 1, so only those are tried.
        grid.cells.len() >= CELLS_FOR_PATTERNS
            && !grid.cells[..=MOST_CELLS_IN_A_SPARSE_GRID].iter().any(is_ground)
    };
    let patterns =
        grids.iter().map(pattern).filter(|pattern| pattern.cells.len() > MOST_TINY_CELLS);
    grids.iter().any(has_room) && patterns.collect::<HashSet<_>>().len() < LEAST_PATTERNS
}

/// The grid without the rows and the columns that repeat the one before them. For example, a filled
/// rectangle with a margin all round becomes the same 3x3 grid, whatever its size.
fn pattern(grid: &Canvas<i64>) -> Canvas<i64> {
    let merged_and_transposed = |grid: &Canvas<i64>| {
        let mut rows: Vec<_> = grid.rows().collect();
        rows.dedup();
        Canvas { height: rows.len(), width: grid.width, cells: rows.concat() }.symmetry(TRANSPOSE)
    };
    merged_and_transposed(&merged_and_transposed(grid))
}
