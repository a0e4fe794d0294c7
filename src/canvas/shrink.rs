//! Lists the steps that might make a failing canvas simpler: first fewer cells, then plainer
//! values, then contents nearer the top left corner.
//!
//! Each *pass* below offers steps of one kind, and `step.rs` applies them. The engine's shrinker
//! takes a step if the repaired result has a lower [`rank`] and still fails. Minesweeper calls
//! [`simpler`], and `input/shrink/` mixes these passes with its own.

use super::paint::{plainest_tones, simplest};
use super::repair::repair;
use super::rules::Rules;
use super::shapes::{MOTIFS, Motif};
use super::step::{Step, apply, levels_in, on_side_of};
use super::{Canvas, Size, patterns};
use crate::engine::entropy::Seeded;
use crate::engine::picture::MOST_DRAWN_CELLS;
use crate::engine::shrink::{Candidates, Rank, halvings};

/// The longest side of a canvas that counts as small, and so gets the passes that try every cell.
/// Other limits on the number of steps are multiples of it.
const SMALL: usize = 8;

/// [`clear`] goes on to smaller blocks only while it has at most this many steps.
const MOST_CLEAR_STEPS: usize = 4096;

/// Lists the steps of one kind that are worth trying on a canvas.
pub(crate) type Pass = fn(&Rules, &Canvas) -> Vec<Step>;

/// The passes that gain the most, and so come first.
pub(crate) const EARLY_PASSES: [Pass; 5] = [crop, lattices, clear, cut, lower_values];
/// The passes that are worth trying only after all others.
pub(crate) const LATE_PASSES: [Pass; 5] =
    [move_to_corner, start_afresh, cut_and_change, merge_cells, redraw];

/// Measures how complicated a canvas is. `origin` is the level that cells shrink toward, as in
/// [`Rules::origin`]. `clutter` adds up how far the levels are from it, and `distance` grows the
/// later in reading order the other levels lie.
pub(crate) fn rank(canvas: &Canvas, origin: u32) -> Rank {
    let amounts = || canvas.cells.iter().map(|level| level.abs_diff(origin) as usize);
    Rank {
        illegal: false,
        irregularities: 0,
        size: canvas.cells.len(),
        clutter: amounts().sum(),
        distance: amounts().enumerate().map(|(index, amount)| index * amount.min(4)).sum(),
    }
}

/// The repaired canvases that the pass with this index offers, or `None` after the last pass.
pub(crate) fn simpler(
    rules: &Rules,
    canvas: Canvas,
    pass: usize,
) -> Option<Candidates<'_, Canvas>> {
    let steps = steps(rules, &canvas, *EARLY_PASSES.iter().chain(&LATE_PASSES).nth(pass)?);
    Some(Candidates::from_steps(steps, move |step| {
        repair(rules, apply(rules, &canvas, step), plainest_tones(rules)[0], &mut Seeded::new(0))
            .ok()
    }))
}

/// The steps of one pass. In an adjacency matrix, a row may go only with the same column.
pub(crate) fn steps(rules: &Rules, canvas: &Canvas, pass: Pass) -> Vec<Step> {
    let mut steps = pass(rules, canvas);
    if rules.is_matrix {
        steps.retain(|step| match step {
            Step::Crop(rows, columns) | Step::Cut(rows, columns) => rows == columns,
            _ => true,
        });
    }
    steps
}

/// Lists how many rows and columns to try removing, as `(rows, columns)`: both, then only rows,
/// then only columns. Each time the amounts halve from all that can be spared to 1, and 4 and 3
/// follow.
fn losses(rules: &Rules, canvas: &Canvas) -> Vec<Size> {
    let (rows, columns) = (
        canvas.height.saturating_sub(*rules.rows.start()),
        canvas.width.saturating_sub(*rules.columns.start()),
    );
    let amounts =
        |spare: usize| halvings(spare).chain([4, 3].into_iter().filter(move |&few| few <= spare));
    let mut losses: Vec<_> = amounts(rows.min(columns)).map(|both| (both, both)).collect();
    if !rules.is_square {
        losses.extend(amounts(rows).map(|rows| (rows, 0)));
        losses.extend(amounts(columns).map(|columns| (0, columns)));
    }
    losses
}

