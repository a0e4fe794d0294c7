//! [`Step`], one change that may make a failing canvas simpler, and the code that applies it.
//! [`shrink`](super::shrink) lists the steps that are worth trying. A step is only a small
//! description, so a pass can offer thousands without making their canvases.
//!
//! Cells are levels, and the *origin* is the level that they shrink toward, usually 0. Most steps
//! spare *markers*, the rare values such as a start.

use super::paint::{plainest_tones, simplest};
use super::repair::repair;
use super::rules::Rules;
use super::shapes::{Motif, sketch};
use super::{Band, Canvas, Size, place_among};
use crate::engine::entropy::Seeded;
use crate::engine::picture::Point;

#[derive(Clone)]
pub(crate) enum Step {
    /// Keeps only these rows and columns. A `Band` is a range of either.
    Crop(Band, Band),
    /// Removes these rows and columns, and closes the gaps.
    Cut(Band, Band),
    /// Gives the simplest value to the cells where these rows and columns cross.
    Clear(Band, Band),
    /// As `Cut`, and then the cell at this point becomes a wall if it is ground, and otherwise
    /// ground.
    CutAndChange(Band, Band, Point),
    /// Rotates or mirrors, as [`Canvas::symmetry`] does.
    Symmetry(usize),
    /// Moves everything up and left by so many rows and columns, and clears the cells left behind.
    Slide(Point),
    /// Gives cells these levels.
    Set(Vec<(Point, u32)>),
    /// Gives every cell of the first level the second.
    Replace(u32, u32),
    /// Divides each level's distance from the origin by this, rounding up.
    Divide(u32),
    /// Renumbers the levels that occur so that none is skipped: 0, 5 and 9 become 0, 1 and 2.
    /// A wall keeps its level, so two of the others may merge.
    CloseGaps,
    /// Makes a new canvas, with a wall for each set bit. Bit `i` is the `i`th cell in reading
    /// order.
    WallsFromBits(Size, u64),
    /// Makes a new canvas with a lattice of walls, whose lines are this far apart.
    Lattice(Size, usize),
    /// Makes a new canvas by drawing a motif, with this random seed.
    Redraw(Size, Motif, u64),
}

impl Step {
    /// Whether every cell stays where it is, and only values change.
    pub fn is_in_place(&self) -> bool {
        matches!(
            self,
            Self::Clear(..) | Self::Set(_) | Self::Replace(..) | Self::Divide(_) | Self::CloseGaps
        )
    }

    /// For a step that drops rows or columns, returns `[kept rows, kept columns]`, each as two
    /// bands of which one may be empty. `input/shrink/` uses it to move points and other grids to
    /// match.
    pub fn kept(&self, (height, width): Size) -> Option<[[Band; 2]; 2]> {
        let around = |band: &Band, side| [0..band.start, band.end..side];
        match self {
            Self::Crop(rows, columns) => Some([[rows.clone(), 0..0], [columns.clone(), 0..0]]),
            Self::Cut(rows, columns) | Self::CutAndChange(rows, columns, _) => {
                Some([around(rows, height), around(columns, width)])
            }
            &Self::Slide((up, left)) => Some([[up..height, 0..0], [left..width, 0..0]]),
            _ => None,
        }
    }
}

