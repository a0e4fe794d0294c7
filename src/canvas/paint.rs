//! Turns a pattern of two *tones*, ground and wall, into the levels of a problem's own values. A
//! maze may become `.` and `#`, or heights of 1 and 9. `shapes.rs` calls this for each new grid.
//! The two motifs that use many values, [`mixed`] and [`terrain`], are here too.
//!
//! *Markers*, the values that may occur only a few times, are never painted with. *Quantities* are
//! values such as heights or costs, as opposed to kinds of cell.

use std::ops::RangeInclusive;

use super::arrows::Arrows;
use super::patterns::{depth, scatter};
use super::rules::Rules;
use super::{Canvas, Size};
use crate::engine::entropy::Entropy;

/// The levels that cells may be painted with: all but the markers and the level `without`.
#[derive(Clone, Copy)]
struct Palette<'a> {
    rules: &'a Rules,
    without: Option<u32>,
}

impl<'a> Palette<'a> {
    fn all(rules: &'a Rules) -> Self {
        Self { rules, without: None }
    }

    /// The levels that can be walked on. The wall is left out only if it is known and there are
    /// several kinds of ground.
    fn ground(rules: &'a Rules) -> Self {
        Self { rules, without: if rules.paint_count() > 2 { rules.known_wall() } else { None } }
    }

    fn has(self, level: u32) -> bool {
        self.without != Some(level) && !self.rules.is_marker(level)
    }

    /// Finds the palette's first level at or above this one, and wraps around to 0 if there is
    /// none.
    fn first_from(self, level: u32) -> u32 {
        (level..self.rules.values.levels)
            .chain(0..level)
            .find(|&level| self.has(level))
            .unwrap_or(0)
    }

    /// Gives the range from the palette's lowest level to its highest, which may include levels
    /// that it lacks.
    fn span(self) -> RangeInclusive<u32> {
        let highest = (0..self.rules.values.levels).rfind(|&level| self.has(level)).unwrap_or(0);
        self.first_from(0)..=highest
    }

    /// Picks a range of levels to paint with. For quantities such as heights, it is sometimes only
    /// a few levels at either end or around 0, so that many cells are equal.
    fn any_range(self, entropy: &mut dyn Entropy) -> RangeInclusive<u32> {
        let (bottom, top) = self.span().into_inner();
        let few = (top - bottom).min(entropy.pick(&[2, 4, 9]));
        let origin = self.rules.origin();
        match entropy.below(4) {
            3 if origin > 0 => origin.saturating_sub(few / 2)..=top.min(origin + few / 2),
            1 if self.rules.has_quantities() => bottom..=bottom + few,
            2 if self.rules.has_quantities() && entropy.one_in(2) => top - few..=top,
            _ => bottom..=top,
        }
    }

    /// Picks a level in the range. One with a `weight` of 5 is five times as likely as the others.
    fn any_in(self, range: &RangeInclusive<u32>, entropy: &mut dyn Entropy) -> u32 {
        // Each level has one ticket, and a weighted level has `weight - 1` more after all of those.
        let plain = (range.end() - range.start()) as usize + 1;
        let weighted = || self.rules.weights.iter().filter(|(level, _)| range.contains(level));
        let mut choice =
            entropy.below(plain + weighted().map(|(_, weight)| weight - 1).sum::<usize>());
        if choice < plain {
            return self.first_from(range.start() + choice as u32);
        }
        choice -= plain;
        for &(level, weight) in weighted() {
            match choice.checked_sub(weight - 1) {
                Some(rest) => choice = rest,
                None => return self.first_from(level),
            }
        }
        self.first_from(0)
    }

    /// Picks a level. For quantities such as heights it favours the lowest, the highest and 0, where
    /// boundary mistakes show.
    fn any(self, entropy: &mut dyn Entropy) -> u32 {
        let span = self.span();
        if self.rules.origin() > 0 && entropy.one_in(4) {
            return self.first_from(self.rules.origin());
        }
        if self.rules.has_quantities() && entropy.one_in(2) {
            let count = (span.end() - span.start()) as usize + 1;
            return self.first_from(span.start() + entropy.near_ends(count) as u32);
        }
        self.any_in(&span, entropy)
    }
}

/// Picks a level that is not a marker, if there is one. A known wall gets one pick in three, since
/// it would otherwise be rare among many values.
pub(crate) fn any_level(rules: &Rules, entropy: &mut dyn Entropy) -> u32 {
    let ground = Palette::ground(rules);
    match ground.without {
        Some(wall) if entropy.one_in(3) => wall,
        _ => ground.any(entropy),
    }
}

/// Finds the first level at or above this one that is not a marker, wrapping around to 0.
pub(super) fn next_non_marker(rules: &Rules, level: u32) -> u32 {
    Palette::all(rules).first_from(level)
}

/// The level that a cleared cell gets.
pub(super) fn simplest(rules: &Rules) -> u32 {
    next_non_marker(rules, rules.origin())
}

/// Gives the default levels for ground and wall. Unless the wall is known, it is the highest level
/// for quantities such as heights, and otherwise the one after the ground.
pub(crate) fn plainest_tones(rules: &Rules) -> [u32; 2] {
    let all = Palette::all(rules);
    let (ground, top) = all.span().into_inner();
    match rules.known_wall() {
        Some(wall) => [Palette { rules, without: Some(wall) }.first_from(0), wall],
        None if rules.has_quantities() => [ground, top],
        None => [ground, all.first_from(top.min(ground + 1))],
    }
}

