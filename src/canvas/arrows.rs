//! For grids whose cells are arrows, such as `UDLR` or `^v<>`, makes the arrows form one long walk.
//! Random arrows lead off the grid or into a loop within a few steps, so they would never show a
//! deep recursion, or a step limit that is too low. `paint.rs` calls this while it paints a
//! pattern.
//!
//! ```text
//! >>>v
//! v<<<
//! >>>>
//! ```

use super::Canvas;
use super::compass::Compass;
use super::rules::Rules;
use crate::engine::entropy::Entropy;

/// A planned walk: the indices of its cells in order, and the letters for the four directions.
pub(super) struct Arrows {
    compass: Compass,
    walk: Vec<usize>,
}

impl Arrows {
    /// Plans a walk over a pattern's ground. It starts at the first ground cell, and sweeps along
    /// the rows or the columns until it is stuck. Returns `None` if the values include no arrows,
    /// if a count allows only a few of them (as for a robot's start), and at random one time in
    /// three.
    pub fn along(pattern: &Canvas, rules: &Rules, entropy: &mut dyn Entropy) -> Option<Self> {
        let values = &rules.values;
        let compass = values.compass()?;
        let is_rare = |level| compass.has(values.value(level)) && rules.is_marker(level);
        if (0..values.levels).any(is_rare) || entropy.one_in(3) {
            return None;
        }
        let sweeps_rows = entropy.one_in(2);
        let mut is_open: Vec<_> = pattern.cells.iter().map(|&tone| tone == 0).collect();
        let mut walk = Vec::new();
        let mut next = is_open.iter().position(|&is_open| is_open);
        while let Some(cell) = next {
            walk.push(cell);
            is_open[cell] = false;
            let leaves_line = |other: &usize| (other.abs_diff(cell) == 1) != sweeps_rows;
            next = pattern.beside(cell).filter(|&other| is_open[other]).min_by_key(leaves_line);
        }
        Some(Self { compass, walk })
    }

    /// Points each cell of the walk at the next one. The last cell keeps its value, so the walk may
    /// end in a loop or leave the grid.
    pub fn draw(&self, rules: &Rules, canvas: &mut Canvas) {
        for step in self.walk.windows(2) {
            let letter = self.compass.letter_between(canvas.point(step[0]), canvas.point(step[1]));
            canvas.cells[step[0]] = rules.values.nearest_level(letter);
        }
    }
}
