//! The *shapes* of a grid problem: the named generators that reports mention, such as `maze` or
//! `tiny`. A shape is a range of sizes and a *motif*, which says what to draw.
//!
//! `input/generate.rs` calls [`plan`] to pick a size and a motif, then [`sketch`] to draw it, and
//! repairs the result. The grids that benchmarks time are here too.

use super::paint::{add_optional_markers, mixed, paint, plainest_tones, terrain};
use super::patterns::{self, Pattern};
use super::rules::Rules;
use super::{Canvas, Size};
use crate::engine::entropy::Entropy;
use crate::engine::problem::{CostlyShape, Shape};

#[derive(Clone, Copy)]
enum SizeRange {
    Tiny,
    Any,
    /// One row or one column, or as few as there may be.
    Thin,
    Largest,
}

/// What to draw on a canvas.
#[derive(Clone, Copy)]
pub(crate) enum Motif {
    /// A pattern of ground and wall, which is then painted with the problem's values.
    TwoTone(Pattern),
    /// A random value in each cell.
    Mixed,
    /// Values that rise and fall like heights on a map.
    Terrain,
    /// Any of the [`MOTIFS`]. Successive boards of a search take them in turn.
    Any,
}

pub(crate) const MOTIFS: [Motif; 11] = {
    use patterns::*;
    [
        Motif::TwoTone(plain),
        Motif::TwoTone(winding),
        Motif::TwoTone(noise),
        Motif::TwoTone(checks),
        Motif::Mixed,
        Motif::TwoTone(maze),
        Motif::TwoTone(borders),
        Motif::Terrain,
        Motif::TwoTone(winding),
        Motif::TwoTone(blobs),
        Motif::TwoTone(sparse),
    ]
};

/// These are the indices of `tiny`, `noise` and `largest` in [`SHAPES`].
pub(crate) const TINY: usize = 0;
#[cfg(feature = "infer")]
pub(crate) const NOISE: usize = 3;
pub(crate) const LARGEST: usize = SHAPES.len() - 1;

/// Tells the engine which shape costs solvers the most, and how many motifs it goes through.
pub(crate) const COSTLY: CostlyShape =
    CostlyShape { index: LARGEST, variants: MOTIFS.len() as u64 };

/// Each row has a name, a weight and a description, then the sizes and the motif. A search makes
/// boards of each shape in proportion to its weight.
const SHAPES: [(Shape, SizeRange, Motif); 12] = {
    use Motif::TwoTone;
    use patterns::*;
    const fn shape(name: &'static str, weight: usize, about: &'static str) -> Shape {
        Shape { name, about, weight }
    }
    [
        (shape("tiny", 4, "the smallest sizes, at any density"), SizeRange::Tiny, TwoTone(noise)),
        (
            shape("sparse", 2, "one value, and up to six other cells"),
            SizeRange::Any,
            TwoTone(sparse),
        ),
        (shape("line", 2, "a single row or column, or a thin strip"), SizeRange::Thin, Motif::Any),
        (shape("noise", 5, "two values at any density"), SizeRange::Any, TwoTone(noise)),
        (shape("mixed", 3, "every value, in no pattern"), SizeRange::Any, Motif::Mixed),
        (
            shape("checks", 2, "checkerboards, stripes and lattices"),
            SizeRange::Any,
            TwoTone(checks),
        ),
        (
            shape("borders", 2, "a wall around, and rings within rings"),
            SizeRange::Any,
            TwoTone(borders),
        ),
        (shape("blobs", 2, "discs and boxes, some with holes"), SizeRange::Any, TwoTone(blobs)),
        (shape("terrain", 2, "slopes, bowls and winding ramps"), SizeRange::Any, Motif::Terrain),
        (shape("maze", 3, "mazes, with loops and without"), SizeRange::Any, TwoTone(maze)),
        (shape("winding", 3, "serpentines, spirals and combs"), SizeRange::Any, TwoTone(winding)),
        (
            shape("largest", 3, "each of the others at the largest size"),
            SizeRange::Largest,
            Motif::Any,
        ),
    ]
};

