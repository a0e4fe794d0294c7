//! Makes a canvas keep its rules by changing few cells. It runs after every generation, mutation
//! and shrink step, because throwing bad grids away would favour small ones. Each rule in
//! `src/rules/` has its own repair: `border #`, for example, overwrites the cells at the edge.

use std::collections::VecDeque;

use super::Canvas;
use super::rules::Rules;
use crate::engine::entropy::Entropy;

/// Brings the canvas to an allowed size, and repairs each broken rule once. The error names a rule
/// that is still broken. `ground` is the level of the cells that can be walked on.
pub(crate) fn repair(
    rules: &Rules,
    mut canvas: Canvas,
    ground: u32,
    entropy: &mut dyn Entropy,
) -> Result<Canvas, String> {
    let size = rules.fit(canvas.size());
    if size != canvas.size() {
        canvas = canvas.tiled(size);
    }
    let mut is_changed = false;
    for rule in &rules.all {
        if !rule.holds(rules, &canvas) {
            rule.repair(rules, &mut canvas, ground, entropy);
            is_changed = true;
        }
    }
    // One repair may fail, or undo another.
    let broken = if is_changed { rules.broken_by(&canvas) } else { None };
    broken.map_or(Ok(canvas), Err)
}

/// Finds the index of the cell that takes the most steps to reach from the cell `from`, by a
/// breadth-first search over the cells whose level `is_open`. Callers use it to make long paths.
pub(crate) fn farthest(
    rules: &Rules,
    canvas: &Canvas,
    from: usize,
    is_open: impl Fn(u32) -> bool,
) -> usize {
    let mut is_open: Vec<_> = canvas.cells.iter().map(|&level| is_open(level)).collect();
    is_open[from] = false;
    let mut queue = VecDeque::from([from]);
    let mut last = from;
    while let Some(index) = queue.pop_front() {
        // `take` closes a cell as it is queued, so that it is queued only once.
        queue
            .extend(rules.beside(canvas, index).filter(|&next| std::mem::take(&mut is_open[next])));
        last = index;
    }
    last
}
