//! Makes a random change to a canvas, such as changing a cell, mirroring it or pasting in a part of
//! another canvas. The fuzzer uses this to reach new code, and the search for a slowest input uses
//! it to make a solver slower. The caller's [`MutationGoal`] decides how likely each change is.
//!
//! Minesweeper and omok call [`mutate`]. `input/mutate.rs` calls [`mutate_unrepaired`], and repairs
//! the whole case afterwards.

use super::paint::{any_level, next_non_marker, plainest_tones};
use super::repair::repair;
use super::rules::Rules;
use super::shapes::{Motif, sketch};
use super::{Canvas, Size};
use crate::engine::entropy::Entropy;
use crate::engine::picture::Point;
use crate::engine::problem::MutationGoal;

/// A canvas with more cells seldom has just one of them changed, since that one would hardly ever
/// be the cell that matters.
const MOST_CELLS_FOR_SINGLE_CHANGES: usize = 150;

struct Mutation<'a> {
    rules: &'a Rules,
    canvas: Canvas,
    other: &'a dyn Fn() -> Canvas,
    entropy: &'a mut dyn Entropy,
}

/// Changes the canvas and repairs it. Returns `None` if the repair fails. `other` makes a second
/// canvas, and is called only by the changes that copy a part from it.
pub(crate) fn mutate(
    rules: &Rules,
    canvas: Canvas,
    other: &dyn Fn() -> Canvas,
    aim: MutationGoal,
    entropy: &mut dyn Entropy,
) -> Option<Canvas> {
    let mutant = mutate_unrepaired(rules, canvas, other, aim, entropy);
    let [ground, _] = plainest_tones(rules);
    repair(rules, mutant, ground, entropy).ok()
}

/// As [`mutate`], but without the repair, so the result may break rules.
pub(crate) fn mutate_unrepaired(
    rules: &Rules,
    canvas: Canvas,
    other: &dyn Fn() -> Canvas,
    aim: MutationGoal,
    entropy: &mut dyn Entropy,
) -> Canvas {
    let mut mutation = Mutation { rules, canvas, other, entropy };
    match aim {
        MutationGoal::NewBranch => mutation.for_a_new_branch(),
        MutationGoal::MoreTime => mutation.for_more_time(),
        MutationGoal::BothCosts => mutation.join_halves(),
        MutationGoal::Crossover => mutation.splice(),
    }
    mutation.canvas
}