/// Replaces a pattern's two tones with levels. Returns the canvas, and the level of its ground. A
/// random `style` decides which levels the tones get, and whether other values are mixed in.
pub(super) fn paint(rules: &Rules, mut canvas: Canvas, entropy: &mut dyn Entropy) -> (Canvas, u32) {
    let style = entropy.below(8);
    let [ground, wall] = plainest_tones(rules);
    let has_more_values = rules.paint_count() > 2;
    let is_wall_known = Palette::ground(rules).without.is_some();
    let tones = match style {
        // Swap ground and wall. That is rarer with counts or a known wall, because a pattern makes
        // paths only through its own ground.
        1 | 5 if (rules.counts.is_empty() && !is_wall_known) || entropy.one_in(3) => [wall, ground],
        2 if is_wall_known => [Palette::ground(rules).any(entropy), wall],
        // Any value may be the one that the problem treats as a wall, so pick both at random.
        2 | 6 if has_more_values => [any_level(rules, entropy), any_level(rules, entropy)],
        _ => [ground, wall],
    };
    let arrows = Arrows::along(&canvas, rules, entropy);
    canvas.cells.iter_mut().for_each(|level| *level = tones[usize::from(*level != 0)]);
    if style >= 3 && has_more_values {
        vary(rules, &mut canvas, tones, entropy);
    }
    if let Some(arrows) = arrows {
        arrows.draw(rules, &mut canvas);
    }
    add_optional_markers(rules, &mut canvas, entropy);
    (canvas, tones[0])
}

/// Mixes the other values into a two-tone canvas, by repainting all cells or a share of them. The
/// walls are usually `spared`, and then none is added, since one more could cut a long path short.
fn vary(rules: &Rules, canvas: &mut Canvas, [ground, wall]: [u32; 2], entropy: &mut dyn Entropy) {
    let spared = entropy.pick(&[Some(wall), Some(wall), Some(wall), Some(ground), None]);
    let palette = Palette { rules, without: spared };
    let one_in = entropy.pick(&[1, 1, 3, 10, 40]);
    let rng: &mut dyn Entropy = &mut entropy.fork();
    let range = palette.any_range(rng);
    for level in canvas.cells.iter_mut().filter(|level| Some(**level) != spared) {
        if rng.one_in(one_in) {
            *level = palette.any_in(&range, rng);
        }
    }
}

/// Scatters a random number of markers within their counts, because [`repair`](super::repair) adds
/// only the fewest that the rules require.
pub(super) fn add_optional_markers(rules: &Rules, canvas: &mut Canvas, entropy: &mut dyn Entropy) {
    for count in rules.counts.iter().filter(|count| count.is_marker()) {
        let times = entropy.between(*count.times.start(), *count.times.end());
        if times == *count.times.start() {
            continue;
        }
        for _ in 0..times {
            let index = entropy.below(canvas.cells.len());
            canvas.cells[index] = count.any_level(entropy);
        }
    }
}

/// Draws each cell's value at random, with no pattern.
pub(super) fn mixed(rules: &Rules, size: Size, entropy: &mut dyn Entropy) -> Canvas {
    let is_weighted = !rules.weights.is_empty();
    let palette = if is_weighted { Palette::all(rules) } else { Palette::ground(rules) };
    let range = if is_weighted { palette.span() } else { palette.any_range(entropy) };
    let rng = &mut entropy.fork() as &mut dyn Entropy;
    scatter_walls(palette, Canvas::from_fn(size, |_, _| palette.any_in(&range, rng)), entropy)
}

/// Draws a landscape of heights. The variants are a diagonal slope, a pyramid, a ramp that winds
/// from row to row, and a bowl. Each may be upside down, and smooth or rough.
pub(super) fn terrain(rules: &Rules, size: Size, entropy: &mut dyn Entropy) -> Canvas {
    let variant = entropy.variant(4);
    let is_inverted = entropy.one_in(2);
    let roughness = entropy.pick(&[1, 1, 2, 5]);
    let mut rng = entropy.fork();
    let heights = Canvas::from_fn(size, |row, column| {
        let height = match variant {
            0 => row + column,
            1 => depth(size, row, column),
            2 => row * size.1 + if row % 2 == 0 { column } else { size.1 - 1 - column },
            _ => row.abs_diff(size.0 / 2) + column.abs_diff(size.1 / 2),
        };
        (height + rng.below(roughness)) as u32
    });
    let palette = Palette::ground(rules);
    let (bottom, top) = palette.span().into_inner();
    let room = u64::from(top - bottom);
    let highest = u64::from(heights.cells.iter().copied().fold(1, u32::max));
    // Heights are either stretched over all the values, or rise in steps of one if they fit.
    let reach = if entropy.one_in(2) { room } else { room.min(highest) };
    let mut canvas = heights.symmetry(entropy.below(4));
    for level in &mut canvas.cells {
        let height = if is_inverted { highest - u64::from(*level) } else { u64::from(*level) };
        *level = palette.first_from(bottom + (height * reach / highest) as u32);
    }
    scatter_walls(palette, canvas, entropy)
}

/// Adds the walls that the palette left out, at some density.
fn scatter_walls(palette: Palette, mut canvas: Canvas, entropy: &mut dyn Entropy) -> Canvas {
    if let Some(wall) = palette.without {
        let walls = scatter(canvas.size(), entropy.pick(&[0, 16, 48, 80]), entropy);
        let cells = canvas.cells.iter_mut().zip(walls.cells);
        cells.filter(|(_, tone)| *tone == 1).for_each(|(level, _)| *level = wall);
    }
    canvas
}