pub(crate) fn shapes() -> Vec<Shape> {
    SHAPES.iter().map(|&(shape, ..)| shape).collect()
}

/// Picks the size and the motif for one grid of the shape with this index. If the description has a
/// `weight` line, half of the grids get the mixed motif, in which each cell follows the weights.
pub(crate) fn plan(rules: &Rules, shape: usize, entropy: &mut dyn Entropy) -> (Size, Motif) {
    let (_, sizes, motif) = SHAPES[shape];
    let is_weighted = !rules.weights.is_empty() && entropy.one_in(2);
    (size(rules, sizes, entropy), if is_weighted { Motif::Mixed } else { motif })
}

/// Draws a motif. Returns the canvas, which may still break rules, and the level of its ground.
pub(crate) fn sketch(
    rules: &Rules,
    size: Size,
    motif: Motif,
    entropy: &mut dyn Entropy,
) -> (Canvas, u32) {
    let mut canvas = match motif {
        Motif::TwoTone(pattern) => return paint(rules, pattern(size, entropy), entropy),
        Motif::Any => return sketch(rules, size, MOTIFS[entropy.variant(MOTIFS.len())], entropy),
        Motif::Mixed => mixed(rules, size, entropy),
        Motif::Terrain => terrain(rules, size, entropy),
    };
    add_optional_markers(rules, &mut canvas, entropy);
    (canvas, plainest_tones(rules)[0])
}

/// Picks a size, which is usually small, because small grids are cheap and most mistakes show on
/// them.
fn size(rules: &Rules, sizes: SizeRange, entropy: &mut dyn Entropy) -> Size {
    // `spread` is how far a side may exceed its least allowed length.
    let spread = match (sizes, entropy.below(16)) {
        (SizeRange::Largest, _) => return rules.fit((usize::MAX, usize::MAX)),
        (SizeRange::Tiny, _) => 3,
        (_, 0..6) => 7,
        (_, 6..11) => 16,
        (_, 11..14) => 40,
        (SizeRange::Thin, _) => usize::MAX,
        _ => 150,
    };
    let [mut height, mut width] = [&rules.rows, &rules.columns].map(|sides| {
        let (least, most) = (*sides.start(), *sides.end());
        let most = most.min(least.saturating_add(spread));
        // A pattern needs some room.
        let least = if matches!(sizes, SizeRange::Any) { least.max(3).min(most) } else { least };
        entropy.between(least, most)
    });
    if let SizeRange::Thin = sizes {
        let few = entropy.pick(&[1, 1, 2, 3]);
        let is_long = entropy.one_in(3);
        let long = |side| if is_long { usize::MAX } else { side };
        (height, width) = if entropy.one_in(2) { (long(height), few) } else { (few, long(width)) };
        if rules.is_square {
            (height, width) = (few, few);
        }
    }
    rules.fit((height, if rules.is_square { height } else { width }))
}

/// The kinds of grid that benchmarks time, each with its name. The most telling come first: the
/// typical grid, and then the one with the longest path.
pub(crate) const WORKLOADS: [(&str, Pattern); 5] = [
    // 77 of 256 cells, or 30%, are walls.
    ("noise", |size, entropy| patterns::scatter(size, 77, entropy)),
    ("winding", patterns::winding),
    ("plain", patterns::plain),
    ("maze", patterns::maze),
    ("checks", patterns::checks),
];

/// Draws the entry of [`WORKLOADS`] with the index `which`, in the default ground and wall. For
/// quantities such as heights, `noise` uses random values instead. The result may break rules.
pub(crate) fn workload(
    rules: &Rules,
    size: Size,
    which: usize,
    entropy: &mut dyn Entropy,
) -> Canvas {
    let tones = plainest_tones(rules);
    if which == 0 && rules.has_quantities() {
        return sketch(rules, size, Motif::Mixed, entropy).0;
    }
    let mut canvas = WORKLOADS[which].1(size, entropy);
    canvas.cells.iter_mut().for_each(|level| *level = tones[*level as usize]);
    canvas
}