/// Applies one step. The result is not repaired, so it may break rules.
pub(crate) fn apply(rules: &Rules, canvas: &Canvas, step: &Step) -> Canvas {
    let (height, width) = canvas.size();
    let (simplest, origin) = (simplest(rules), rules.origin());
    let repainted = |level: &dyn Fn(u32) -> u32| {
        let kept_or_new = |&old: &u32| if rules.is_marker(old) { old } else { level(old) };
        Canvas { height, width, cells: canvas.cells.iter().map(kept_or_new).collect() }
    };
    // Steps that lower all values at once must keep the walls, and must not make new ones. So a
    // cell that would land on the wall's level gets the next level.
    let is_wall = |level| rules.known_wall() == Some(level);
    let skip_wall = |level| level + u32::from(is_wall(level) && level + 1 < rules.values.levels);
    let kept = || {
        let [rows, columns] = step.kept(canvas.size()).expect("the step moves cells");
        keep_bands(rules, canvas, &rows, &columns)
    };
    let with_walls = |size, has_wall: &dyn Fn(usize, usize) -> bool| {
        let tones = plainest_tones(rules);
        Canvas::from_fn(size, |row, column| tones[usize::from(has_wall(row, column))])
    };
    match step {
        Step::Crop(..) | Step::Cut(..) => kept(),
        Step::Clear(rows, columns) => {
            let mut cleared = canvas.clone();
            for row in cleared.cells.chunks_mut(width).take(rows.end).skip(rows.start) {
                let cells = row[columns.start..columns.end.min(width)].iter_mut();
                cells.filter(|level| !rules.is_marker(**level)).for_each(|level| *level = simplest);
            }
            cleared
        }
        Step::CutAndChange(.., point) => {
            let mut smaller = kept();
            let [ground, wall] = plainest_tones(rules);
            smaller[*point] = if smaller[*point] == ground { wall } else { ground };
            smaller
        }
        Step::Symmetry(number) => canvas.symmetry(*number),
        Step::Slide(_) => {
            let mut slid = Canvas::filled(canvas.size(), simplest);
            slid.paste((0, 0), &kept());
            slid
        }
        Step::Set(cells) => {
            let mut changed = canvas.clone();
            cells.iter().for_each(|&(point, level)| changed[point] = level);
            changed
        }
        &Step::Replace(old, new) => repainted(&|level| if level == old { new } else { level }),
        Step::Divide(divisor) => repainted(&|level| {
            let divided = on_side_of(level, origin, level.abs_diff(origin).div_ceil(*divisor));
            if is_wall(level) { level } else { skip_wall(divided) }
        }),
        Step::CloseGaps => {
            let present = levels_in(canvas);
            let place = |level| present.partition_point(|&lower| lower < level) as u32;
            let closed = |level| origin + place(level) - place(origin);
            repainted(&|level| if is_wall(level) { level } else { skip_wall(closed(level)) })
        }
        &Step::WallsFromBits(size, bits) => {
            with_walls(size, &|row, column| bits >> (row * size.1 + column) & 1 == 1)
        }
        &Step::Lattice(size, period) => {
            // The first line comes after half a period, since a region at the edge has a wall on
            // one side only, and so can be narrower.
            let first = period / 2;
            with_walls(size, &|row, column| row % period == first || column % period == first)
        }
        &Step::Redraw(size, motif, seed) => {
            let entropy = &mut Seeded::new(seed).on_turn(seed);
            let (sketch, ground) = sketch(rules, size, motif, entropy);
            repair(rules, sketch.clone(), ground, entropy).unwrap_or(sketch)
        }
    }
}

/// Keeps only these rows and columns. A marker outside them moves to the nearest cell that is left,
/// or beside it. If other markers hold all of those, it is dropped.
pub(crate) fn keep_bands(
    rules: &Rules,
    canvas: &Canvas,
    rows: &[Band],
    columns: &[Band],
) -> Canvas {
    let mut kept = canvas.picked(rows, columns);
    // Only a `count` rule makes a value a marker.
    if rules.counts.is_empty() || kept.cells.is_empty() {
        return kept;
    }
    let is_kept = |bands: &[Band], line| bands.iter().any(|band| band.contains(&line));
    for ((row, column), level) in canvas.cells_where(|level| rules.is_marker(level)) {
        if !(is_kept(rows, row) && is_kept(columns, column)) {
            let row = place_among(rows, row).min(kept.height - 1);
            let nearest = row * kept.width + place_among(columns, column).min(kept.width - 1);
            let mut places = std::iter::once(nearest).chain(kept.beside(nearest));
            if let Some(free) = places.find(|&place| !rules.is_marker(kept.cells[place])) {
                kept.cells[free] = level;
            }
        }
    }
    kept
}

/// The level that is this far from the origin, on the same side as `level`.
pub(super) fn on_side_of(level: u32, origin: u32, amount: u32) -> u32 {
    if level < origin { origin - amount } else { origin + amount }
}

/// The levels that occur, in order.
pub(super) fn levels_in(canvas: &Canvas) -> Vec<u32> {
    let mut levels = canvas.cells.clone();
    levels.sort_unstable();
    levels.dedup();
    levels
}