/// Keeps a smaller rectangle, from the start, the end or the middle of each side.
fn crop(rules: &Rules, canvas: &Canvas) -> Vec<Step> {
    let (height, width) = canvas.size();
    // Try a blank canvas first. If size alone causes the failure, the blank canvas still fails, and
    // all its crops of one size are equal, so few need to be run.
    let mut steps = vec![Step::Clear(0..height, 0..width)];
    let windows = |side: usize, loss: usize| {
        let starts = [0, loss, loss / 2].into_iter().take(loss + 1);
        starts.map(move |start| start..start + side - loss)
    };
    for (rows, columns) in losses(rules, canvas) {
        let crops = pairs(windows(height, rows), windows(width, columns));
        steps.extend(crops.map(|(rows, columns)| Step::Crop(rows, columns)));
    }
    steps
}

/// Resets square blocks to the simplest value, from the whole canvas down to single cells.
pub(crate) fn clear(rules: &Rules, canvas: &Canvas) -> Vec<Step> {
    let mut steps = Vec::new();
    let simplest = simplest(rules);
    for side in halvings(canvas.height.max(canvas.width)) {
        for (top, rows) in (0..).step_by(side).zip(canvas.cells.chunks(side * canvas.width)) {
            let is_cluttered = |&left: &usize| {
                let mut cells =
                    rows.chunks(canvas.width).flat_map(|row| row[left..].iter().take(side));
                cells.any(|&level| level != simplest)
            };
            let lefts = (0..canvas.width).step_by(side).filter(is_cluttered);
            steps.extend(lefts.map(|left| Step::Clear(top..top + side, left..left + side)));
        }
        // Smaller blocks can wait until the larger ones have cleared more of the canvas.
        if steps.len() > MOST_CLEAR_STEPS {
            break;
        }
    }
    steps
}

/// Removes adjacent rows, adjacent columns or both from anywhere, and closes the gap.
pub(crate) fn cut(rules: &Rules, canvas: &Canvas) -> Vec<Step> {
    let mut steps = Vec::new();
    for (rows, columns) in losses(rules, canvas) {
        // A cut of only rows or only columns has few possible places, so more of them are tried.
        let places = if rows.min(columns) == 0 { 128 } else { 2 * SMALL };
        let bands = |side: usize, length: usize| {
            let last = if length == 0 { 0 } else { side - length };
            (0..=last)
                .step_by(side.div_ceil(places).max(length / 2))
                .map(move |start| start..start + length)
        };
        let cuts = pairs(bands(canvas.height, rows), bands(canvas.width, columns));
        steps.extend(cuts.map(|(rows, columns)| Step::Cut(rows, columns)));
    }
    steps
}

/// Moves levels toward [`Rules::origin`]: first in all cells at once, then in all cells of one
/// level, and on a small canvas in each cell alone. The last step, to the origin, is left to
/// [`clear`].
pub(crate) fn lower_values(rules: &Rules, canvas: &Canvas) -> Vec<Step> {
    let origin = rules.origin();
    let amount = |level: u32| level.abs_diff(origin) as usize;
    let mut present = levels_in(canvas);
    present.retain(|&level| amount(level) > 1 && !rules.is_marker(level));
    present.sort_by_key(|&level| amount(level));
    let mut steps = plainer_markers(rules, canvas);
    let Some(&highest) = present.last() else { return steps };
    steps.push(Step::CloseGaps);
    steps.extend(halvings(amount(highest)).map(|divisor| Step::Divide(divisor as u32)));
    let lower = |level: u32| {
        let amounts = halvings(amount(level) - 1).map(move |less| (amount(level) - less) as u32);
        amounts.map(move |amount| on_side_of(level, origin, amount))
    };
    for &level in present.iter().rev().take(4 * SMALL) {
        steps.extend(lower(level).map(|new| Step::Replace(level, new)));
    }
    if canvas.cells.len() > SMALL * SMALL {
        return steps;
    }
    for (point, level) in canvas.cells_where(|level| present.contains(&level)) {
        steps.extend(lower(level).map(|new| Step::Set(vec![(point, new)])));
    }
    steps
}

