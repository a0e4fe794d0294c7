//! Draws patterns such as noise, mazes and spirals, with only two *tones*: 0 for ground and 1 for
//! wall. `shapes.rs` chooses the pattern, and [`paint`](super::paint) then replaces the tones with
//! a problem's own values.

use super::{Canvas, Size};
use crate::engine::entropy::Entropy;

pub(crate) type Pattern = fn(Size, &mut dyn Entropy) -> Canvas;

pub(crate) fn plain(size: Size, _: &mut dyn Entropy) -> Canvas {
    Canvas::filled(size, 0)
}

/// Draws up to six walls, often at the edges.
pub(crate) fn sparse(size: Size, entropy: &mut dyn Entropy) -> Canvas {
    let mut canvas = Canvas::filled(size, 0);
    for _ in 0..entropy.variant(7) {
        canvas[(entropy.near_ends(size.0), entropy.near_ends(size.1))] = 1;
    }
    canvas
}

pub(crate) fn noise(size: Size, entropy: &mut dyn Entropy) -> Canvas {
    // Each is the chance out of 256 that a cell is a wall. Near 100 the ground is only just
    // connected, so paths are longest.
    const CHANCES: [usize; 10] = [64, 128, 24, 90, 190, 104, 8, 45, 155, 235];
    scatter(size, CHANCES[entropy.variant(CHANCES.len())], entropy)
}

/// Makes each cell a wall with the probability `chance / 256`.
pub(crate) fn scatter(size: Size, chance: usize, entropy: &mut dyn Entropy) -> Canvas {
    let mut canvas = Canvas::filled(size, 0);
    let mut rng = entropy.fork();
    for cells in canvas.cells.chunks_mut(32) {
        let bits = rng.bits(chance) as u32;
        cells.iter_mut().zip(0..).for_each(|(cell, bit)| *cell = bits >> bit & 1);
    }
    canvas
}

/// Draws discs and boxes that may overlap, some of them with holes.
pub(crate) fn blobs(size: Size, entropy: &mut dyn Entropy) -> Canvas {
    let mut canvas = Canvas::filled(size, 0);
    let reach = 1 + size.0.max(size.1) / entropy.between(2, 8);
    for _ in 0..entropy.between(1, 12) {
        let centre = (entropy.below(size.0), entropy.below(size.1));
        let radius = entropy.between(1, reach);
        let is_round = entropy.one_in(2);
        let hole = entropy.pick(&[0, 0, radius, radius / 2]);
        for row in centre.0.saturating_sub(radius)..size.0.min(centre.0 + radius + 1) {
            for column in centre.1.saturating_sub(radius)..size.1.min(centre.1 + radius + 1) {
                let (down, right) = (row.abs_diff(centre.0), column.abs_diff(centre.1));
                let distance =
                    if is_round { (down * down + right * right).isqrt() } else { down.max(right) };
                if distance <= radius {
                    canvas[(row, column)] = (distance >= hole).into();
                }
            }
        }
    }
    canvas
}

/// Digs a maze depth first, so that corridors are long. Some mazes then get gaps, which make loops.
pub(crate) fn maze(size: Size, entropy: &mut dyn Entropy) -> Canvas {
    let mut canvas = Canvas::filled(size, 1);
    let mut rng = entropy.fork();
    // The rooms are the cells whose row and column are both even, and `is_dug` has a cell for each.
    // Room `(r, c)` is at `(2r, 2c)`, so the sum of two neighbouring rooms is the wall between
    // them.
    let mut is_dug = Canvas::filled((size.0.div_ceil(2), size.1.div_ceil(2)), 0);
    let mut trail = vec![0];
    (is_dug.cells[0], canvas.cells[0]) = (1, 0);
    while let Some(&room) = trail.last() {
        let fresh = is_dug.beside(room).filter(|&next| is_dug.cells[next] == 0);
        let Some(next) = fresh.min_by_key(|_| rng.word()) else {
            trail.pop();
            continue;
        };
        let (from, to) = (is_dug.point(room), is_dug.point(next));
        canvas[(from.0 + to.0, from.1 + to.1)] = 0;
        canvas[(2 * to.0, 2 * to.1)] = 0;
        is_dug.cells[next] = 1;
        trail.push(next);
    }
    for _ in 0..entropy.pick(&[0, 0, 2, canvas.cells.len() / 16]) {
        canvas[(rng.below(size.0), rng.below(size.1))] = 0;
    }
    canvas
}

/// Draws a comb, or one corridor that is as long as can be: a serpentine or a spiral.
pub(crate) fn winding(size: Size, entropy: &mut dyn Entropy) -> Canvas {
    let variant = entropy.variant(5);
    // The pattern is drawn one way up and then turned. Turns 4 to 7 swap rows with columns.
    let turn = entropy.below(8);
    let (height, width) = if turn < 4 { size } else { (size.1, size.0) };
    let is_wall = |row: usize, column: usize| match variant {
        // A serpentine: every other row is a wall, with a gap at the right and the left end in
        // turn.
        0 | 2 => row % 2 == 1 && column != if row % 4 == 1 { width - 1 } else { 0 },
        1 | 3 => {
            // A spiral is a set of rings, each with its top side extended to the ring around it.
            let from_left = if row < column + 2 && 2 * row < height { column + 2 } else { column };
            row.min(from_left).min(height - 1 - row).min(width - 1 - column) % 2 == 1
        }
        // A comb: the top row joins corridors that run down every other column.
        _ => row > 0 && column % 2 == 1,
    };
    Canvas::from_fn((height, width), is_wall).symmetry(turn)
}

/// Repeats a small tile. The variants are, in order: a checkerboard, a lattice, stripes, diagonals,
/// single dots and a random tile.
pub(crate) fn checks(size: Size, entropy: &mut dyn Entropy) -> Canvas {
    let period = entropy.between(2, 4);
    let tile = match entropy.variant(6) {
        0 => Canvas::from_fn((2, 2), |row, column| row != column),
        1 => Canvas::from_fn((period, period), |row, column| row == 0 || column == 0),
        2 => Canvas::from_fn((1, period), |_, column| column == 0),
        3 => Canvas::from_fn((period + 1, period + 1), |row, column| row == column),
        4 => Canvas::from_fn((period, period), |row, column| (row, column) == (0, 0)),
        _ => scatter((entropy.between(1, 5), entropy.between(1, 5)), 100, entropy),
    };
    let tile = tile.symmetry(entropy.below(8));
    tile.rolled((entropy.below(tile.height), entropy.below(tile.width))).tiled(size)
}

/// Draws a wall around the edge, with an empty inside (variant 0) or a noisy one (1), or draws
/// rings within rings (2 and 3). Sometimes a few cells are then opened, which may make gaps.
pub(crate) fn borders(size: Size, entropy: &mut dyn Entropy) -> Canvas {
    let variant = entropy.variant(4);
    let inside = scatter(size, if variant == 1 { 80 } else { 0 }, entropy);
    let mut canvas = Canvas::from_fn(size, |row, column| match depth(size, row, column) {
        depth if variant >= 2 => depth % 2 == variant % 2,
        depth => depth == 0 || inside[(row, column)] == 1,
    });
    for _ in 0..entropy.pick(&[0, 0, 1, 3]) {
        canvas[(entropy.near_ends(size.0), entropy.below(size.1))] = 0;
    }
    canvas
}

/// The distance to the nearest edge.
pub(crate) fn depth((height, width): Size, row: usize, column: usize) -> usize {
    row.min(column).min(height - 1 - row).min(width - 1 - column)
}
