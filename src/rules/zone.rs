//! The rules `only S in column 1` and `never # in edge`. They keep some values inside a *zone* of
//! the grid, or out of it. A zone is the edge, the diagonal, some corners or a rectangle.

use super::cell::Coordinate;
use super::corner::{corner_indices, corner_named};
use super::kind::{Kind, Target, Topic, no_proposals};
use super::samples::{Belief, Proposal, SampleGrids, is_at_edge};
use crate::canvas::rules::{CellRule, Rules};
use crate::canvas::{Canvas, Size};
use crate::engine::entropy::Entropy;
use crate::engine::picture::Point;
use crate::format::description::words::{LineError, Parsed, ends, is};

const FORM: &str = "values, `in`, and `edge`, `diagonal`, corners such as `top-left`, or some rows and columns, as in `S in rows 2..rows-1 column 1`";

pub(super) const ONLY: Kind = Kind {
    keyword: "only",
    form: FORM,
    topic: Topic::Words,
    add: |target, words| add(target, words, true),
    propose: |samples| samples.of_grids(propose),
};

pub(super) const NEVER: Kind = Kind {
    keyword: "never",
    add: |target, words| add(target, words, false),
    propose: no_proposals,
    ..ONLY
};

/// A rule is proposed for a value if random cells would keep it with less than this probability.
const MOST_CHANCE: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
enum Zone {
    Edge,
    Diagonal,
    /// Whether it has each of the four corners.
    Corners([bool; 4]),
    /// The first and last row, and the first and last column. `None` means all rows or all columns.
    Rectangle([Option<[Coordinate; 2]>; 2]),
}

#[derive(Debug)]
struct Confined {
    levels: Vec<u32>,
    zone: Zone,
    /// It is true for `only`, and false for `never`.
    is_inside: bool,
}

impl Zone {
    fn contains(self, size: Size, point @ (row, column): Point) -> bool {
        match self {
            Self::Edge => is_at_edge(size, point),
            Self::Diagonal => row == column,
            Self::Corners(are_in) => corner_indices(size)
                .into_iter()
                .zip(are_in)
                .any(|at| at == (row * size.1 + column, true)),
            Self::Rectangle(sides) => sides.iter().zip([row, column]).all(|(ends, line)| {
                ends.is_none_or(|[first, last]| {
                    (first.index(size)..=last.index(size)).contains(&(line as i64))
                })
            }),
        }
    }
}

fn add(target: &mut Target, words: &[&str], is_inside: bool) -> Parsed<()> {
    let place = words.iter().rposition(|word| is(word, "in")).ok_or(LineError::WrongForm)?;
    let levels = target.levels(&words[..place])?;
    let zone = match words[place + 1..] {
        [] => return Err(LineError::WrongForm),
        [edge] if is(edge, "edge") => Zone::Edge,
        [diagonal] if is(diagonal, "diagonal") => Zone::Diagonal,
        ref names if names.iter().any(|name| corner_named(name).is_some()) => {
            let mut are_in = [false; 4];
            for name in names.iter().filter(|name| !is(name, "corner")) {
                are_in[corner_named(name).ok_or(LineError::WrongForm)?] = true;
            }
            Zone::Corners(are_in)
        }
        ref pairs => {
            let mut sides = [None; 2];
            for pair in pairs.chunks(2) {
                let [name, range] = pair else { return Err(LineError::WrongForm) };
                let side =
                    ["row", "column"].iter().position(|side| is(name.trim_end_matches('s'), side));
                let [first, last] = ends(range).map(|end| Coordinate::parse(end, target));
                sides[side.ok_or(LineError::WrongForm)?] = Some([first?, last?]);
            }
            Zone::Rectangle(sides)
        }
    };
    target.add_cell_rule(Confined { levels, zone, is_inside })
}

impl CellRule for Confined {
    fn allows(&self, rules: &Rules, (height, width): Size, index: usize, level: u32) -> bool {
        let layer = height / rules.depth;
        !self.levels.contains(&level)
            || self.zone.contains((layer, width), (index / width % layer, index % width))
                == self.is_inside
    }

    fn holds(&self, rules: &Rules, canvas: &Canvas) -> bool {
        canvas
            .cells
            .iter()
            .enumerate()
            .all(|(index, &level)| self.allows(rules, canvas.size(), index, level))
    }

    /// Overwrites each misplaced value. If a `count` needs that value, its later repair adds it
    /// again.
    fn repair(&self, rules: &Rules, canvas: &mut Canvas, ground: u32, _: &mut dyn Entropy) {
        let size = canvas.size();
        for index in 0..canvas.cells.len() {
            if !self.allows(rules, size, index, canvas.cells[index]) {
                let is_filler =
                    |&level: &u32| !rules.is_marker(level) && rules.allows(size, index, level);
                let filler = std::iter::once(ground).chain(0..rules.values.levels).find(is_filler);
                canvas.cells[index] = filler.unwrap_or(ground);
            }
        }
    }
}

/// Suggests a rule for values that the samples keep on the diagonal, at or off the edge, or in row
/// 1.
fn propose(seen: &SampleGrids) -> Vec<Proposal> {
    // Each has a zone, `is_inside`, the line's keyword and zone, and where the values never are.
    let zones = if seen.has_one_diagonal_value() && !seen.has_border() {
        vec![(Zone::Diagonal, true, "only", "diagonal", "off the diagonal")]
    } else if seen.has_kinds() && !seen.has_layers && !seen.has_border() {
        vec![
            (Zone::Edge, false, "never", "edge", "at the edge"),
            (Zone::Edge, true, "only", "edge", "away from the edge"),
            (
                Zone::Rectangle([Some([Coordinate::first(); 2]), None]),
                true,
                "only",
                "row 1",
                "below the first row",
            ),
        ]
    } else {
        Vec::new()
    };
    let propose = |(zone, is_inside, keyword, name, place): (Zone, bool, &str, &str, &str)| {
        // The probability that a value, placed at random, would avoid all the forbidden cells. It is
        // 1 if a sample has the value in such a cell, so that nothing is proposed.
        let chance = |value: i64| -> f64 {
            let in_grid = |grid: &&Canvas<i64>| {
                let barred = (0..grid.cells.len())
                    .filter(|&at| zone.contains(grid.size(), grid.point(at)) != is_inside);
                let barred: Vec<_> = barred.map(|at| grid.cells[at]).collect();
                let share = barred.len() as f64 / grid.cells.len() as f64;
                (!barred.contains(&value)).then(|| (1.0 - share).powi(grid.count(value) as i32))
            };
            seen.grids.iter().map(in_grid).product::<Option<f64>>().unwrap_or(1.0)
        };
        let candidates = seen
            .present
            .iter()
            .copied()
            .filter(|&value| seen.has_kinds() || value == seen.top_left());
        let (words, quoted): (Vec<_>, Vec<_>) = candidates
            .filter(|&value| chance(value) < MOST_CHANCE)
            .map(|value| seen.spell(value))
            .unzip();
        let line = format!("{keyword} {} in {name}", words.join(" "));
        (!words.is_empty()).then(|| {
            seen.propose(Belief::Likely, line, format!("no {} {place}", quoted.join(" or ")))
        })
    };
    zones.into_iter().filter_map(propose).collect()
}