/// With a rule such as `count ^ > v < 1`, offers to replace each of these markers with one that has
/// a lower level. That keeps the count.
fn plainer_markers(rules: &Rules, canvas: &Canvas) -> Vec<Step> {
    let mut steps = Vec::new();
    for count in rules.counts.iter().filter(|count| count.is_marker()) {
        for (point, level) in canvas.cells_where(|level| count.has(level)) {
            let plainer = count.levels.iter().copied().take_while(|&other| other < level);
            steps.extend(plainer.map(|new| Step::Set(vec![(point, new)])));
        }
    }
    steps
}

/// Rotates, mirrors or slides the canvas, which may bring its contents nearer the top left corner.
fn move_to_corner(_: &Rules, canvas: &Canvas) -> Vec<Step> {
    let mut steps: Vec<_> = (1..8).map(Step::Symmetry).collect();
    steps.extend(halvings(canvas.height - 1).map(|up| Step::Slide((up, 0))));
    steps.extend(halvings(canvas.width - 1).map(|left| Step::Slide((0, left))));
    steps
}

/// Tries new canvases of up to 25 cells. A common bug often shows on a tiny canvas that no cropping
/// of this one leads to.
fn start_afresh(rules: &Rules, canvas: &Canvas) -> Vec<Step> {
    let sizes = pairs(1..=5, 1..=5).map(|size| rules.fit(size));
    let mut steps = Vec::new();
    for (cells, size) in
        by_area(sizes).take_while(|&(cells, _)| cells <= canvas.cells.len().min(25))
    {
        if rules.values.levels == 2 {
            // Try every canvas with at most two walls. Each is a mask with a bit for each cell.
            let two_walls =
                (0..cells).flat_map(|one| (0..=one).map(move |other| 1 << one | 1 << other));
            let few = std::iter::once(0).chain(two_walls);
            steps.extend(few.map(|bits| Step::WallsFromBits(size, bits)));
        } else if cells < canvas.cells.len() {
            let motif =
                |seed| if seed % 3 == 0 { Motif::Mixed } else { Motif::TwoTone(patterns::noise) };
            steps.extend((0..6 * cells as u64).map(|seed| Step::Redraw(size, motif(seed), seed)));
        }
    }
    steps
}

/// On a small canvas, removes a row or a column at the edge, or both, and changes one other cell.
/// The failure often survives the removal only with such a change.
fn cut_and_change(rules: &Rules, canvas: &Canvas) -> Vec<Step> {
    let (height, width) = canvas.size();
    let mut steps = Vec::new();
    let is_small = |&(rows, columns): &Size| rows.max(columns) == 1 && height.max(width) <= SMALL;
    for (rows, columns) in losses(rules, canvas).into_iter().filter(is_small) {
        let ends =
            |side: usize, loss: usize| [0..loss, side - loss..side].into_iter().take(1 + loss);
        for (top, left) in pairs(ends(height, rows), ends(width, columns)) {
            let points = pairs(0..height - rows, 0..width - columns);
            steps.extend(points.map(|point| Step::CutAndChange(top.clone(), left.clone(), point)));
        }
    }
    steps
}