impl Mutation<'_> {
    fn for_a_new_branch(&mut self) {
        let is_small = self.canvas.cells.len() <= MOST_CELLS_FOR_SINGLE_CHANGES;
        // On a large canvas, every kind of change costs about the same, and this kind finds the
        // most.
        if !is_small && self.entropy.one_in(2) {
            return self.change_a_share();
        }
        // The first arms overlap on purpose: a large canvas has a single cell changed only on 0.
        match self.entropy.below(32) {
            0..12 if is_small => self.change_one_cell(),
            0 => self.change_one_cell(),
            1..20 => self.change_a_share(),
            20 => self.swap_cells(),
            21 | 22 => self.stamp(),
            23 => self.shift(),
            24 => self.mirror(),
            25 => self.crop(),
            26..29 => self.grow(),
            29 => self.repeat_a_tile(),
            _ => self.splice(),
        }
    }

    fn for_more_time(&mut self) {
        match self.entropy.below(12) {
            0 => self.change_one_cell(),
            1 => self.change_a_share(),
            2 => self.swap_cells(),
            3 => self.stamp(),
            4 => self.shift(),
            5 | 6 => self.mirror(),
            7..10 => self.repeat_a_tile(),
            _ => self.splice(),
        }
    }

    /// Gives one cell a new level. A quantity such as a height sometimes only goes up or down by
    /// one.
    fn change_one_cell(&mut self) {
        let point = self.any_point();
        let old = self.canvas[point];
        let levels = self.rules.values.levels;
        self.canvas[point] = match any_level(self.rules, self.entropy) {
            new if new == old => next_non_marker(self.rules, old.saturating_add(1) % levels),
            _ if self.rules.has_quantities() && self.entropy.one_in(3) => {
                self.entropy.pick(&[old.saturating_sub(1), old.saturating_add(1).min(levels - 1)])
            }
            new => new,
        };
    }

    /// Changes one cell in every 8 to 64. At any size, that has a fair chance of changing the cell
    /// that a solver looks at next, while sparing the few dozen cells that led it there.
    fn change_a_share(&mut self) {
        let gap = self.entropy.pick(&[8, 16, 16, 32, 32, 32, 64]);
        let mut rng = self.entropy.fork();
        let levels = self.rules.values.levels;
        let has_markers = !self.rules.counts.is_empty();
        // Adding a fixed step, modulo the number of levels, always gives another level. So no cell
        // needs a test for whether it has changed.
        let step = 1 + rng.below(levels.max(2) as usize - 1) as u64;
        for cells in self.canvas.cells.chunks_mut(gap) {
            let Some(level) = cells.get_mut(rng.below(gap)) else { break };
            let next = ((u64::from(*level) + step) % u64::from(levels)) as u32;
            if !has_markers {
                *level = next;
            } else if !self.rules.is_marker(*level) {
                // Skipping the markers' levels may wrap around to the cell's own level.
                let painted = next_non_marker(self.rules, next);
                *level = if painted == *level {
                    next_non_marker(self.rules, (painted + 1) % levels)
                } else {
                    painted
                };
            }
        }
    }

    /// Swaps two cells. The first often has a value that a `count` rule names, so that markers such
    /// as a start move. If the rule counts several values, the cell may change to any of them
    /// instead.
    fn swap_cells(&mut self) {
        let (mut from, to) = (self.any_point(), self.any_point());
        if let Some(count) = self.rules.counts.get(self.entropy.below(self.rules.counts.len() + 1))
        {
            let index = self.canvas.cells.iter().position(|&level| count.has(level));
            from = index.map_or(from, |index| self.canvas.point(index));
            if count.levels.len() > 1 && self.entropy.one_in(2) {
                self.canvas[from] = count.any_level(self.entropy);
                return;
            }
        }
        (self.canvas[from], self.canvas[to]) = (self.canvas[to], self.canvas[from]);
    }

    /// Draws a new pattern over a random rectangle.
    fn stamp(&mut self) {
        let (corner, size) = self.any_window(self.canvas.size());
        self.canvas.paste(corner, &sketch(self.rules, size, Motif::Any, self.entropy).0);
    }

    /// Moves all cells up and left, wrapping around at the edges.
    fn shift(&mut self) {
        let (height, width) = self.canvas.size();
        let mut by = |side: usize| {
            let any = self.entropy.below(side);
            self.entropy.pick(&[0, 1 % side, side - 1, any])
        };
        self.canvas = self.canvas.rolled((by(height), by(width)));
    }

    /// Mirrors or rotates the canvas. Symmetries 4 to 7 swap the sides, which the limits may
    /// forbid.
    fn mirror(&mut self) {
        let (height, width) = self.canvas.size();
        let may_transpose = self.rules.clamp((width, height)) == (width, height);
        self.canvas =
            self.canvas.symmetry(self.entropy.between(1, if may_transpose { 7 } else { 3 }));
    }

    fn crop(&mut self) {
        let (corner, size) = self.any_window(self.canvas.size());
        self.canvas = self.canvas.cropped(corner, size);
    }

    /// Enlarges the canvas, usually by a little. The old cells stay where they were, or move to the
    /// far corner.
    fn grow(&mut self) {
        let (height, width) = self.canvas.size();
        let by = self.entropy.pick(&[1, 1, 1, 2, 3, height.max(width)]);
        let (down, right) = self.entropy.pick(&[(by, by), (by, 0), (0, by)]);
        let size = self.rules.clamp((height + down, width + right));
        let mut larger = match self.entropy.one_in(2) {
            true => self.canvas.tiled(size),
            false => Canvas::filled(size, any_level(self.rules, self.entropy)),
        };
        let far = (size.0.saturating_sub(height), size.1.saturating_sub(width));
        larger.paste(self.entropy.pick(&[(0, 0), (0, 0), far]), &self.canvas);
        self.canvas = larger;
    }

    /// Fills the whole canvas with copies of a small part of it, often with one cell changed.
    fn repeat_a_tile(&mut self) {
        let size = self.canvas.size();
        let tile = (self.entropy.between(1, size.0.min(8)), self.entropy.between(1, size.1.min(8)));
        let corner =
            (self.entropy.below(size.0 - tile.0 + 1), self.entropy.below(size.1 - tile.1 + 1));
        self.canvas = self.canvas.cropped(corner, tile);
        if !self.entropy.one_in(3) {
            self.change_one_cell();
        }
        self.canvas = self.canvas.tiled(size);
    }

    /// Pastes in a part of the other canvas, at the place that it had there or at any other.
    fn splice(&mut self) {
        let other = (self.other)();
        let (corner, size) = self.any_window(other.size());
        let fits = corner.0 < self.canvas.height && corner.1 < self.canvas.width;
        let place = if fits && !self.entropy.one_in(3) { corner } else { self.any_point() };
        self.canvas.paste(place, &other.cropped(corner, size));
    }

    /// Keeps about the top half of this canvas, and takes the rows below it from the other canvas.
    fn join_halves(&mut self) {
        let other = (self.other)();
        let top = self.canvas.height.min(other.height) * self.entropy.between(3, 5) / 8;
        self.canvas.paste((top, 0), &other.cropped((top, 0), (other.height - top, other.width)));
    }

    fn any_point(&mut self) -> Point {
        self.canvas.point(self.entropy.below(self.canvas.cells.len()))
    }

    /// Picks a rectangle within this size, and returns its top left corner and its size. Each side
    /// has the full length, one less, or any length.
    fn any_window(&mut self, (height, width): Size) -> (Point, Size) {
        let [(top, height), (left, width)] = [height, width].map(|side| {
            let any = self.entropy.between(1, side);
            let length = self.entropy.pick(&[side, side.max(2) - 1, any, any]);
            (self.entropy.near_ends(side - length + 1), length)
        });
        ((top, left), (height, width))
    }
}