/// Where few cells differ from the simplest value, moves one of them to a neighbouring cell, and
/// may clear a second too. In its new place, one cell may cause the failure that took two.
fn merge_cells(rules: &Rules, canvas: &Canvas) -> Vec<Step> {
    let simplest = simplest(rules);
    let busy = canvas.cells_where(|level| level != simplest);
    let busy: Vec<_> = busy.take(SMALL + 1).map(|(point, _)| point).collect();
    let mut steps = Vec::new();
    if busy.len() > SMALL {
        return steps;
    }
    for (place, &from) in busy.iter().enumerate() {
        let near = |line: usize, side: usize| line.saturating_sub(1)..side.min(line + 2);
        for to in pairs(near(from.0, canvas.height), near(from.1, canvas.width)) {
            let merged =
                |&other| Step::Set(vec![(from, simplest), (other, simplest), (to, canvas[from])]);
            steps.extend(busy[place..].iter().map(merged));
        }
    }
    steps
}

/// Draws new patterns at smaller sizes. A failure that needs a large total, such as a long path or
/// many regions, shows on a smaller canvas only if that is drawn anew and more densely.
fn redraw(rules: &Rules, canvas: &Canvas) -> Vec<Step> {
    let mut steps = Vec::new();
    for size in smaller_sizes(rules, canvas) {
        for seed in 0..6 {
            steps.extend(MOTIFS.map(|motif| Step::Redraw(size, motif, seed)));
        }
        // A small repeated tile makes the most regions, but only if its size and its offset happen
        // to suit the canvas. So that pattern gets more seeds.
        steps
            .extend((6..30).map(|seed| Step::Redraw(size, Motif::TwoTone(patterns::checks), seed)));
    }
    steps
}

/// Replaces a large canvas with a smaller one of crossing walls, which has very many regions. If
/// the number of regions causes the failure, that saves clearing the canvas cell by cell, which
/// could use up all the effort that shrinking is allowed.
fn lattices(rules: &Rules, canvas: &Canvas) -> Vec<Step> {
    let mut steps = Vec::new();
    if canvas.cells.len() > MOST_DRAWN_CELLS {
        for size in smaller_sizes(rules, canvas) {
            steps.extend((2..=4).map(|period| Step::Lattice(size, period)));
        }
    }
    steps
}

/// Lists smaller sizes to draw at: squares and strips, from a small share of the canvas's cells to
/// nearly all.
fn smaller_sizes(rules: &Rules, canvas: &Canvas) -> Vec<Size> {
    let area = canvas.cells.len();
    let sizes = [4, 10, 25, 45, 65, 80, 92].into_iter().flat_map(|percent| {
        let cells = (area * percent / 100).max(1);
        let side = cells.isqrt();
        let widest = *rules.columns.end();
        let highest = *rules.rows.end();
        let low = cells.div_ceil(widest);
        let narrow = cells.div_ceil(highest);
        let sizes =
            [(side, cells / side), (low, cells / low), (cells / narrow, narrow), (3, cells / 3)];
        sizes.into_iter().take(if rules.is_square { 1 } else { sizes.len() })
    });
    let sizes = by_area(sizes.map(|size| rules.fit(size)))
        .filter(|&(cells, _)| (10..area).contains(&cells));
    sizes.map(|(_, size)| size).collect()
}

/// Lists each size once, paired with its number of cells, with the smallest first.
fn by_area(sizes: impl Iterator<Item = Size>) -> impl Iterator<Item = (usize, Size)> {
    let mut sizes: Vec<_> = sizes.map(|size| (size.0 * size.1, size)).collect();
    sizes.sort_unstable();
    sizes.dedup();
    sizes.into_iter()
}

/// Pairs every item of `first` with every item of `second`.
fn pairs<T: Clone>(
    first: impl Iterator<Item = T>,
    second: impl Iterator<Item = T> + Clone,
) -> impl Iterator<Item = (T, T)> {
    first.flat_map(move |one| second.clone().map(move |other| (one.clone(), other)))
}
